"""A file, a pipe or standard input that can be read from its start any number of times."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ...errors import FrameError
from .unpacking import MAGIC_NUMBERS, unpack

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_BUFFER_SIZE = 2**16
_MAX_IN_MEMORY = 2**20


class InputFile:
    """Several readers may be under way at once, each at its own place."""

    def __init__(self, path: Path, file: IO[bytes], pipe: IO[bytes] | None = None) -> None:
        """With a `pipe`, which cannot be read twice, `file` keeps what has come through it."""
        self.path, self._file, self._pipe = path, file, pipe

    def __fspath__(self) -> str:
        return str(self.path)

    def stream(self) -> io.BufferedReader:
        return io.BufferedReader(_Reader(self), _BUFFER_SIZE)

    def size(self) -> int:
        """In bytes. A pipe is read to its end."""
        while self._pipe:
            self.read_at(self._file.seek(0, os.SEEK_END), _BUFFER_SIZE)
        return self._file.seek(0, os.SEEK_END)

    def read_at(self, position: int, size: int) -> bytes:
        self._file.seek(position)
        data = self._file.read(size)
        if not data and self._pipe:
            data = self._pipe.read(size)
            self._file.write(data)
            if len(data) < size:  # a terminal would wait for a second end of input
                self._pipe = None
        return data


class _Reader(io.RawIOBase):
    def __init__(self, input: InputFile) -> None:
        self._input = input
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._input.read_at(self._position, len(view))
        view[: len(data)] = data
        self._position += len(data)
        return len(data)


@contextmanager
def open_input(path: str | os.PathLike[str]) -> Iterator[InputFile]:
    """`-` is standard input. What is compressed is unpacked. An `InputFile` is left as it is."""
    if isinstance(path, InputFile):
        yield path
        return
    path = Path(path)
    with ExitStack() as stack:
        if str(path) != "-":
            stream: IO[bytes] = stack.enter_context(path.open("rb"))
        elif sys.stdin is None:
            raise OSError(errno.EBADF, "it is closed")
        else:
            stream = sys.stdin.buffer
        if stream.seekable() and stream.tell() == 0 and not stream.isatty():
            input = InputFile(path, stream)
        else:
            input = InputFile(path, stack.enter_context(_spool()), stream)
        if (start := input.stream().peek()).startswith(MAGIC_NUMBERS):
            unpack(input.stream(), start, unpacked := stack.enter_context(_spool()))
            input = InputFile(path, unpacked)
        yield input


def _spool() -> IO[bytes]:
    from tempfile import SpooledTemporaryFile

    return SpooledTemporaryFile(_MAX_IN_MEMORY)


@contextmanager
def as_frame_error(path: str | os.PathLike[str]) -> Iterator[None]:
    """Report the system's refusal to open or read a file of frames as an error of ours."""
    try:
        yield
    except OSError as error:
        raise FrameError(f"cannot read {os.fspath(path)}: {error.strerror}") from None
