"""Finds the parts of a secret that are on the screen while it is typed, printed or erased.

A pattern matches only the whole secret. So each match is followed through the frames before and
after its own. Where a line has only gained or lost text, what is left of the match is a *part*, and
is followed on in turn. Text that never becomes a match is never a part.

Lines are compared without their spaces, because the padding in a box shrinks as its text grows.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain, islice, pairwise, product, takewhile, tee
from math import ceil, inf
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from ...frames.cursor import without_cursor
from ...frames.frame import Frame
from ...frames.style import Row, Wraps
from ...frames.text import cells, graphemes, printable, width
from .broken_lines import BrokenMatches, LineText
from .rules import Masks, Rule, rules_of

if TYPE_CHECKING:
    from regex import Match

MAX_FRAMES_AHEAD = 2000
"""A frame is held back until so many more have come, since any of them may complete a secret."""
BLANKS = "\0"
"""As a replacement: a space for each cell, so that nothing moves."""
_LINES_CACHED = 1024
# Scrolling moves a line up by any distance. One that is far lower down is another line.
_MAX_ROWS_DOWN = 3
_TOO_LONG_FOR_CHANCE = 4


class Span(NamedTuple):
    """A range of a line's `letters`, and the text that replaces it."""

    start: int
    end: int
    replacement: str


class Line(LineText):
    """The cells of a line, with those of all the rows that it wraps into."""

    def __init__(self, rules: Sequence[Rule], cells: Row, margin: int) -> None:
        super().__init__([cell.char for cell in cells], margin)
        self.cells = cells
        self.letters = self.text.replace(" ", "")
        self.matches = [self.span_of(m, rule) for rule in rules for m in rule.matches(self.text)]

    @cached_property
    def columns(self) -> list[int]:
        """The column of each of the `letters`."""
        return [x for x, cell in enumerate(self.cells) for char in cell.char if char != " "]

    def text_of(self, span: Span) -> str:
        if span.start >= span.end:
            return ""
        return "".join(self.chars[self.columns[span.start] : self.columns[span.end - 1] + 1])

    def without(self, spans: Iterable[Span]) -> str:
        """All of its text, with blanks in their place."""
        chars = list(self.chars)
        for start, end, _ in spans:
            for x in self.columns[start:end]:
                chars[x] = " " * width(chars[x])
        return "".join(chars)

    def count_words(self, span: Span) -> int:
        return len(self.text_of(span).split())

    def span_of(self, match: "Match[str]", rule: Rule) -> Span:
        return self.span(*match.span(), rule.replacement(match))

    def span(self, start: int, end: int, replacement: str) -> Span:
        """For a range of the `text`."""
        start, end = (len(self.text[:offset].replace(" ", "")) for offset in (start, end))
        return Span(start, end, replacement)


class PlacedLine(NamedTuple):
    """A line in one frame."""

    line: Line
    top: int
    scrolled_off: int
    """How many of its cells are above the screen."""
    widths: list[int]
    """Its columns in each row."""
    cursor: int
    """The cursor's column in the line, or -1."""
    parts: list[Span]
    row: int
    """Where it starts, counted with all the rows that have scrolled off."""


Screen = list[PlacedLine]


class _Held(NamedTuple):
    frame: Frame
    screen: Screen
    above: list[PlacedLine]
    """The lines that have scrolled off, as far back as they may matter."""

    @property
    def lines(self) -> list[PlacedLine]:
        return self.above + self.screen

    def finished(self) -> tuple[Frame, Screen]:
        """The frame keeps the text above it for a later mask, but without these secrets."""
        if not (self.frame.wraps and self.frame.wraps.above):
            return self.frame, self.screen
        texts = (each.line.without([*each.line.matches, *each.parts]) for each in self.above)
        wraps = self.frame.wraps._replace(above=tuple([f"{text}\n" for text in texts]))
        return replace(self.frame, wraps=wraps), self.screen


def with_lines(frames: Iterable[Frame], rules: Sequence[Rule]) -> Iterator[tuple[Frame, Screen]]:
    """Each frame, and its lines with their matches and their parts of secrets."""
    line_of = lru_cache(_LINES_CACHED)(partial(Line, rules))
    broken = BrokenMatches(rules)
    held: deque[_Held] = deque()
    failure = None
    try:
        for frame in frames:
            newest = _with_lines_above(frame, held[-1].screen if held else [], line_of, broken)
            if held:
                _follow(held[-1].screen, newest.screen, is_forward=True)
            held.append(newest)
            for later, earlier in pairwise(reversed(held)):
                is_new = _follow_scrolled(later.lines, earlier.lines)
                if not (_follow(later.screen, earlier.screen, is_forward=False) or is_new):
                    break
            if len(held) > MAX_FRAMES_AHEAD:
                yield held.popleft().finished()
    except Exception as error:  # which comes after the frames before it, as it would without masks
        failure = error
    while held:
        yield held.popleft().finished()
    if failure:
        raise failure


def secrets_in(
    frames: Iterable[Frame], texts: Iterable[str], columns: int, masks: Masks
) -> Iterator[str]:
    """All that `masks` would hide, line by line. `texts` are from a screen of `columns`."""
    rules = rules_of(masks)
    for _, screen in with_lines(frames, rules):
        for placed in screen:
            for span in (*placed.line.matches, *placed.parts):
                yield _without_common_ends(placed.line.text_of(span), span.replacement)
    for text in texts:
        lines = [LineText(graphemes(printable(line)), columns) for line in text.split("\n")]
        for number, start, end, new in BrokenMatches(rules).find(lines):
            yield _without_common_ends(lines[number].text[start:end], new or "")
        for each, rule in product({*text.split("\n")}, rules):
            for match in rule.matches(each):
                yield _without_common_ends(match[0], rule.replacement(match))


def _without_common_ends(secret: str, replacement: str) -> str:
    """The words that the replacement shows too, such as "token: ", are no secret."""
    start = len(re.sub(r"[^\W_]+$", "", secret[: _same_start(secret, replacement)]))
    tail = re.sub(r"[^\W_]+$", "", secret[::-1][: _same_start(secret[::-1], replacement[::-1])])
    return secret[start : len(secret) - len(tail)]


def add_possible_parts(placed: PlacedLine, rules: Sequence[Rule]) -> None:
    """Add what stands before the cursor, if more text could make it a match."""
    typed = "".join([cell.char for cell in placed.line.cells[: max(placed.cursor, 0)]])
    for rule in rules:
        for match in rule.pattern.find_all(typed, partial=True):
            if match.partial and match[0].strip(" "):
                _add(placed, [placed.line.span_of(match, rule)])


def _with_lines_above(
    frame: Frame, earlier: Screen, line_of: Callable[[Row, int], Line], broken: BrokenMatches
) -> _Held:
    """With the pieces of broken matches as parts. `earlier` is the screen before this one."""
    screen, wraps = list(_lines(frame, line_of)), frame.wraps or Wraps()
    first = sum(placed.top < wraps.top for placed in screen[:-1])
    # The line that was being written may have been finished, and scrolled off, in between.
    last_row = next((each.row for each in reversed(earlier) if each.line.letters), inf)
    above: list[PlacedLine] = []
    upwards = _lines_above(wraps, screen[first].row, line_of)
    while (above or [screen[first]])[-1].row > last_row and (placed := next(upwards, None)):
        above.append(placed)
    upwards, copy = tee(upwards)
    count = broken.count_leading_to((above or [screen[first]])[-1].line, (p.line for p in copy))
    above = [*above, *islice(upwards, count)][::-1]

    lines = [*screen[:first], *above, *screen[first:]]
    for number, start, end, replacement in broken.find([placed.line for placed in lines]):
        new = BLANKS if replacement is None else replacement
        _add(lines[number], [lines[number].line.span(start, end, new)])
    return _Held(frame, screen, above)


def _lines_above(
    wraps: Wraps, row: int, line_of: Callable[[Row, int], Line]
) -> Iterator[PlacedLine]:
    """From the one above `row` upwards."""
    for text in reversed("".join(wraps.above).split("\n")[:-1]) if wraps.columns else ():
        line = line_of(cells(text), wraps.columns)
        row -= ceil(len(line.cells) / wraps.columns)
        yield PlacedLine(line, -1, len(line.cells), [], -1, [], row)


def _lines(frame: Frame, line_of: Callable[[Row, int], Line]) -> Iterator[PlacedLine]:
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
        yield PlacedLine(line_of(whole, margin), top, len(before), widths, x, [], row)
        widths = []


def _follow_scrolled(later: Screen, earlier: Screen) -> bool:
    """Add their parts to the lines that have since grown and scrolled. Say if any were new.

    The terminal has counted the rows, so this needs no guess, even among many copies of a secret.
    """
    sources = {each.row: each for each in later if each.parts or each.line.matches}
    is_new = False
    for target in earlier if sources else ():
        source, letters = sources.get(target.row), target.line.letters
        if (
            source
            and (source.top != target.top or target.top < 0)
            and source.line.letters.startswith(letters)
        ):
            spans = (*source.line.matches, *source.parts)
            cut = [
                s._replace(end=min(s.end, len(letters))) for s in spans if s.start < len(letters)
            ]
            is_new |= _add(target, cut)
    return is_new


def _follow(known: Screen, other: Screen, *, is_forward: bool) -> bool:
    """Add to `other` the parts of the secrets in its neighbour `known`. Say if any were new."""
    sources = [each for each in known if each.parts or each.line.matches]
    if not sources:
        return False
    in_place = {(each.top, each.line.letters): each for each in other}
    known_places = {(each.top, each.line.letters) for each in known}
    moved = [each for each in other if (each.top, each.line.letters) not in known_places]
    counts = Counter([each.line.letters for each in other])
    counts.subtract([each.line.letters for each in known])
    edited = [each for each in moved if counts[each.line.letters] > 0 and each.line.letters]
    is_new = False
    for source in sources:
        letters = source.line.letters
        if same := in_place.get((source.top, letters)):
            is_new |= _add(same, source.parts)
        elif source.parts and (copies := [each for each in moved if each.line.letters == letters]):
            is_new |= _add(min(copies, key=lambda each: abs(each.top - source.top)), source.parts)
        if is_forward and counts[letters] >= 0:
            continue  # it is still there, so no other line is what is left of it
        for target in edited:
            if (target.top - source.top) * (1 if is_forward else -1) <= _MAX_ROWS_DOWN:
                # A line that seems to have stayed may be a new copy, which scrolled to that row.
                # A short part then counts only where it is being typed.
                is_typing = not is_forward and target.cursor == target.line.columns[-1] + 1
                shortest = _TOO_LONG_FOR_CHANCE if same and not is_typing else 1
                parts = _parts_left(source, target)
                is_new |= _add(target, [p for p in parts if p.end - p.start >= shortest])
    return is_new


def _add(target: PlacedLine, parts: Iterable[Span]) -> bool:
    count = len(target.parts)
    for part in parts:
        spans = [*target.line.matches, *target.parts]
        if not any(span.start <= part.start and part.end <= span.end for span in spans):
            target.parts.append(part)
    return len(target.parts) > count


def _parts_left(source: PlacedLine, target: PlacedLine) -> Iterator[Span]:
    """What `target` has of the secrets in `source`, if it is the same line after an edit."""
    old = source.line.letters
    for span in (*source.line.matches, *source.parts):
        new, start = target.line.letters, span.start
        if target.top == source.top and _has_only_ticked(old[:start], new[:start]):
            new = old[:start] + new[start:]
        if not (new.startswith(old[: start + 1]) or new.endswith(old[span.end - 1 :])):
            continue
        part = _edited(span, old, new, target, is_match=span not in source.parts)
        if part and 0 < target.line.count_words(part) <= source.line.count_words(span):
            yield part


def _edited(span: Span, old: str, new: str, target: PlacedLine, is_match: bool) -> Span | None:
    start, end, replacement = span
    at = _same_start(old, new)
    tail = _same_start(old[at:][::-1], new[at:][::-1])
    removed, added = old[at : len(old) - tail], new[at : len(new) - tail]
    if is_match and added and at >= end:
        return None  # the pattern has seen more of the line, and no longer matches it
    if not added:
        cut = min(start, at)
        if cut + len(removed) >= end and new == old[:cut] + old[cut + len(removed) :]:
            return None  # all of it went, and what follows only begins alike
        start, end = (x if x <= at else max(x - len(removed), at) for x in (start, end))
    elif not removed:
        if at <= start:
            return None if is_match else Span(start + len(added), end + len(added), replacement)
        columns = target.line.columns
        if at < end:
            end += len(added)
        while at <= end < at + len(added) and columns[end] - columns[end - 1] <= 1:
            end += 1  # a typing mistake, which hides how the secret goes on
    else:
        # What stands in place of the rest may be an input field's dots, or a shell's suggestion.
        is_at_cursor = target.line.columns[at - 1] < target.cursor <= target.line.columns[at]
        if at < end and any(map(str.isalnum, added)) and not is_at_cursor:
            return None
        end = min(end, at)
    return Span(start, end, replacement)


def _same_start(first: str, second: str) -> int:
    """How many characters they have in common at their start."""
    return sum(takewhile(bool, map(eq, first, second)))


def _has_only_ticked(old: str, new: str) -> bool:
    """Whether two texts differ by no more than a spinner or a clock does."""
    changed = [a + b for a, b in zip(old, new, strict=False) if a != b]
    is_slight = len(changed) < _TOO_LONG_FOR_CHANCE and not any(map(str.isalpha, "".join(changed)))
    return is_slight and len(old) == len(new)
