"""Replaces the matches of masks, and the parts of secrets, in frames."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from ...frames.cursor import reversed_at, without_cursor
from ...frames.frame import Frame
from ...frames.row_cache import text_of
from ...frames.style import BLANK, Cell, Row
from ...frames.text import cells, fitted
from .rules import Masks, Rule, rules_of
from .screen_lines import BLANKS, LINES_CACHED, LetterRange, MatchedLine, PlacedLine
from .secret_parts import with_lines
from .text import masked_marker, masked_output

# Stands for a part of a secret while the patterns are applied. No cell holds a control character.
_PART = "\0"


def with_matches_replaced(
    frames: Iterable[Frame], masks: Masks, key: bytes, is_live: bool
) -> Iterator[Frame]:
    """Every text that a frame holds is masked here, and `key` is noted on it."""
    rules = rules_of(masks)
    masked_line = lru_cache(LINES_CACHED)(partial(_masked_line, rules))
    for frame, screen in with_lines(frames, rules):
        for placed in screen if is_live else ():
            placed.add_possible_parts(rules)
        yield replace(
            _with_masked_cells(frame, screen, masked_line),
            marker=masked_marker(frame.marker, masks),
            scrolled_text=frame.scrolled_text and masked_output(masks, frame.scrolled_text),
            masks=(*frame.masks, key),
        )


def _with_masked_cells(
    frame: Frame, screen: list[PlacedLine], masked_line: Callable[..., tuple[Row, int]]
) -> Frame:
    rows, cursor, moved, wraps = [*without_cursor(frame).rows], frame.cursor, None, frame.wraps
    for line, top, start, widths, x, parts, _ in screen:
        if not (line.matches or parts):
            continue
        new, x = masked_line(line, tuple(parts), x)
        if new == line.cells:
            continue
        start += not new[start].char
        if start and wraps:
            wraps = wraps._replace(before=new[:start])
        for y, width in enumerate(widths, top):
            end = start + width
            end -= end < len(new) and not new[end].char  # a wide grapheme stays whole
            rows[y] = fitted(new[start:end], frame.size[0])
            if cursor and x >= 0 and (x >= start or y == top):
                moved = cursor._replace(x=max(min(x, end - 1) - start, 0), y=y)
            start = end
    result = tuple(rows)
    if cursor := moved or cursor:
        cursor = cursor._replace(x=cursor.x - (not result[cursor.y][cursor.x].char))
        result = reversed_at(result, cursor.x, cursor.y)
    return replace(frame, rows=result, cursor=cursor, wraps=wraps)


def _masked_line(
    rules: Sequence[Rule], line: MatchedLine, parts: Sequence[LetterRange], cursor_x: int
) -> tuple[Row, int]:
    """A line as one long row, and the column to which `cursor_x` has moved."""
    row = line.cells

    def put(start: int, end: int, new: Row) -> None:
        nonlocal row, cursor_x
        row = row[:start] + new + row[end:]
        if cursor_x > start:
            cursor_x = start + len(new) + max(cursor_x - end, 0)

    hidden = _joined(parts, line.matches)
    for start, end, replacement in reversed(hidden):
        start, end = line.columns[start], line.columns[end - 1] + 1
        end += end < len(row) and not row[end].char
        if replacement == BLANKS:
            row = (*row[:start], *(Cell(" ", cell.style) for cell in row[start:end]), *row[end:])
        else:
            put(start, end, (Cell(_PART, row[start].style),))
    hidden = [part for part in hidden if part.replacement != BLANKS]
    for rule in rules:
        if not (matches := rule.matches(text_of(row).rstrip(" "))):
            continue
        columns = [x for x, cell in enumerate(row) for _ in cell.char] + [len(row)]
        limit = len(row)
        for match in reversed(matches):  # from the right, so that the columns before stay true
            if (start := columns[match.start()]) == limit:  # the same grapheme again
                continue
            # A match that ends inside a grapheme takes all of it.
            end = next(x for x in columns[match.end() :] if x > columns[match.end() - 1])
            end, limit = min(end, limit), start
            put(start, end, cells(rule.replacement(match), row[start].style))
    places = [x for x, cell in enumerate(row) if cell.char == _PART] if hidden else []
    for x, part in zip(reversed(places), reversed(hidden), strict=False):
        put(x, x + 1, cells(part.replacement, row[x].style))
    edge = line.cells[-1]
    return fitted(row, len(line.cells), edge if edge.char == " " else BLANK), cursor_x


def _joined(parts: Sequence[LetterRange], matches: Sequence[LetterRange]) -> list[LetterRange]:
    """`parts` from left to right, each joined with the parts and matches that it overlaps."""
    joined: list[tuple[LetterRange, bool]] = []
    for span in sorted([*parts, *matches]):
        is_part = span in parts
        if joined and span.start < joined[-1][0].end:
            last, has_part = joined.pop()
            span, is_part = last._replace(end=max(last.end, span.end)), is_part or has_part
        joined.append((span, is_part))
    return [span for span, has_part in joined if has_part]
