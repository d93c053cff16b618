"""The lexer of keys and tapes, and their faults.

The parser asks for each word by its kind, because a character's meaning depends on what came
before it: `/` opens a pattern after `Wait`, and is a key after `Ctrl+`.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...errors import CaptureError, OptionError
from ...frames.text import shortened
from .steps import Place

NAME = re.compile(r"\w+|\S+")
CHORD_PART = re.compile(r"""\+[ \t]*(?:(["'`])((?:(?!\1)\S)+|.)\1|(\w+|\S))""")
"""A plus sign and a key's name, which is in group 2 if it is quoted, and else in group 3."""
QUOTED = re.compile(r'"[^"\n]*"|\'[^\'\n]*\'|`[^`\n]*`')
PATTERN = re.compile(r"/((?:\\.|[^\\/\n])+)/")
QUOTE = re.compile("[\"'`]")
VARIABLE = re.compile(r"\$([A-Za-z_][A-Za-z0-9_]*)")
AT = re.compile("@")
COUNT = re.compile(r"[0-9]{1,9}(?![^\s#])")
TIME = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)[ \t]*(ms|s|m|)(?![^\s#\"'`/])")
CELL = re.compile(r"([0-9]{1,9})(?:[ \t]*[x,][ \t]*|[ \t]+)([0-9]{1,9})(?![^\s#])")

# In a tape, the end of a line also closes a quote or a pattern, and a plain word needs no quotes.
_STRING = (
    r"""(?P<quote>["'`])(?P<quoted>.*?)(?:(?P=quote)|$)|(?P<bare>(?:[A-Za-z]|\.(?!\d))[-\w./%]*)"""
)
_OPEN_PATTERN = r"/(?P<pattern>(?:\\.|[^\\/\n])*)/?"
NUMBER = re.compile(r"[0-9.]{1,18}(?![0-9.])")
STRING = re.compile(_STRING, re.MULTILINE)
OPEN_PATTERN = re.compile(_OPEN_PATTERN)
VALUE = re.compile(
    rf"{_STRING}|{_OPEN_PATTERN}|(?P<json>\{{[^}}]*\}}?)|(?P<number>-?[0-9.]+)(?:[ \t]*%)?",
    re.MULTILINE,
)

_GAP = re.compile(r"(?:[\s\ufeff\u200b]+|#.*)*")


def value_of(word: re.Match[str]) -> str:
    """A `STRING` or a `VALUE` without its quotes, slashes or per cent sign."""
    return word[word.lastgroup or 0]


class Fault(NamedTuple):
    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def in_order(faults: Iterable[Fault], *, once: bool = False) -> list[Fault]:
    """By file, line and column. With `once`, only the first that has each cause."""
    first: dict[object, Fault] = {}
    for fault in sorted(faults):
        first.setdefault(fault.cause if once else fault, fault)
    return list(first.values())


class ScriptError(OptionError):
    """Keys or a tape cannot be run as they are written."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class StepError(CaptureError):
    """A step has failed while it ran. Its cause begins with its place."""


def fault_at(place: Place, cause: str) -> ScriptError:
    return ScriptError(Fault(place, cause))


@contextmanager
def faults_at(place: Place) -> Iterator[None]:
    """A `ValueError` within is a fault at this place."""
    try:
        yield
    except ValueError as error:
        raise fault_at(place, shortened(str(error), 200)) from None


class Lexer:
    def __init__(self, text: str, source: str, first_line: int = 1) -> None:
        self._text, self._source = re.sub("\r\n?", "\n", text), source
        self._first_line = first_line
        self._line_starts = [start.start() for start in re.finditer("(?m)^", self._text)]
        self._taken = 0
        """Where the last word ended."""

    def peek(self, kind: re.Pattern[str]) -> re.Match[str] | None:
        """The next word, if it is of this kind."""
        return kind.match(self._text, self._next_start())

    def take(self, kind: re.Pattern[str]) -> re.Match[str] | None:
        if word := self.peek(kind):
            self._taken = word.end()
        return word

    def take_all(self, kind: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return iter(lambda: self.take(kind), None)

    def take_rest_of_line(self) -> str:
        start, end = self._taken, self._text.find("\n", self._taken)
        self._taken = len(self._text) if end < 0 else end
        return self._text[start : self._taken].strip()

    @property
    def is_at_line_end(self) -> bool:
        start = self._next_start()
        return start == len(self._text) or "\n" in self._text[self._taken : start]

    def follows_escaped_quote(self, place: Place) -> bool:
        """Whether a backslash and a quote stand earlier in the line, as if that were an escape."""
        start = self._line_starts[place.line - self._first_line]
        return bool(re.search(r"\\[\"']", self._text[start : start + place.column]))

    def place(self, offset: int | None = None) -> Place:
        """Of an offset in the text. By default, where the line's next word is or is missing."""
        if offset is None:
            offset = self._taken if self.is_at_line_end else self._next_start()
        index = bisect(self._line_starts, offset) - 1
        return Place(self._source, self._first_line + index, offset - self._line_starts[index] + 1)

    def error(self, cause: str, offset: int | None = None) -> ScriptError:
        return fault_at(self.place(offset), cause)

    def _next_start(self) -> int:
        gap = _GAP.match(self._text, self._taken)
        return gap.end() if gap else self._taken
