"""A pseudo-terminal on which a key has had its effect by the time `send` returns."""

import fcntl
import math
import os
import re
import select
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from ...frames.frame import Size
from .outer_clock import let_program_rest

_IUTF8 = 0x4000  # Backspace takes off a whole character
_INPUT_BUFFER = 4000  # about as many unread bytes as Linux counts
_LINE_END = re.compile(rb"[\r\n\x04]")  # Enter, or Ctrl+D
_LINE = re.compile(rb"[^\r\n\x04]*[\r\n\x04]|[^\r\n\x04]+")
_LINE_BREAK = re.compile(rb"[\r\n\x03\x04\x15\x17\x1a\x1c]")  # keys that end or shorten a line
_ERASE = b"\x7f"
MAX_LINE = 4095 if sys.platform == "linux" else 1023
"""The bytes that the system keeps of one line. It drops the rest, and tells nobody."""
_OUTPUT_MODES, _LOCAL_MODES, _CONTROL_CHARACTERS = 1, 3, 6
_SHORT_WAIT, _SELECT_FILES = 0.01, 1024  # in seconds; and FD_SETSIZE
_NO_KEY = b"\0", b"\xff"  # on Linux, and on macOS


class PseudoTerminal:
    def __init__(self, size: Size) -> None:
        self._ours, self.theirs = os.openpty()
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self.theirs)
        self.delivered_at = -math.inf
        """When input last came that a reader could take: a whole line, or else any key."""
        self._line_length = 0
        """Of the line that the terminal is collecting, or less if keys have edited that."""
        self.resize(size)
        if sys.platform in ("linux", "darwin"):
            input_modes, *rest = termios.tcgetattr(self.theirs)
            termios.tcsetattr(self.theirs, termios.TCSANOW, [input_modes | _IUTF8, *rest])
        self._first_settings = self._other_settings()

    def fileno(self) -> int:
        return self._ours

    def close(self) -> None:
        os.close(self._ours)
        os.close(self.theirs)

    @property
    def reads_lines(self) -> bool:
        """False while the program has asked for each key as it is pressed."""
        return self._has_mode(termios.ICANON)

    @property
    def echoes(self) -> bool:
        """Whether it shows what is typed by itself, even while nobody reads it."""
        return self._has_mode(termios.ECHO)

    @property
    def collects_or_echoes(self) -> bool:
        """Whether it collects lines or echoes, and so does more than pass keys on."""
        return self._has_mode(termios.ICANON | termios.ECHO)

    @property
    def sends_signals(self) -> bool:
        """Whether Ctrl+C and the like are signals, and not keys."""
        return self._has_mode(termios.ISIG)

    @property
    def maps_newlines(self) -> bool:
        """Whether a newline of the program also takes the cursor to the start of the row."""
        both = termios.OPOST | termios.ONLCR
        with suppress(termios.error):
            return bool(termios.tcgetattr(self.theirs)[_OUTPUT_MODES] & both == both)
        return False

    @property
    def has_other_changes(self) -> bool:
        """Whether a setting that has no property here is not as it was at the start."""
        with suppress(termios.error):
            return self._other_settings() != self._first_settings
        return False

    @property
    def reads_time_out(self) -> bool:
        """Whether a read gives up after a time, as after `stty min 0 time 5`."""
        with suppress(termios.error):
            characters = termios.tcgetattr(self.theirs)[_CONTROL_CHARACTERS]
            return characters[termios.VMIN] == 0 and not self.reads_lines
        return False

    @property
    def foreground_group(self) -> int | None:
        with suppress(OSError):
            return os.tcgetpgrp(self._ours)
        return None

    def own_keys(self) -> tuple[list[bytes], list[bytes]]:
        """The keys that it obeys by itself: those for a signal, and those that pause the output."""
        with suppress(termios.error):
            input_modes, _, _, local_modes, _, _, keys = termios.tcgetattr(self.theirs)
            signals = [keys[termios.VINTR], keys[termios.VQUIT], keys[termios.VSUSP]]
            flow = [keys[termios.VSTOP], keys[termios.VSTART]]
            return (
                [key for key in signals if local_modes & termios.ISIG and key not in _NO_KEY],
                [key for key in flow if input_modes & termios.IXON and key not in _NO_KEY],
            )
        return [], []

    def resize(self, size: Size) -> None:
        termios.tcsetwinsize(self.theirs, size[::-1])

    def read(self) -> bytes:
        let_program_rest()
        try:
            return os.read(self._ours, 65536)
        except OSError:
            return b""

    def loses_some_of(self, data: bytes, start: int) -> bool:
        """Whether the line that goes on at `start` of this input would be too long."""
        part = _LINE_BREAK.split(data[start : start + 2 * MAX_LINE], maxsplit=1)[0]
        return self._line_length + _length(part) > MAX_LINE and self.reads_lines

    def write(self, data: bytes) -> int:
        """Give the program input, and say how many bytes there was room for."""
        if ends_line(data) or not self.reads_lines:
            self.delivered_at = time.monotonic()
        try:
            return os.write(self._ours, data)
        except OSError:
            return 0

    def send(self, data: bytes) -> int:
        """Like `write`, but the terminal has handled the input by the time that this returns."""
        # Linux handles input a moment after the write, and at once if somebody asks whether there
        # is any. But asking has that effect only while there is none.
        unread = self.unread()
        if not (count := self.write(data)):
            return 0
        last = _LINE_BREAK.split(data[:count])[-1]
        length = _length(last) + self._line_length * (len(last) == count)
        self._line_length = max(length, 0) * self.reads_lines
        if not unread:
            readable([self.theirs], 0)
        elif self.echoes:
            readable([self._ours], 1)
        else:
            give_up = time.monotonic() + (0.01 if self.reads_lines else 1)
            while self.unread() == unread < _INPUT_BUFFER and time.monotonic() < give_up:
                time.sleep(0.0002)
        self.unread()  # Linux may be midway, with the echo or the reader's waking still to come
        return count

    @contextmanager
    def without_echo(self) -> Iterator[None]:
        before = termios.tcgetattr(self.theirs)
        silent = deepcopy(before)
        silent[_LOCAL_MODES] &= ~termios.ECHO
        with self._changed(before, silent):
            yield

    def wake_readers(self) -> None:
        """Make whoever waits for input look again. On macOS, that takes another read timeout."""
        with suppress(termios.error):
            before = termios.tcgetattr(self.theirs)
            other = deepcopy(before)
            characters = other[_CONTROL_CHARACTERS]
            tenths = characters[termios.VTIME]  # a number or a byte, by the mode
            is_number = isinstance(tenths, int)
            characters[termios.VTIME] = tenths ^ 1 if is_number else bytes([ord(tenths) ^ 1])
            with self._changed(before, other):
                pass

    def take_back(self, count: int) -> bool:
        """Throw away all input if at least `count` bytes are unread, with or without an Enter."""
        before = termios.tcgetattr(self.theirs)
        key_by_key = deepcopy(before)
        key_by_key[_LOCAL_MODES] &= ~termios.ICANON
        for index in termios.VMIN, termios.VTIME:  # which are numbers in that mode
            if isinstance(byte := before[_CONTROL_CHARACTERS][index], bytes):
                key_by_key[_CONTROL_CHARACTERS][index] = ord(byte)
        with self._changed(before, key_by_key):
            if is_unread := self.unread() >= count:
                termios.tcflush(self.theirs, termios.TCIFLUSH)
        return is_unread

    def unread(self) -> int:
        """How many bytes the program could read. Linux first finishes the input that it is at."""
        try:
            count = fcntl.ioctl(self.theirs, termios.FIONREAD, bytes(4))
        except OSError:
            return 0
        return int.from_bytes(count, sys.byteorder)

    @contextmanager
    def _changed(self, before: list[Any], after: list[Any]) -> Iterator[None]:
        self._replace_settings(before, after)
        try:
            yield
        finally:
            self._replace_settings(after, before)

    def _replace_settings(self, old: list[Any], new: list[Any]) -> None:
        if old != new and termios.tcgetattr(self.theirs) == old:  # else the program has set its own
            termios.tcsetattr(self.theirs, termios.TCSANOW, new)

    def _other_settings(self) -> tuple[object, ...]:
        """Without those that the system sets by itself, or that count only in raw mode."""
        input_modes, output_modes, _, local_modes, _, _, keys = termios.tcgetattr(self.theirs)
        keys[termios.VMIN] = keys[termios.VTIME] = None
        local_modes &= ~(termios.ICANON | termios.ECHO | termios.ISIG | termios.PENDIN)
        return input_modes, output_modes & ~(termios.OPOST | termios.ONLCR), local_modes, keys

    def _has_mode(self, mode: int) -> bool:
        try:
            return bool(termios.tcgetattr(self.theirs)[_LOCAL_MODES] & mode)
        except termios.error:  # the terminal has been hung up
            return False


def _length(part_of_line: bytes) -> int:
    return len(part_of_line) - 2 * part_of_line.count(_ERASE)


def ends_line(data: bytes) -> bool:
    """Whether it has a key that hands a line to its reader."""
    return bool(_LINE_END.search(data))


def lines_in(data: bytes) -> list[bytes]:
    """Input, cut after each key that ends a line."""
    return _LINE.findall(data)


def readable(files: list[int], seconds: float) -> list[int]:
    """Those of `files` that can be read, after waiting at most `seconds` for one."""
    let_program_rest()
    # poll waits only for whole milliseconds, and on macOS it cannot watch a terminal.
    if sys.platform == "darwin" or (0 < seconds < _SHORT_WAIT and max(files) < _SELECT_FILES):
        return select.select(files, [], [], seconds)[0]
    poll = select.poll()  # unlike select, it takes any number of open files
    for file in files:
        poll.register(file, select.POLLIN)
    return [file for file, _ in poll.poll(seconds * 1000)]
