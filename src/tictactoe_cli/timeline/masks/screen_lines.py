"""The lines of a frame with their matches, and the lines above it in which a secret may begin."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from math import ceil, inf
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from ...frames.cursor import without_cursor
from ...frames.frame import Frame
from ...frames.style import BLANK, Row, Wraps
from .broken_lines import BrokenMatches
from .line_text import LineText
from .rules import Rule

if TYPE_CHECKING:
    from regex import Match

BLANKS = "\0"
"""As a replacement: a space for each cell, so that nothing moves."""
LINES_CACHED = 1024


class LetterRange(NamedTuple):
    """A range of a line's `letters`, and the text that replaces it."""

    start: int
    end: int
    replacement: str


class MatchedLine(LineText):
    """The cells of a line, with those of all the rows that it wraps into."""

    def __init__(self, rules: Sequence[Rule], cells: Row, margin: int) -> None:
        super().__init__([*map(itemgetter(0), cells)], margin)
        self.cells = cells
        self.letters = self.text.replace(" ", "")
        self.matches = [self.span_of(m, rule) for rule in rules for m in rule.matches(self.text)]

    @cached_property
    def columns(self) -> list[int]:
        """The column of each of the `letters`."""
        return [x for x, cell in enumerate(self.cells) for char in cell.char if char != " "]

    def text_of(self, span: LetterRange) -> str:
        if span.start >= span.end:
            return ""
        return "".join(self.chars[self.columns[span.start] : self.columns[span.end - 1] + 1])

    def count_words(self, span: LetterRange) -> int:
        return len(self.text_of(span).split())

    def span_of(self, match: "Match[str]", rule: Rule) -> LetterRange:
        return self.span(*match.span(), rule.replacement(match))

    def span(self, start: int, end: int, replacement: str) -> LetterRange:
        """For a range of the `text`."""
        start, end = (len(self.text[:offset].replace(" ", "")) for offset in (start, end))
        return LetterRange(start, end, replacement)


class PlacedLine(NamedTuple):
    """A line in one frame."""

    line: MatchedLine
    top: int
    scrolled_off: int
    """How many of its cells are above the screen."""
    widths: list[int]
    """Its columns in each row."""
    cursor: int
    """The cursor's column in the line, or -1."""
    parts: list[LetterRange]
    row: int
    """Where it starts, counted with all the rows that have scrolled off."""

    @property
    def secrets(self) -> list[LetterRange]:
        return self.line.matches + self.parts

    def add(self, parts: Iterable[LetterRange]) -> bool:
        """Say if any were new."""
        count = len(self.parts)
        for part in parts:
            if not any(span.start <= part.start and part.end <= span.end for span in self.secrets):
                self.parts.append(part)
        return len(self.parts) > count

    def add_possible_parts(self, rules: Sequence[Rule]) -> None:
        """Add what stands before the cursor, if more text could make it a match."""
        typed = "".join(self.line.chars[: max(self.cursor, 0)])
        for rule in rules:
            for match in rule.pattern.find_all(typed, partial=True):
                if match.partial and match[0].strip(" "):
                    self.add([self.line.span_of(match, rule)])

    def without_secrets(self) -> Row:
        hidden = {x for start, end, _ in self.secrets for x in self.line.columns[start:end]}
        row = self.line.cells
        hidden |= {x + 1 for x in hidden if x + 1 < len(row) and not row[x + 1].char}
        return tuple([BLANK if x in hidden else c for x, c in enumerate(row)]) if hidden else row


class FrameLines(NamedTuple):
    frame: Frame
    screen: list[PlacedLine]
    above: list[PlacedLine]
    """The lines that have scrolled off, as far back as they may matter."""

    def finished(self) -> tuple[Frame, list[PlacedLine]]:
        """The frame keeps the rows above it for a later mask, but without these secrets."""
        if not (self.frame.wraps and self.frame.wraps.above):
            return self.frame, self.screen
        above = tuple([(each.without_secrets(), 0) for each in self.above])
        return replace(self.frame, wraps=self.frame.wraps._replace(above=above)), self.screen


class LineReader:
    """Reads the frames of one animation in turn. The pieces of broken matches become parts."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._equal_line = lru_cache(LINES_CACHED)(partial(MatchedLine, rules))
        self._by_identity: dict[tuple[int, int], tuple[Row, MatchedLine]] = {}
        self._broken = BrokenMatches(rules)
        self._last: PlacedLine | None = None
        """The last line with text, in the frame before."""

    def read(self, frame: Frame) -> FrameLines:
        screen, wraps = list(self._screen(frame)), frame.wraps or Wraps()
        first = sum(placed.top < wraps.top for placed in screen[:-1])
        above, lower = list[PlacedLine](), screen[first]
        needed_row = self._row_that_went_on(wraps, lower.row)
        for row, cells in _upwards(wraps, lower.row):
            line = self._line_of(cells, wraps.columns)
            if lower.row <= needed_row and not self._broken.breaks(line, lower.line):
                break
            above.insert(0, lower := PlacedLine(line, -1, len(cells), [], -1, [], row))
        self._last = next((each for each in reversed(screen) if each.line.letters), None)

        lines = [*screen[:first], *above, *screen[first:]]
        for number, start, end, text in self._broken.find([placed.line for placed in lines]):
            placed = lines[number]
            placed.add([placed.line.span(start, end, BLANKS if text is None else text)])
        return FrameLines(frame, screen, above)

    def _row_that_went_on(self, wraps: Wraps, top_row: int) -> float:
        """The line that was being written may have been finished, and scrolled off, in between."""
        if not (last := self._last) or last.row >= top_row:
            return inf
        lower = None
        for row, cells in _upwards(wraps, top_row):
            if row <= last.row:
                line = self._line_of(cells, wraps.columns)
                goes_on = lower and self._broken.breaks(line, self._line_of(lower, wraps.columns))
                return row if goes_on or line.text != last.line.text else inf
            lower = cells
        return inf

    def _line_of(self, cells: Row, margin: int) -> MatchedLine:
        """Frames share most of their rows, and to hash a row is much of the cost of masking."""
        if len(self._by_identity) > LINES_CACHED:
            self._by_identity.clear()
        if (key := (id(cells), margin)) not in self._by_identity:  # an entry keeps its row alive
            self._by_identity[key] = cells, self._equal_line(cells, margin)
        return self._by_identity[key][1]

    def _screen(self, frame: Frame) -> Iterator[PlacedLine]:
        (columns, height), wraps, cursor = frame.size, frame.wraps or Wraps(), frame.cursor
        rows, margin = without_cursor(frame).rows, wraps.columns or columns
        widths: list[int] = []
        for y in range(height):
            wrapped_at = wraps.at[y] if y < min(len(wraps.at), height - 1) else 0
            widths.append(min(wrapped_at or columns, columns))
            if wrapped_at:
                continue
            top, x = y + 1 - len(widths), -1
            before = wraps.before if top == wraps.top else ()
            if cursor and top <= cursor.y <= y:
                x = len(before) + sum(widths[: cursor.y - top]) + cursor.x
            whole = rows[y]
            if before or top < y:
                whole = (*before, *chain(*(rows[n][:end] for n, end in enumerate(widths, top))))
            row = wraps.scrolled + top - ceil(len(before) / margin)
            yield PlacedLine(self._line_of(whole, margin), top, len(before), widths, x, [], row)
            widths = []


def _upwards(wraps: Wraps, row: int) -> Iterator[tuple[int, Row]]:
    """The lines that have scrolled off, from the one above `row`, each after its own row."""
    cells: Row = ()
    for y in reversed(range(len(wraps.above) if wraps.columns else 0)):
        piece, wrapped_at = wraps.above[y]
        if wrapped_at and not cells:
            continue  # it is in `wraps.before`
        cells = piece[: wrapped_at or None] + cells
        if not (y and wraps.above[y - 1][1]):
            row -= ceil(len(cells) / wraps.columns)
            yield row, cells
            cells = ()
