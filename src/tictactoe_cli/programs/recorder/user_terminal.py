"""The terminal at which the person sits, lent to a program and given back as it was."""

import os
import re
import select
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...frames.emulator.screen import Screen
from ...frames.frame import MAX_SIZE, Size
from ...sinks.escapes import RESET, SHOW_CURSOR

KEYBOARD, _SCREEN = 0, 1
_DEFAULT_SIZE = 80, 24
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
# Cursor keys, origin, the mouse, focus reports, bracketed paste and synchronised output.
_MODES_OFF = "".join(f"\x1b[?{n}l" for n in (1, 9, 1000, 1002, 1003, 1004, 1005, 1006, 2004, 2026))
# No margins, which would move the cursor; wrapping; no insertion; plain letters; a plain keypad.
_PLAIN = "\x1b7\x1b[?6l\x1b[r\x1b8\x1b[?7h\x1b[4l\x1b(B\x0f\x1b>"
# Older terminals misread these, so each is undone only if the program has used it.
_UNDONE_BY = {
    re.compile(rb"\x1b\[[>=][0-9;]*u"): "\x1b[<99u",  # kitty's keys
    re.compile(rb"\x1b\[>4;[12]m"): "\x1b[>4m",  # xterm's
    re.compile(rb"\x1b\[[1-6] q"): "\x1b[0 q",  # the cursor's shape
    re.compile(rb"\x1b\](?:4;[0-9]+|1[012]);[^?]"): "\x1b]104\a\x1b]110\a\x1b]111\a\x1b]112\a",
}


class UserTerminal:
    def __init__(self) -> None:
        self.is_closed = False
        self._undo: set[str] = set()
        self._hint = ""

    @property
    def size(self) -> Size:
        with suppress(OSError):
            columns, rows = map(min, os.get_terminal_size(_SCREEN), MAX_SIZE)
            if columns and rows:
                return columns, rows
        return _DEFAULT_SIZE

    @contextmanager
    def lent(self, screen: Screen) -> Iterator[None]:
        """Pass every key on as it is. `screen` follows the output, and tells what is to be undone.

        A tape starts on an empty screen, so what stands there is scrolled up, and not erased.
        """
        termios.tcdrain(KEYBOARD)  # a job in the background stops here
        settings = termios.tcgetattr(KEYBOARD)
        try:
            tty.setraw(KEYBOARD, termios.TCSADRAIN)
            self._print(_SAVE_TITLE + "\n" * screen.height + "\x1b[H")
            yield
        finally:
            self.clear_hint()
            undo = "".join(sorted(self._undo))  # each of the two screens has its own keys
            main_screen = f"{undo}\x1b[?1049l" * screen.is_alternate
            self._print(f"\x18{main_screen}{undo}{_MODES_OFF}{_PLAIN}{RESET}{SHOW_CURSOR}")
            self._print(_RESTORE_TITLE + "\r\n" * (screen.x > 0 and not screen.is_alternate))
            with suppress(termios.error):  # unread keys may be a password, and are dropped
                termios.tcsetattr(KEYBOARD, termios.TCSAFLUSH, settings)

    def show_hint(self, text: str) -> None:
        """In the last row, until it is cleared."""
        columns, rows = self.size
        if rows > 2:
            self._hint = f"\x1b7\x1b[{rows}H\x1b[0;2m{text[: columns - 1]}\x1b8"
            self._print(self._hint)

    def clear_hint(self) -> None:
        if self._hint:
            self._hint = ""
            self._print("\x1b7\x1b[E\x1b[J\x1b8")

    def read(self) -> bytes:
        try:
            data = os.read(KEYBOARD, 65536)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        self.is_closed |= not data
        return data

    def show(self, output: bytes) -> None:
        self._write(output + self._hint.encode())  # zsh erases all that is below its prompt
        self._undo.update(undo for sign, undo in _UNDONE_BY.items() if sign.search(output))

    def _print(self, text: str) -> None:
        self._write(text.encode())

    def _write(self, data: bytes) -> None:
        while data and not self.is_closed:
            try:
                data = data[os.write(_SCREEN, data) :]
            except BlockingIOError:
                select.select([], [_SCREEN], [])
            except OSError:
                self.is_closed = True
