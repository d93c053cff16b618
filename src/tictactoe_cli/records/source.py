"""A file or a stream as text, as often as a reader needs it."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from os import PathLike

from ..storage.decoding import LEGACY_ENCODINGS, encoding_of
from ..storage.reading import Input, open_input
from .entry import LARGEST_GAME, BadRecordError

_BLOCK = 2**16
_CONTROLS = frozenset(map(chr, range(32))) - set("\t\n\v\f\r\x1a\x1b")
# What was copied from a chat or a README stands between lines of backticks, and files that were
# joined have a byte order mark at each seam.
_WRAPPING = r"(?m)^\ufeff*```[a-z]*$|^\ufeff+"


class Source:
    """Several readers may be under way at once, each at its own place."""

    def __init__(self, input: Input) -> None:
        self._input = input
        self.legacy = False
        """What has been read so far is in a legacy code page."""
        self.head = _unwrapped(next(self._blocks(), ""))
        """About the first 64 KB."""
        controls = sum(map(self.head.count, _CONTROLS))
        if "\0" in self.head[:4096] or controls > 2 + len(self.head) // 50:
            raise BadRecordError("this is a binary file, not a game record in text, JSON or CSV")

    def lines(self) -> Iterator[str]:
        """A line too long for a game is cut, but left long enough to be refused."""
        begun, is_cut = "", False
        for block in self._blocks():
            if is_cut:
                _, line_end, block = block.partition("\n")
                is_cut = not line_end
            ended, line_end, begun = (begun + block).rpartition("\n")
            if line_end:
                yield from [f"{line}\n" for line in _unwrapped(ended).split("\n")]
            if len(begun) > LARGEST_GAME:
                yield begun
                begun, is_cut = "", True
        if begun:
            yield _unwrapped(begun)

    def first_lines(self, most: int) -> list[str]:
        """Those that begin in the head."""
        return list(islice(self.lines(), min(most, self.head.count("\n") + 1)))

    def whole(self, most_characters: int) -> str | None:
        """All the text, or None if there is too much."""
        text = ""
        for block in self._blocks():
            text += block
            if len(text) > most_characters:
                return None
        return _unwrapped(text)

    def _blocks(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        yield from map(newlines.decode, self._decoded())
        yield newlines.decode("", final=True)

    def _decoded(self) -> Iterator[str]:
        """A long log may be ASCII up to its last name, so the first other block settles it."""
        blocks = _byte_blocks(self._input.stream())
        for block in blocks:
            encoding = encoding_of(block)
            if encoding == "utf_8" and block.isascii():
                yield block.decode()
            else:
                self.legacy = encoding in LEGACY_ENCODINGS
                yield from codecs.iterdecode(chain([block], blocks), encoding, "replace")


def _byte_blocks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Each ends in four bytes of ASCII, where no encoding is in the middle of a character."""
    while block := stream.read(_BLOCK):
        while not block[-4:].isascii() and len(block) < 2 * _BLOCK and (more := stream.read(4)):
            block += more
        yield block


def _unwrapped(text: str) -> str:
    return re.sub(_WRAPPING, "", text) if "`" in text or "\ufeff" in text else text


@contextmanager
def open_source(path: str | PathLike[str]) -> Iterator[Source]:
    """`-` is standard input."""
    try:
        with open_input(path) as input:
            yield Source(input)
    except IsADirectoryError:
        raise BadRecordError("this is a folder; name the files in it") from None
    except FileNotFoundError:
        raise BadRecordError("there is no such file") from None
    except OSError as error:
        raise BadRecordError(f"cannot be read: {error.strerror or error}") from None
    except UnicodeError as error:
        raise BadRecordError(str(error)) from None
