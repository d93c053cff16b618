"""A pseudo-terminal on which a key has had its effect by the time `send` returns."""

import fcntl
import os
import select
import sys
import termios
import time
from contextlib import suppress

from ..frames.frame import Size

_IUTF8 = 0x4000  # Backspace takes off a whole character


class PseudoTerminal:
    def __init__(self, size: Size) -> None:
        self._ours, self.theirs = os.openpty()
        os.set_blocking(self._ours, False)
        termios.tcsetwinsize(self.theirs, size[::-1])
        if sys.platform in ("linux", "darwin"):
            input_modes, *rest = termios.tcgetattr(self.theirs)
            termios.tcsetattr(self.theirs, termios.TCSANOW, [input_modes | _IUTF8, *rest])

    def fileno(self) -> int:
        return self._ours

    def close(self) -> None:
        os.close(self._ours)
        os.close(self.theirs)

    @property
    def reads_lines(self) -> bool:
        """False while the program has asked for each key as it is pressed."""
        return self._has_mode(termios.ICANON)

    def read(self) -> bytes:
        try:
            return os.read(self._ours, 65536)
        except OSError:
            return b""

    def send(self, text: str) -> None:
        # Linux handles input a moment after the write, and at once if somebody asks whether there
        # is any. But asking has that effect only while there is none.
        unread = self._unread()
        with suppress(OSError):  # a program that reads nothing loses keys, as on any terminal
            os.write(self._ours, text.encode(errors="replace"))
        if not unread:
            readable([self.theirs], 0)
        elif self._has_mode(termios.ECHO):
            readable([self._ours], 1)
        elif not self.reads_lines:
            give_up = time.monotonic() + 1
            while self._unread() == unread < 4000 and time.monotonic() < give_up:
                time.sleep(0.0002)

    def _unread(self) -> int:
        try:
            count = fcntl.ioctl(self.theirs, termios.FIONREAD, bytes(4))
        except OSError:
            return 0
        return int.from_bytes(count, sys.byteorder)

    def _has_mode(self, mode: int) -> bool:
        try:
            return bool(termios.tcgetattr(self.theirs)[3] & mode)
        except termios.error:  # macOS takes the terminal away when the program ends
            return False


def readable(files: list[int], seconds: float) -> list[int]:
    """Those of `files` that can be read, after waiting at most `seconds` for one."""
    if sys.platform == "darwin":  # whose poll cannot watch a terminal
        return select.select(files, [], [], seconds)[0]
    poll = select.poll()  # unlike select, it takes any number of open files
    for file in files:
        poll.register(file, select.POLLIN)
    return [file for file, _ in poll.poll(seconds * 1000)]
