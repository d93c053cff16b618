"""Finds the matches that a program has broken into rows by itself, as rich does with a long token.

The terminal has no note of such a break, so it is told from the layout: **a row goes on in the next
if the next row's first word would not have fitted behind it.** The margin is the screen's edge, or
a border that both rows have. The patterns are then tried on the joined rows.

The next row may also be unrelated. So a match that is whole in its own row grows only to the end of
its word. And where no margin can be seen, only what is too long to match by chance counts.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .rules import Rule

ELLIPSIS = "…"
_BORDER = re.compile("[|\u2500-\u259f]")
_WORD = re.compile("[^ \u2500-\u259f]+")
_MAX_PADDING = 4
_SPARE_COLUMNS = 2  # which a program may leave free at the edge
_TAB = 8
# Few words of a language are long, so a long one is likely to be a piece of a token.
_SHORT, _LONG = 8, 16
_MAX_RUNS = 3  # through one break, so that the cost grows only with the rows
_CACHED = 1024

Range = tuple[int, int]


class LineText:
    """A line, as what stands in each of its columns."""

    def __init__(self, chars: Sequence[str], margin: int | None) -> None:
        """`margin` is the column of the screen's right edge. A message does not know it."""
        self.chars, self.margin = chars, margin
        self.text = "".join(chars).rstrip(" ")
        self._ranges: dict[Rule, list[Range]] = {}

    @cached_property
    def shape(self) -> str:
        """One character for each column."""
        is_plain = all(self.chars) and len("".join(self.chars)) == len(self.chars)
        return self.text if is_plain else "".join([c[:1] or "\0" for c in self.chars]).rstrip(" ")

    @cached_property
    def borders(self) -> set[int]:
        return {border.start() for border in _BORDER.finditer(self.shape)}

    @cached_property
    def offsets(self) -> Sequence[int]:
        """Where each column starts in `text`."""
        if self.shape is self.text:
            return range(len(self.chars) + 1)
        return [0, *accumulate(map(len, self.chars))]

    def words(self, left: int, right: int) -> list[Range]:
        return [word.span() for word in _WORD.finditer(self.shape, left, right)]

    def ranges(self, rule: Rule) -> list[Range]:
        """The matches in this line alone, as ranges of `text`."""
        if rule not in self._ranges:
            self._ranges[rule] = [match.span() for match in rule.matches(self.text)]
        return self._ranges[rule]


class Piece(NamedTuple):
    """What one line has of a match, as a range of its `text`."""

    line: int
    start: int
    end: int
    replacement: str | None = None
    """Only the first piece has one."""


class _Reading(IntEnum):
    """A way in which rows may have been laid out. Each is tried."""

    ANY_WORD_BREAKS = auto()
    """A full row ends within a word."""
    LONG_WORDS_BREAK = auto()
    """It does so only if that word is longer than a whole row."""
    COLUMN = auto()
    """In a column without borders, as in a log, a long word goes on exactly beneath itself."""
    NO_MARGIN = auto()
    """The text was laid out for a narrower screen."""


_Joint = tuple[_Reading, int]
"""Where a line's text ends in some reading. Two breaks follow each other if they share one."""


@dataclass(slots=True, eq=False)
class _Break:
    """The text of `upper` up to `end` may go on, after `space`, with `lower` from `start`."""

    upper: LineText
    lower: LineText
    reading: _Reading
    end: int
    start: int
    space: str
    earlier: _Joint | None
    later: _Joint | None


class BrokenMatches:
    """Most lines stay from one frame to the next, so this keeps what it has found in them."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._breaks = lru_cache(_CACHED)(_breaks)
        self._pieces = lru_cache(_CACHED)(self._pieces_in)

    def find(self, lines: Sequence[LineText]) -> Iterator[Piece]:
        """The pieces that the patterns miss if they see each line alone."""
        for top, paragraph in self._paragraphs(lines):
            for piece in self._pieces(tuple(paragraph)):
                yield piece._replace(line=top + piece.line)
        for number, line in enumerate(lines):
            if ELLIPSIS in line.text:
                yield from _cut_short(number, line, self._rules)

    def count_leading_to(self, line: LineText, upwards: Iterable[LineText]) -> int:
        """How many of the lines above `line` may go on in it."""
        count, joints = 0, set[_Joint | None]()
        for lower, upper in pairwise(chain([line], upwards)):
            breaks = [
                each for each in self._breaks(upper, lower) if not count or each.later in joints
            ]
            if not breaks:
                break
            count, joints = count + 1, {each.earlier for each in breaks} - {None}
        return count

    def _paragraphs(self, lines: Sequence[LineText]) -> list[tuple[int, list[_Break]]]:
        """Each run of breaks that follow one another, after the number of its first line."""
        found: list[tuple[int, list[_Break]]] = []
        unfinished: dict[_Joint | None, list[list[_Break]]] = {}
        for top, pair in enumerate(pairwise(lines)):
            earlier, unfinished = unfinished, {}
            for each in self._breaks(*pair):
                if not (runs := earlier.pop(each.earlier, None)):
                    found.append((top, []))
                    runs = [found[-1][1]]
                for run in runs:
                    run.append(each)
                if each.later:
                    runs += unfinished.get(each.later, ())
                    unfinished[each.later] = sorted(runs, key=len)[-_MAX_RUNS:]
        return found

    def _pieces_in(self, breaks: tuple[_Break, ...]) -> list[Piece]:
        paragraph = _Paragraph(breaks)
        return [piece for rule in self._rules for piece in paragraph.pieces(rule)]


def _breaks(upper: LineText, lower: LineText) -> list[_Break]:
    if not (_WORD.search(upper.shape) and _WORD.search(lower.shape)):
        return []
    edges = [-1, *sorted(upper.borders & lower.borders), max(len(upper.chars), len(lower.chars))]
    cells = [(left + 1, right) for left, right in pairwise(edges) if right > left + 1]
    # A program that lets the terminal wrap a line does not keep to the terminal's margin.
    has_wrapped = upper.margin and max(len(upper.shape), len(lower.shape)) > upper.margin
    is_apart = has_wrapped or (len(edges) > 4 and _is_new_entry(upper, lower, edges[1:-1]))
    found: list[_Break] = []
    for left, right in cells:
        if (above := upper.words(left, right)) and (below := lower.words(left, right)):
            margin = upper.margin if right == edges[-1] else right
            if margin is None and (widest := max(above[-1][1], below[-1][1])) >= _LONG:
                margin = widest
            found += _cell_breaks(upper, lower, above, below, left, None if is_apart else margin)
    return list({(each.reading, each.end, each.start, each.space): each for each in found}.values())


def _is_new_entry(upper: LineText, lower: LineText, borders: list[int]) -> bool:
    """Whether `lower` is the next entry of a table, although a cell of `upper` may be full.

    Its widest text always fills a column. But this table had room to grow, no cell of `lower` is
    empty, and one of `upper` is a mere label.
    """
    cells = [(left + 1, right) for left, right in pairwise(borders)]
    above = (upper.words(*cell) for cell in cells)
    return (
        borders[-1] + _MAX_PADDING < (upper.margin or 0)
        and all(lower.words(*cell) for cell in cells)
        and any(len(words) == 1 and words[0][1] - words[0][0] <= _SHORT for words in above)
    )


def _cell_breaks(
    upper: LineText,
    lower: LineText,
    above: list[Range],
    below: list[Range],
    left: int,
    margin: int | None,
) -> Iterator[_Break]:
    """The breaks between the words `above` and `below`, in a cell from `left` to `margin`."""
    end, (start, word_end), stop = above[-1][1], below[0], below[-1][1]

    def at(reading: _Reading, end: int, start: int, stop: int, space: str = "") -> _Break:
        ends, stops = (reading, upper.offsets[end]), (reading, lower.offsets[stop])
        # Without a margin only one word is followed, and the rows that it fills must be as long.
        is_line = reading in (_Reading.ANY_WORD_BREAKS, _Reading.LONG_WORDS_BREAK)
        earlier = ends if is_line or not space else None
        later = stops if is_line or space or abs(end - stop) <= 1 else None
        return _Break(upper, lower, reading, ends[1], lower.offsets[start], space, earlier, later)

    is_full = False
    if margin is not None:
        is_one_word = end - start >= _LONG and len(above) == 1
        padding = min(above[0][0] - left, start - left, _MAX_PADDING)  # as much as on the left
        room = margin - max(padding, _SPARE_COLUMNS * is_one_word) - end
        is_full = room < 1 + lower.shape.startswith("\0", start + 1)
        # Centred text, such as a caption, is often broken early, to make its rows even.
        is_centred = start > left and all(
            abs(words[0][0] - left - (margin - words[-1][1])) <= 1 for words in (above, below)
        )
        if room <= word_end - start or is_centred:
            fills_row = is_full and above[-1][0] <= start
            yield at(_Reading.ANY_WORD_BREAKS, end, start, stop, "" if is_full else " ")
            yield at(_Reading.LONG_WORDS_BREAK, end, start, stop, "" if fills_row else " ")
    if not is_full and end >= max(word_end, left + _LONG):
        yield at(_Reading.NO_MARGIN, end, start, word_end)
    is_indented = start > left + _TAB
    if word_end - start >= _LONG:  # it was moved to a row of its own
        for x, x_end in above[-2 if is_indented else -1 :]:  # a log ends its row with a note
            if x != start or x_end < word_end:
                yield at(_Reading.COLUMN, x_end, start, word_end, " ")
                yield at(_Reading.NO_MARGIN, x_end, start, word_end, " ")
    ends = {x: x_end for x, x_end in above if x_end - x >= _SHORT}
    for x, x_end in below if ends else ():
        if x_end <= ends.get(x, 0):
            is_long = ends[x] - x >= _LONG
            is_sure = (is_indented and is_long and x == start) or (is_full and ends[x] == end)
            yield at(_Reading.COLUMN if is_sure else _Reading.NO_MARGIN, ends[x], x, x_end)


class _Paragraph:
    """Lines, joined at their breaks."""

    def __init__(self, breaks: Sequence[_Break]) -> None:
        self._lines = [breaks[0].upper, *(each.lower for each in breaks)]
        self._has_margin = breaks[0].reading is not _Reading.NO_MARGIN
        # What is before the first piece and after the last stays, for `^`, `$` and the like.
        self._starts = [0, *(each.start for each in breaks)]
        self._ends = [*(each.end for each in breaks), len(self._lines[-1].text)]
        spaces = [*(each.space for each in breaks), ""]
        parts = zip(self._lines, self._starts, self._ends, spaces, strict=True)
        texts = [line.text[start:end] + space for line, start, end, space in parts]
        self._text, self._offsets = "".join(texts), [0, *accumulate(map(len, texts))]

    def pieces(self, rule: Rule) -> Iterator[Piece]:
        at = 0
        while at < len(self._text) and (match := rule.pattern.search(self._text, at)):
            start, end = match.span()
            pieces = list(self._split(start, end))
            is_whole = bool(pieces[1:]) and self._matches_alone(pieces[0], rule)
            if is_whole and self._begins_another(pieces[1], rule):
                at = self._offsets[pieces[1].line]
                continue
            if is_whole:
                end = self._end_of_word(start, self._offsets[pieces[1].line], end)
                pieces = list(self._split(start, end))
            missed = [piece for piece in pieces if not self._is_in_match(piece, rule)]
            if missed and self._is_likely(pieces, missed, is_whole):
                first = pieces[0]._replace(replacement=rule.replacement(match))
                yield from (first if piece is pieces[0] else piece for piece in missed)
            if pieces[1:] and self._is_in_match(pieces[-1], rule):
                end = self._offsets[pieces[-1].line]  # it ran into the next match
            at = max(end, start + 1)

    def _split(self, start: int, end: int) -> Iterator[Piece]:
        for line in range(bisect_right(self._offsets, start) - 1, len(self._lines)):
            shift = self._starts[line] - self._offsets[line]
            first, last = max(start + shift, self._starts[line]), min(end + shift, self._ends[line])
            if self._offsets[line] >= end:
                return
            if self._lines[line].text[first:last].strip(" "):
                yield Piece(line, first, last)

    def _end_of_word(self, start: int, at: int, end: int) -> int:
        """Where the word that is broken `at` ends. A rule or a prompt's sign is no part of one."""
        head, tail = self._text[start:at].rpartition(" ")[2], self._text[at:end].partition(" ")[0]
        return at + len(tail) * all(any(map(str.isalnum, text)) for text in (head, tail))

    def _is_likely(self, pieces: list[Piece], missed: list[Piece], is_whole: bool) -> bool:
        """Whether a match is more than chance. `missed` are the pieces that no other one covers."""
        text = "".join([self._lines[line].text[start:end] for line, start, end, _ in missed])
        if self._has_margin and missed == pieces[:1] != pieces:  # as "[ 4%]" is above a match
            return not is_whole and (len(text) >= _SHORT or any(map(str.isalpha, text)))
        if self._has_margin:
            return True
        if not is_whole:
            return len(text) >= _SHORT and len(missed) > 1
        if len(text) < _LONG or missed == pieces[:1]:
            return False
        # The rest must look like that of one word: beneath its start, or as long as the row above.
        first, second = pieces[:2]
        word_start = self._lines[first.line].text.rfind(" ", 0, first.end) + 1
        return word_start == second.start or first.end == second.end

    def _matches_alone(self, piece: Piece, rule: Rule) -> bool:
        match = rule.pattern.search(self._lines[piece.line].text[: piece.end], piece.start)
        return bool(match and match[0] and match.start() == piece.start)

    def _begins_another(self, piece: Piece, rule: Rule) -> bool:
        matches = self._lines[piece.line].ranges(rule)
        return any(start == piece.start and end < piece.end for start, end in matches)

    def _is_in_match(self, piece: Piece, rule: Rule) -> bool:
        matches = self._lines[piece.line].ranges(rule)
        return any(start <= piece.start and piece.end <= end for start, end in matches)


def _cut_short(number: int, line: LineText, rules: Sequence[Rule]) -> Iterator[Piece]:
    """The start of a match whose end has given way to an ellipsis, as in a narrow table."""
    for cut in (at for at, char in enumerate(line.text) if char == ELLIPSIS):
        for rule in rules:
            for match in rule.pattern.find_all(line.text[:cut], partial=True)[-1:]:
                if match.partial and len(text := match[0]) >= _SHORT:
                    # Any word could be the start of `\w+@host`, and so could any end of that word.
                    starts = rule.pattern.find_all(text[1:], partial=True)
                    is_special = not (starts and starts[-1].start() == 0)
                    if is_special or (len(text) >= _LONG and " " not in text):
                        yield Piece(number, match.start(), cut, rule.replacement(match))
