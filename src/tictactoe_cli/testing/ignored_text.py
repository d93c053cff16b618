"""Puts one sign in the place of each text that may differ, so that its length does not count."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from ..base.patterns import Pattern
from ..framefile.lines import Line, Place, Span, line_of, row_of
from ..frames.style import BLANK, Cell, Row
from ..frames.text import fitted
from .stored_cursor import Lines

IGNORED = "⋯"


def text_without(patterns: Sequence[Pattern], text: str) -> str:
    for start, end in reversed(_matches(patterns, text)):
        text = text[:start] + IGNORED + text[end:]
    return text


class TextRemover:
    """Takes the matches out of screens. Most lines come again and again, so each is edited once."""

    def __init__(self, patterns: Sequence[Pattern], columns: int) -> None:
        self._patterns, self._columns = patterns, columns
        self._edited = cache(self._edit)

    def screen(self, lines: Lines, wraps: Iterable[Place]) -> tuple[Lines, tuple[Place, ...]]:
        """A line that wraps is searched whole. If it gets shorter, the rows below it move up."""
        ends, top, height = {y: x for x, y in wraps}, 0, len(lines)
        edited, new_wraps = list[Line](), list[Place]()
        for y in range(height):
            if y not in ends or y == height - 1:
                own = tuple([ends[n] for n in range(top, y)])
                parts, own = self._edited(lines[top : y + 1], own)
                new_wraps += [(x, row) for row, x in enumerate(own, len(edited))]
                edited, top = [*edited, *parts], y + 1
        return tuple([*edited, *[Line()] * height][:height]), tuple(new_wraps)

    def _edit(self, lines: Lines, ends: tuple[int, ...]) -> tuple[Lines, tuple[int, ...]]:
        """The rows of one line, and where each but the last ends."""
        if not (ends or _matches(self._patterns, lines[0].text)):
            return lines, ends
        rows = (row_of(line, self._columns) for line in lines)
        row = tuple([c for r, end in zip(rows, [*ends, None], strict=True) for c in r[:end]])
        if not (spans := _matches(self._patterns, "".join([c.char for c in row]).rstrip(" "))):
            return lines, ends
        # A colour that fills the row to its edge still does. A cursor at the edge fills nothing.
        fill = row[-1] if row[-1].char == " " and row[-2:-1] == row[-1:] else BLANK
        starts = [x for x, cell in enumerate(row) for _ in cell.char] + [len(row)]
        limit = len(row)
        for first, last in reversed(spans):
            # A match that ends inside a grapheme takes all of it.
            later = (starts[n] for n in range(last, len(starts)))
            after = next(x for x in later if x > starts[last - 1])
            start, end = starts[first], min(after, limit)
            row, limit = row[:start] + _signs(row[start:end]) + row[end:], start
        parts = list(self._wrapped(row, fill))
        lines = tuple([line_of(fitted(part, self._columns, fill)) for part in parts])
        return lines, tuple(map(len, parts[:-1]))

    def _wrapped(self, row: Row, fill: Cell) -> Iterator[Row]:
        length, start = max((x + 1 for x, cell in enumerate(row) if cell != fill), default=1), 0
        while start < length:
            end = start + self._columns
            end -= end < len(row) and not row[end].char  # a wide grapheme stays whole
            yield row[start:end]
            start = end


def _signs(match: Row) -> Row:
    """One for each style in turn, because only the text may differ."""
    letters = [cell for cell in match if cell.char != " "] or match[:1]
    return tuple([Cell(IGNORED, style) for style, _ in groupby(cell.style for cell in letters)])


def _matches(patterns: Sequence[Pattern], text: str) -> list[Span]:
    """From left to right. Those that touch or overlap are one."""
    spans: list[Span] = []
    for start, end in sorted([m.span() for each in patterns for m in each.find_all(text) if m[0]]):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans
