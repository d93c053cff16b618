"""Finds text in a frame.

A screen does not say where its lines end. The blanks after "Name:" may be a space that the program
wrote, or only padding, and a row may be a whole line or a part of one. So a pattern is tried on
each reading of the screen: wrapped rows joined or apart, with the blanks at their ends or without.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import merge
from itertools import accumulate
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..base.patterns import AnyPattern, Pattern, compile_pattern
from ..errors import OptionError
from .row_cache import text_of
from .style import Style

if TYPE_CHECKING:
    import regex

    from .frame import Frame

Found: TypeAlias = "re.Match[str] | regex.Match[str]"
Position = tuple[int, int]

_char = itemgetter(0)
_MARKS = "\u0300-\u036f\u1160-\u11ff\u3099\u309a"  # accents, and those of Hangul and kana
_LETTER_IN_A_PATTERN = (
    r"\\[\0-\x7f]|\[\^?\]?(?:\\.|[^\]])*\]|\(\?P[<=]\w+"  # an escape, a set or a name
    rf"|\\?(\w[{_MARKS}]+|[^\0-\x7f][{_MARKS}]*)"
)


class Match:
    """Some text in a frame. `x` and `y` are its first cell, counted from 0."""

    _before: str | None = None

    def __init__(self, frame: Frame, reading: _Reading, found: Found) -> None:
        self.frame = frame
        self.text: str = found[0]
        self._reading, self._found = reading, found
        self._start, self._end = reading.place(found.start()), reading.place(found.end())

    @property
    def x(self) -> int:
        return self._cell(0)[0]

    @property
    def y(self) -> int:
        return self._cell(0)[1]

    @property
    def middle(self) -> Position:
        """The column and the row of its middle character, which is where a click goes."""
        return self._cell(max(len(self.text) - 1, 0) // 2)

    @property
    def last(self) -> Position:
        """The column and the row of its last character."""
        return self._cell(max(len(self.text) - 1, 0))

    @property
    def before(self) -> str:
        """What was written between the match of the last wait with `new=True` and this one."""
        if self._before is None:
            raise AttributeError("only a match of wait_for(…, new=True) has the text before it")
        return self._before

    @before.setter
    def before(self, text: str) -> None:
        self._before = text

    @property
    def style(self) -> Style:
        """The style that the program gave its first cell, even if the cursor is there."""
        style, cursor = self.frame.rows[self.y][self.x].style, self.frame.cursor
        if cursor and (cursor.x, cursor.y) == (self.x, self.y):
            return style._replace(reverse=not style.reverse)
        return style

    def __getitem__(self, group: int | str) -> str:
        """The text of a group of the pattern, by its number or its name, as `re` gives it."""
        return self._found[group]

    def __repr__(self) -> str:
        return f"<Match {self.text!r} at x={self.x}, y={self.y}>"

    def _cell(self, letter: int) -> Position:
        y, characters = self._reading.place(self._found.start() + letter)
        row = self.frame.rows[y]
        x = bisect_right(list(accumulate(map(len, map(_char, row)))), characters)
        return min(x, len(row) - 1 - (not row[-1].char)), y


class _Line(NamedTuple):
    """The text of the row `top`, and of each row that it wrapped into."""

    top: int
    parts: Sequence[str]


class _Reading(NamedTuple):
    lines: Sequence[_Line]
    texts: Sequence[str]
    """Each line's parts joined, with some or all of the blanks at the end cut off."""
    starts: Sequence[int]

    def place(self, offset: int) -> tuple[int, int]:
        """The row of a character of the whole text, and how many come before it in that row."""
        number = bisect_right(self.starts, offset) - 1
        (y, parts), offset = self.lines[number], offset - self.starts[number]
        for part in parts[:-1]:
            if offset < len(part):
                break
            y, offset = y + 1, offset - len(part)
        return y, offset


def matches(
    frame: Frame,
    pattern: AnyPattern,
    *,
    cursor: Position | None = None,
    row: int | None = None,
) -> Iterator[Match]:
    """The matches of plain text or a pattern, from the top left, with none that overlap.

    `cursor` is for one that the frame does not show. With `row`, only that row's line is searched.
    """
    find_all = compiled(pattern).find_all
    if not cursor and frame.cursor:
        cursor = frame.cursor.x, frame.cursor.y
    readings = _readings(frame, cursor, row)

    def matches_in(text: str) -> Iterator[Match]:
        reading = None
        for found in find_all(text):
            lines, texts = readings[text]
            reading = reading or _Reading(lines, texts, [0, *accumulate(len(t) + 1 for t in texts)])
            yield Match(frame, reading, found)

    # What matches only in the padding counts last, or `.+` would find each empty row.
    _, natural = next(iter(readings.values()))
    in_padding: list[Match] = []

    def in_text() -> Iterator[Match]:
        for match in merge(*map(matches_in, readings), key=attrgetter("_start")):
            if match._reading.texts is natural or match.text.strip():
                yield match
            else:
                in_padding.append(match)

    is_found = False
    for match in _without_overlaps(in_text()):
        is_found = True
        yield match
    if not is_found:
        yield from _without_overlaps(in_padding)


def _without_overlaps(ordered: Iterable[Match]) -> Iterator[Match]:
    last = None
    for match in ordered:
        if not last or (match._start >= last._end and match._start > last._start):
            yield (last := match)


class _PlainText:
    """Searches as a `Pattern` does, but with no time limit, which is slow to load."""

    def __init__(self, text: str) -> None:
        self._compiled = re.compile(_in_either_form(re.escape(text)))
        self._longest = len(unicodedata.normalize("NFD", text))
        self.find_all = self._compiled.finditer

    def search(self, text: str, start: int) -> Found | None:
        return self._compiled.search(text, start)

    def unfinished_from(self, text: str, start: int) -> int:
        return len(text) - self._longest


def compiled(pattern: AnyPattern) -> Pattern | _PlainText:
    """What searches for plain text or a pattern. An accent may be in its letter, or after it."""
    if isinstance(pattern, str) and pattern:
        return _PlainText(pattern)
    if isinstance(pattern, re.Pattern) and isinstance(source := pattern.pattern, str):
        flags = pattern.flags | re.MULTILINE
        with suppress(re.error):  # what looks behind must have one length
            return compile_pattern(re.compile(_in_either_form(source), flags))
        return compile_pattern(re.compile(source, flags))
    if isinstance(pattern, Pattern):
        return pattern
    raise OptionError(f"look for some text or a pattern from re.compile, not for {pattern!r}")


@lru_cache(maxsize=256)
def _in_either_form(source: str) -> str:
    """A regular expression in which each letter also matches its other forms in Unicode."""

    def either(found: re.Match[str]) -> str:
        letter = found[1] or ""
        forms = {letter, unicodedata.normalize("NFC", letter), unicodedata.normalize("NFD", letter)}
        return f"(?:{'|'.join(map(re.escape, sorted(forms)))})" if len(forms) > 1 else found[0]

    return source if source.isascii() else re.sub(_LETTER_IN_A_PATTERN, either, source)


def _readings(
    frame: Frame, cursor: Position | None, only_row: int | None
) -> dict[str, tuple[list[_Line], list[str]]]:
    """Each distinct text that the screen can be read as, the most natural one first."""
    rows = [_Line(y, [text_of(row)]) for y, row in enumerate(frame.rows)]
    has_wrapped = frame.wraps and frame.wraps.at
    lines = list(_joined(frame, rows)) if has_wrapped else rows
    if only_row is not None:
        rows, lines = [rows[only_row]], [line for line in lines if _holds(line, only_row)]
    padded = ["".join(line.parts) for line in lines]
    stripped = list(map(str.rstrip, padded))
    # A prompt such as "> " ends at the cursor. With no cursor, any line may end in one space.
    as_typed = [
        text[: max(len(short), _before_cursor(frame, line, cursor) if cursor else len(short) + 1)]
        for line, text, short in zip(lines, padded, stripped, strict=True)
    ]
    candidates = [(lines, stripped), (lines, as_typed), (lines, padded)]
    if has_wrapped:
        apart = [row.parts[0] for row in rows]
        candidates += [(rows, list(map(str.rstrip, apart))), (rows, apart)]
    readings: dict[str, tuple[list[_Line], list[str]]] = {}
    for candidate in candidates:
        readings.setdefault("\n".join(candidate[1]), candidate)
    return readings


def _joined(frame: Frame, rows: list[_Line]) -> Iterator[_Line]:
    wrapped_at = dict(enumerate(frame.wraps.at if frame.wraps else ()))
    parts: list[str] = []
    for y, (text,) in rows:
        end = wrapped_at.get(y)
        parts.append(text_of(frame.rows[y][:end]) if end else text)
        if not end or y == len(rows) - 1:
            yield _Line(y + 1 - len(parts), parts)
            parts = []


def _holds(line: _Line, y: int) -> bool:
    return line.top <= y < line.top + len(line.parts)


def _before_cursor(frame: Frame, line: _Line, cursor: Position) -> int:
    """How many characters of `line` come before the cursor: 0 if that is on another line."""
    x, y = cursor
    if not _holds(line, y):
        return 0
    return sum(map(len, line.parts[: y - line.top])) + len(text_of(frame.rows[y][:x]))
