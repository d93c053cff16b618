"""An input of any length as text: decoded, with plain newlines, and without a fence around it."""

import io
import re
from collections.abc import Iterator
from functools import partial

from .decoding import encoding_of
from .reading import InputFile

_BLOCK = 2**16
# What was copied from a chat or a README stands between lines of backticks, and files that were
# joined have a byte order mark at each seam.
_WRAPPING = r"(?m)^\ufeff*[ \t]*```[A-Za-z]*[ \t]*$|^\ufeff+"
_LETTER = r"[^\s\0-@[-`{-\x7f]"  # of ASCII, or any other character
_BAD_BYTE = "[\udc80-\udcff]"
_BAD_WORD = f"(?<!{_LETTER}){_LETTER}*?{_BAD_BYTE}{_LETTER}*"


class TextInput:
    """Several readers may be under way at once, each at its own place."""

    def __init__(self, input: InputFile, *, legacy: bool = True) -> None:
        """With `legacy`, a word that is not UTF-8 is read as Windows-1252, which Excel writes.

        Without it, each bad byte reads as U+FFFD. Either way, no other word changes.
        """
        self._input, self._encoding = input, encoding_of(input.read_at(0, 4))
        self._errors = "surrogateescape" if legacy and "utf-8" in self._encoding else "replace"
        self.guesses: dict[str, int] = {}
        """The words that have been read as Windows-1252 so far, each with its first line."""
        self.head = self._cleaned(self._file().read(_BLOCK))
        """About the first 64 KB."""

    def lines(self, longest: int) -> Iterator[str]:
        """With their newlines. One past `longest` is cut, but left long enough to be refused."""
        read = partial(self._file().readline, longest + 1)
        for number, line in enumerate(iter(read, ""), 1):
            yield self._cleaned(line, number)
            while len(line) > longest and not line.endswith("\n"):
                line = read()

    def whole(self, longest: int) -> str | None:
        """All the text, or None if it has more than `longest` characters."""
        text = ""
        for block in iter(partial(self._file().read, _BLOCK), ""):
            text += block
            if len(text) > longest:
                return None
        return self._cleaned(text)

    def first_guess_in(self, text: str) -> str | None:
        return next(
            (word for word in re.findall(f"{_LETTER}+", text) if word in self.guesses), None
        )

    def _file(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._input.stream(), self._encoding, self._errors)

    def _cleaned(self, text: str, first_line: int = 1) -> str:
        if not text.isascii() and re.search(_BAD_BYTE, text):
            lines = enumerate(text.split("\n"), first_line)
            text = "\n".join(re.sub(_BAD_WORD, partial(self._guess, n), line) for n, line in lines)
        return re.sub(_WRAPPING, "", text) if "```" in text or "\ufeff" in text else text

    def _guess(self, line: int, bad: re.Match[str]) -> str:
        word = bad[0].encode(errors=self._errors).decode("cp1252", "replace")
        self.guesses.setdefault(word, line)
        return word


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//"))
