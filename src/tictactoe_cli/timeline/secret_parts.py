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
from itertools import chain, product, takewhile
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from ..frames.cursor import without_cursor
from ..frames.frame import Frame
from ..frames.style import Row, Wraps
from ..frames.text import graphemes, printable
from .broken_lines import BrokenMatches, LineText
from .mask_rules import Masks, Rule, rules_of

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


Screen = list[PlacedLine]


def with_lines(frames: Iterable[Frame], rules: Sequence[Rule]) -> Iterator[tuple[Frame, Screen]]:
    """Each frame, and its lines with their matches and their parts of secrets."""
    line_of = lru_cache(_LINES_CACHED)(partial(Line, rules))
    broken, line_above = BrokenMatches(rules), lru_cache(_LINES_CACHED)(_line_text)
    held: deque[tuple[Frame, Screen]] = deque()
    failure = None
    try:
        for frame in frames:
            screen = list(_lines(frame, line_of))
            frame = _add_broken_matches(frame, screen, broken, line_above)
            if held:
                _follow(held[-1][1], screen, is_forward=True)
            later = screen
            for _, earlier in reversed(held):
                if not _follow(later, earlier, is_forward=False):
                    break
                later = earlier
            held.append((frame, screen))
            if len(held) > MAX_FRAMES_AHEAD:
                yield held.popleft()
    except Exception as error:  # which comes after the frames before it, as it would without masks
        failure = error
    while held:
        yield held.popleft()
    if failure:
        raise failure


def secrets_in(
    frames: Iterable[Frame], texts: Iterable[str], columns: int, masks: Masks
) -> Iterator[str]:
    """All that `masks` would hide, line by line. `texts` are from a screen of `columns`."""
    rules = rules_of(masks)
    for _, screen in with_lines(frames, rules):
        for line, *_, parts in screen:
            for span in (*line.matches, *parts):
                yield _without_common_ends(line.text_of(span), span.replacement)
    for text in texts:
        lines = [_line_text(printable(line), columns) for line in text.split("\n")]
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


def _add_broken_matches(
    frame: Frame, screen: Screen, broken: BrokenMatches, line_above: Callable[..., LineText]
) -> Frame:
    """Add their pieces as parts. Gives `frame` without the secrets in the text above it."""
    wraps = frame.wraps or Wraps()
    first = sum(placed.top < wraps.top for placed in screen[:-1])
    texts, margin = wraps.above.split("\n")[:-1], wraps.columns or None
    upwards = (line_above(text, margin) for text in reversed(texts))
    above = broken.leading_to(screen[first].line, upwards)
    lines: list[LineText] = [placed.line for placed in screen]
    lines[first:first] = above
    hidden = [[each for rule in broken.rules for each in line.ranges(rule)] for line in above]
    for number, start, end, replacement in broken.find(lines):
        if 0 <= number - first < len(above):
            hidden[number - first].append((start, end))
        else:
            placed = screen[number - len(above) * (number >= first)]
            new = BLANKS if replacement is None else replacement
            _add(placed, [placed.line.span(start, end, new)])
    if not wraps.above:
        return frame
    kept = "".join([f"{line.without(each)}\n" for line, each in zip(above, hidden, strict=True)])
    return replace(frame, wraps=wraps._replace(above=kept))  # for a later mask


def _line_text(text: str, margin: int | None) -> LineText:
    return LineText(graphemes(text), margin)


def _lines(frame: Frame, line_of: Callable[[Row, int], Line]) -> Iterator[PlacedLine]:
    (columns, height), wraps, cursor = frame.size, frame.wraps or Wraps(), frame.cursor
    rows = without_cursor(frame).rows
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
        cells = rows[y]
        if before or top < y:
            cells = (*before, *chain(*(rows[n][:width] for n, width in enumerate(widths, top))))
        yield PlacedLine(line_of(cells, wraps.columns or columns), top, len(before), widths, x, [])
        widths = []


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
