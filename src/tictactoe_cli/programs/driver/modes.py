"""Names for what a program can switch on in its terminal, and should switch off before it ends."""

from collections.abc import Callable

from ...frames.emulator.pen import Pen
from ...frames.emulator.private_modes import (
    AUTOWRAP,
    BRACKETED_PASTE,
    CURSOR_KEYS,
    CURSOR_SHOWN,
    MOUSE_TRACKING,
    ORIGIN,
    SIDE_MARGINS,
)
from ...frames.emulator.transcribed import FOCUS_EVENTS, REVERSE_VIDEO, TranscribedScreen
from ..process.pseudo_terminal import PseudoTerminal

MODES: dict[str, Callable[[TranscribedScreen, PseudoTerminal], object]] = {
    "alternate screen": lambda screen, _: screen.is_alternate,
    "hidden cursor": lambda screen, _: CURSOR_SHOWN not in screen.modes,
    "cursor shape": lambda screen, _: screen.cursor_shape != "block",
    "text style": lambda screen, _: screen.pen != Pen(),
    "line drawing": lambda screen, _: screen.charsets[screen.shift],
    "insert": lambda screen, _: screen.inserting,
    "newline": lambda screen, _: screen.newline_mode,
    "reverse video": lambda screen, _: REVERSE_VIDEO in screen.ignored_modes,
    "no wrap": lambda screen, _: AUTOWRAP not in screen.modes,
    "scroll region": lambda screen, _: (
        (screen.top, screen.bottom) != (0, screen.height - 1)
        or screen.modes & {ORIGIN, SIDE_MARGINS}
    ),
    "synchronized output": lambda screen, _: screen.held,
    "mouse": lambda screen, _: screen.modes & MOUSE_TRACKING,
    "focus events": lambda screen, _: FOCUS_EVENTS in screen.ignored_modes,
    "bracketed paste": lambda screen, _: BRACKETED_PASTE in screen.modes,
    "application cursor keys": lambda screen, _: CURSOR_KEYS in screen.modes,
    "kitty keyboard": lambda screen, _: screen.kitty_keys,
    "modify other keys": lambda screen, _: screen.modify_other_keys,
    "raw input": lambda _, terminal: not terminal.reads_lines,
    "raw output": lambda _, terminal: not terminal.maps_newlines,
    "no echo": lambda _, terminal: not terminal.echoes,
    "no signal keys": lambda _, terminal: not terminal.sends_signals,
    "other settings": lambda _, terminal: terminal.has_other_changes,
}


def modes_of(screen: TranscribedScreen, terminal: PseudoTerminal) -> set[str]:
    return {name for name, is_on in MODES.items() if is_on(screen, terminal)}
