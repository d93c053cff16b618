"""A file or a stream as text, however it was saved, and as often as a reader needs it."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from .entry import LARGEST_GAME, BadRecordError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_HEAD = 2**16
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROLS = frozenset(map(chr, range(32))) - set("\t\n\v\f\r\x1a\x1b")


class Source:
    """Several readers may be under way at once, each at its own place."""

    def __init__(self, file: IO[bytes], pipe: IO[bytes] | None = None) -> None:
        """With a `pipe`, which cannot be read twice, `file` keeps what has come through it."""
        self._file, self._pipe = file, pipe
        self.legacy = False
        """Some line so far was not UTF-8."""
        head = io.BufferedReader(_Reader(self)).read(_HEAD)
        self._encoding = _encoding_of(head)
        self.head = _without_fences(head.decode(self._encoding, "replace"))
        """The first 64 KB."""
        controls = sum(map(self.head.count, _CONTROLS))
        if "\0" in self.head[:4096] or controls > 2 + len(self.head) // 50:
            raise BadRecordError("this is a binary file, not a game record in text, JSON or CSV")

    def read_at(self, position: int, size: int) -> bytes:
        self._file.seek(position)
        data = self._file.read(size)
        if not data and self._pipe:
            data = self._pipe.read(size)
            self._file.write(data)
            if len(data) < size:  # a terminal would wait for a second end of input
                self._pipe = None
        return data

    def lines(self) -> Iterator[str]:
        """A line too long for a game is cut, but left long enough to be refused."""
        text = self._text()
        while line := text.readline(LARGEST_GAME + 1):
            yield _without_fences(line if line.isascii() else self._mended(line).lstrip("\ufeff"))
            while len(line) > LARGEST_GAME and not line.endswith("\n"):
                line = text.readline(LARGEST_GAME + 1)

    def whole(self, most_bytes: int) -> str | None:
        """All the text, or None if there is too much."""
        while self._pipe and (size := self._file.seek(0, io.SEEK_END)) <= most_bytes:
            self.read_at(size, LARGEST_GAME)
        if self._file.seek(0, io.SEEK_END) > most_bytes:
            return None
        text = self._text().read()
        return _without_fences(text if text.isascii() else self._mended(text))

    def _text(self) -> io.TextIOWrapper:
        errors = "surrogateescape" if self._encoding == "utf-8-sig" else "replace"
        return io.TextIOWrapper(io.BufferedReader(_Reader(self), _HEAD), self._encoding, errors)

    def _mended(self, text: str) -> str:
        """What is not UTF-8 is taken for the commonest legacy code page."""
        try:
            text.encode()
        except UnicodeEncodeError:
            self.legacy = True
            return text.encode(errors="surrogateescape").decode("cp1252", "replace")
        return text


class _Reader(io.RawIOBase):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._source.read_at(self._position, len(view))
        view[: len(data)] = data
        self._position += len(data)
        return len(data)


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """`-` is standard input."""
    try:
        with ExitStack() as stack:
            if str(path) != "-":
                stream: IO[bytes] = stack.enter_context(path.open("rb"))
            elif sys.stdin is None:
                raise BadRecordError("cannot be read: it is closed")
            else:
                stream = sys.stdin.buffer
            if stream.seekable() and stream.tell() == 0 and not stream.isatty():
                yield Source(stream)
            else:
                from tempfile import SpooledTemporaryFile

                yield Source(stack.enter_context(SpooledTemporaryFile(LARGEST_GAME)), stream)
    except IsADirectoryError:
        raise BadRecordError("this is a folder; name the files in it") from None
    except FileNotFoundError:
        raise BadRecordError("there is no such file") from None
    except OSError as error:
        raise BadRecordError(f"cannot be read: {error.strerror or error}") from None


def _without_fences(text: str) -> str:
    """What was copied from a chat or a README stands between lines of backticks."""
    return re.sub(r"(?m)^```[a-z]*(?=\r?$)", "", text) if "```" in text else text


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark: most characters are ASCII, so every other byte is zero.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) <= len(head) / 100:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"
