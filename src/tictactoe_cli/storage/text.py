"""An input of any length as text: decoded, with plain newlines, and without a fence around it."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain

from .decoding import LEGACY_ENCODINGS, encoding_of
from .reading import Input

_BLOCK = 2**16
# What was copied from a chat or a README stands between lines of backticks, and files that were
# joined have a byte order mark at each seam.
_WRAPPING = r"(?m)^\ufeff*[ \t]*```[A-Za-z]*[ \t]*$|^\ufeff+"


class TextInput:
    """Several readers may be under way at once, each at its own place. Damage reads as U+FFFD."""

    def __init__(self, input: Input, *, legacy: bool = True) -> None:
        """`legacy` allows a code page, as in `encoding_of`."""
        self._input, self._allows_legacy = input, legacy
        self.is_legacy = False
        """What has been read so far is in a code page."""
        self.head = _unwrapped(next(self._blocks(), ""))
        """About the first 64 KB."""

    def lines(self, longest: int) -> Iterator[str]:
        """With their newlines. One past `longest` is cut, but left long enough to be refused."""
        begun: list[str] = []
        length, is_cut = 0, False
        for block in self._blocks():
            if is_cut:
                _, newline, block = block.partition("\n")
                is_cut = not newline
            ended, newline, rest = block.rpartition("\n")
            if newline:
                whole = _unwrapped("".join([*begun, ended]))
                yield from [f"{line}\n" for line in whole.split("\n")]
                begun, length = [], 0
            begun.append(rest)
            if (length := length + len(rest)) > longest:
                yield "".join(begun)
                begun, length, is_cut = [], 0, True
        if length:
            yield _unwrapped("".join(begun))

    def whole(self, longest: int) -> str | None:
        """All the text, or None if it has more than `longest` characters."""
        text = ""
        for block in self._blocks():
            text += block
            if len(text) > longest:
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
            encoding = encoding_of(block, legacy=self._allows_legacy)
            if encoding == "utf_8" and block.isascii():
                yield block.decode()
            else:
                self.is_legacy = encoding in LEGACY_ENCODINGS
                yield from codecs.iterdecode(chain([block], blocks), encoding, "replace")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//"))


def _byte_blocks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Each ends in four bytes of ASCII, where no encoding is in the middle of a character."""
    while block := stream.read(_BLOCK):
        while not block[-4:].isascii() and len(block) < 2 * _BLOCK and (more := stream.read(4)):
            block += more
        yield block


def _unwrapped(text: str) -> str:
    return re.sub(_WRAPPING, "", text) if "```" in text or "\ufeff" in text else text
