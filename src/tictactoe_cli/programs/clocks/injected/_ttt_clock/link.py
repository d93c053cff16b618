"""This process's line to the driver. The driver's clocks/server.py describes the messages."""

import _socket
import fcntl
import os
from contextlib import suppress
from mmap import mmap
from os import read
from time import sleep
from typing import Any

GO, SETTLED, TAKE_TURN = b"g", b"s", b"t"

_LOWEST_FILE = 200  # out of the way of the program's own numbers
_TICK_SECONDS = 0.01


class Link:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        with open(f"{folder}/time", "r+b") as file:  # noqa: PTH123
            self._shared: Any = memoryview(mmap(file.fileno(), 0)).cast("q")
        self.start_date: int = self._shared[2] // 1_000_000
        """In seconds since 1970."""
        self._file: int | None = self._connect()

    def _connect(self) -> int:
        connection = _socket.socket(_socket.AF_UNIX)
        try:
            connection.connect(f"{self._folder}/socket")
            return fcntl.fcntl(connection, fcntl.F_DUPFD_CLOEXEC, _LOWEST_FILE)
        finally:
            connection.close()

    def reconnect(self) -> None:
        """In a forked child, which needs a line of its own."""
        inherited, self._file = self._file, None
        if inherited is not None:
            with suppress(OSError):
                os.close(inherited)
                self._file = self._connect()

    @property
    def now(self) -> int:
        return int(self._shared[0])

    def count_in(self) -> int:
        """Count this Python, and say how many came before it."""
        self._shared[1] += 1
        return int(self._shared[1]) - 1

    def send(self, *words: object) -> None:
        try:
            if self._file is not None:
                os.write(self._file, " ".join(map(str, words)).encode() + b"\n")
        except OSError:
            self._file = None

    def receive(self) -> bytes:
        """The next message. With the driver gone, time goes on at real speed, for cleaning up."""
        with suppress(OSError):
            if self._file is not None and (message := read(self._file, 1)):
                return message
        self._file = None
        sleep(_TICK_SECONDS)
        self._shared = [self.now + round(_TICK_SECONDS * 1e6), 0]  # which is shared no longer
        return TAKE_TURN
