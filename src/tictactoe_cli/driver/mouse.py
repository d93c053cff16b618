"""What xterm sends for the mouse, in the protocol that a program has asked for."""

from collections.abc import Set

from ..frames.emulator.screen import MOUSE_TRACKING
from .query_replies import CELL_PIXELS

Position = tuple[int, int]

BUTTONS = {"left": 0, "middle": 1, "right": 2}
WHEEL_UP, WHEEL_DOWN = 64, 65
_RELEASE, _MOTION = 3, 35
# DEC's private modes.
_PRESSES_ONLY, _ALL_MOTION = 9, 1003
_UTF8, _SGR, _URXVT, _SGR_PIXELS = 1005, 1006, 1015, 1016
_MAX_IN_ONE_BYTE = 223


def mouse_report(modes: Set[int], button: int, position: Position) -> bytes:
    """A move to `position` and a click, or a notch of the wheel, as far as `modes` ask."""
    if not modes & MOUSE_TRACKING:
        raise ValueError("it has not asked for the mouse")
    is_wheel = button >= WHEEL_UP
    if is_wheel and _PRESSES_ONLY in modes:
        raise ValueError("it has asked for the mouse's buttons, but not for its wheel")
    report = _event(modes, _MOTION, position) if _ALL_MOTION in modes else b""
    report += _event(modes, button, position)
    if not (is_wheel or _PRESSES_ONLY in modes):
        report += _event(modes, button, position, is_release=True)
    return report


def _event(modes: Set[int], button: int, position: Position, is_release: bool = False) -> bytes:
    if _SGR_PIXELS in modes:
        x, y = (at * cell + cell // 2 for at, cell in zip(position, CELL_PIXELS, strict=True))
    else:
        x, y = (at + 1 for at in position)
    if modes & {_SGR, _SGR_PIXELS}:
        return f"\x1b[<{button};{x};{y}{'m' if is_release else 'M'}".encode()
    code = _RELEASE if is_release else button
    if _URXVT in modes:
        return f"\x1b[{32 + code};{x};{y}M".encode()
    if _UTF8 not in modes and max(x, y) > _MAX_IN_ONE_BYTE:
        raise ValueError(f"its mouse protocol reaches only {_MAX_IN_ONE_BYTE} columns")
    text = "\x1b[M" + "".join(chr(32 + number) for number in (code, x, y))
    return text.encode("utf-8" if _UTF8 in modes else "latin-1")
