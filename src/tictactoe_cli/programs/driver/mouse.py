"""What xterm sends for the mouse, in the protocol that a program has asked for."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from ...frames.emulator.private_modes import MOUSE_TRACKING
from ...frames.emulator.screen import CELL_PIXELS
from ...frames.search import Position

BUTTONS = {"left": 0, "middle": 1, "right": 2}
WHEEL_UP, WHEEL_DOWN = 64, 65
_RELEASE, _MOTION = 3, 32
# DEC's private modes.
_PRESSES_ONLY, _DRAGS, _ALL_MOTION = 9, 1002, 1003
_UTF8, _SGR, _URXVT, _SGR_PIXELS = 1005, 1006, 1015, 1016
_MAX_IN_ONE_BYTE = 223


class Gesture(NamedTuple):
    """Clicks or notches of the wheel at one position, or a drag from one to another."""

    button: int = 0
    times: int = 1

    def report(self, modes: Set[int], positions: Sequence[Position]) -> bytes:
        """The move to the first position and all the rest, as far as `modes` ask."""
        if not modes & MOUSE_TRACKING:
            raise ValueError("it has not asked for the mouse")
        start, end, is_wheel = positions[0], positions[-1], self.button >= WHEEL_UP
        if _PRESSES_ONLY in modes and (is_wheel or len(positions) > 1):
            raise ValueError("it has asked for presses of the mouse's buttons, and nothing else")
        report = _event(modes, _RELEASE + _MOTION, start) if _ALL_MOTION in modes else b""
        report += _event(modes, self.button, start)
        for position in _path(start, end) if modes & {_DRAGS, _ALL_MOTION} else ():
            report += _event(modes, self.button + _MOTION, position)
        if not (is_wheel or _PRESSES_ONLY in modes):
            report += _event(modes, self.button, end, is_release=True)
        return report * self.times


def _path(start: Position, end: Position) -> Iterator[Position]:
    """Each cell that a straight move enters."""
    (x, y), right, down = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(right), abs(down))
    for step in range(1, length + 1):
        yield x + round(right * step / length), y + round(down * step / length)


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
