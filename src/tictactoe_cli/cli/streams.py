"""Standard output and standard error, made safe once for everything that a command prints."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from ..base.storage.writing import STANDARD_OUTPUT, CannotWriteError
from ..frames.encodable import STAND_IN


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


@contextmanager
def safe_streams() -> Iterator[None]:
    """Within this, any text can be printed, and it is written whole or there is an error."""
    if None in (sys.stdin, sys.stdout, sys.stderr) and os.name == "posix":
        _reserve_closed_streams()
    output = _reopened(sys.stdout, _Output)
    with redirect_stdout(output), redirect_stderr(_reopened(sys.stderr, _Messages)):
        try:
            yield
        finally:
            with suppress(OSError):  # what could not be written is dropped, not tried at exit
                output.close()


class _CannotPrintError(CannotWriteError, OSError):
    """Also an `OSError`, which code that writes to a hung-up terminal ignores."""


class _Output(io.RawIOBase):
    """The bytes of a standard stream, which stays open when this is closed."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream  # kept, because it would close its buffer when it went
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def isatty(self) -> bool:
        return bool(self._raw.isatty())

    def write(self, data: Any) -> int:
        try:
            while (written := self._raw.write(data)) is None:  # a full pipe that does not block
                import select

                select.select([], [self], [])
        except OSError as error:
            if error.errno == errno.EPIPE or (sys.platform, error.errno) == ("win32", errno.EINVAL):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise _CannotPrintError(STANDARD_OUTPUT, error.strerror) from None
        return int(written)


class _Messages(_Output):
    """A message that cannot be delivered is dropped, and is no error."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


class _Closed(io.RawIOBase):
    """A stream that was closed before we started, which is no fault until it is needed."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        raise OSError(errno.EBADF, "it is closed")


def _reserve_closed_streams() -> None:
    """Fill closed descriptors 0 to 2, or a pipe would get them. Any use of a folder fails."""
    while (number := os.open("/", os.O_RDONLY)) <= 2:
        pass
    os.close(number)


def _reopened(stream: TextIO | None, outlet: type[_Output]) -> TextIO:
    """Always with a buffer: without one, as under PYTHONUNBUFFERED, a short write goes unseen."""
    if stream is None:
        stream = io.TextIOWrapper(io.BufferedWriter(_Closed()), "utf-8")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.flush()
    return io.TextIOWrapper(
        io.BufferedWriter(outlet(stream)),
        stream.encoding,
        STAND_IN,
        line_buffering=outlet is _Messages or stream.isatty(),
    )
