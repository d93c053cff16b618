"""Replaces text that varies from run to run, or that should not be published."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from ..errors import OptionError
from ..frames.cursor import reversed_at, without_cursor
from ..frames.frame import Frame, checked_stream
from ..frames.style import BLANK, Row, Wraps
from ..frames.text import cells, fitted
from .animation import Animation
from .timing import distinct

Pattern = str | re.Pattern[str]
Masks = tuple[tuple[Pattern, str], ...]

_LINES_CACHED = 1024
# `re.sub` would make a tab of the one in C:\tmp.
_PLAIN_BACKSLASH = re.compile(r"\\(?![1-9](?!\d)|g<)")


def mask(frames: Iterable[Frame], masks: Mapping[Pattern, str] | Masks) -> Iterator[Frame]:
    r"""`frames`, with each match of a pattern in a line replaced, in the style of its first cell.

    Patterns apply in order. A replacement is plain text, but for `\1` or `\g<name>`, a group. The
    rest of the line moves up, also over the rows that it wrapped into. Equal frames then merge.
    """
    masks = checked_masks(masks)
    masked_line = lru_cache(_LINES_CACHED)(partial(_masked_line, masks))

    def masked(frame: Frame) -> Frame:
        rows, cursor, moved = [*without_cursor(frame).rows], frame.cursor, None
        for top, before, widths in _lines(frame):
            line = before + tuple(chain(*(rows[y][:x] for y, x in enumerate(widths, top))))
            x = -1
            if cursor and top <= cursor.y < top + len(widths):
                x = len(before) + sum(widths[: cursor.y - top]) + cursor.x
            new, x = masked_line(line, x)
            if new == line:
                continue
            start = len(before) + (not new[len(before)].char)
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
        return replace(frame, rows=result, cursor=cursor)

    footage = Animation.like(
        frames, distinct(map(masked, checked_stream(frames)), keep_markers=True)
    )
    if look := footage.look:
        title, description = (_masked_text(masks, text) for text in (look.title, look.description))
        footage.look = replace(look, title=title, description=description)
    return footage


def _masked_text(masks: Masks, text: str | None) -> str | None:
    for pattern, replacement in masks:
        text = text and re.sub(pattern, _template(replacement), text)
    return text


def _lines(frame: Frame) -> Iterator[tuple[int, Row, list[int]]]:
    """Each line's first row, its cells that have scrolled off, and its columns in each row."""
    (columns, height), wraps = frame.size, frame.wraps or Wraps()
    widths: list[int] = []
    for y in range(height):
        wrapped_at = wraps.at[y] if y < min(len(wraps.at), height - 1) else 0
        widths.append(min(wrapped_at or columns, columns))
        if not wrapped_at:
            top = y + 1 - len(widths)
            yield top, wraps.before if top == wraps.top else (), widths
            widths = []


def checked_masks(masks: Mapping[Pattern, str] | Masks) -> Masks:
    """The pairs of `masks`, with every pattern and replacement checked."""
    pairs = tuple(masks.items()) if isinstance(masks, Mapping) else masks
    if not (isinstance(pairs, tuple | list) and all(isinstance(pair, tuple) for pair in pairs)):
        raise OptionError(f"masks are a dict such as {{r'\\d+s': 'Ns'}}, not {masks!r}")
    for pattern, replacement in pairs:
        _check(pattern, replacement)
    return tuple(pairs)


def _check(pattern: Pattern, replacement: str) -> None:
    source = getattr(pattern, "pattern", pattern)
    if not (source and isinstance(source, str) and isinstance(replacement, str)):
        raise OptionError(f"a mask is a pattern and a text, not {pattern!r} and {replacement!r}")
    try:
        compiled = re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise OptionError(f"the mask {source!r} is not a regular expression: {error}") from None
    try:
        compiled.sub(_template(replacement), "")
    except (re.error, IndexError) as error:
        raise OptionError(f"the mask's text {replacement!r} names no group: {error}") from None


def _template(replacement: str) -> str:
    return _PLAIN_BACKSLASH.sub(r"\\\\", replacement)


def _masked_line(masks: Masks, row: Row, cursor_x: int) -> tuple[Row, int]:
    """A line as one long row, and the column to which `cursor_x` has moved."""
    width, edge = len(row), row[-1]
    for pattern, replacement in masks:
        text = "".join([cell.char for cell in row]).rstrip(" ")
        if not (matches := [match for match in re.finditer(pattern, text) if match[0]]):
            continue
        columns = [x for x, cell in enumerate(row) for _ in cell.char] + [len(row)]
        limit = len(row)
        for match in reversed(matches):  # from the right, so that the columns before stay true
            if (start := columns[match.start()]) == limit:  # the same grapheme again
                continue
            # A match that ends inside a grapheme takes all of it.
            end = next(x for x in columns[match.end() :] if x > columns[match.end() - 1])
            end, limit = min(end, limit), start
            new = cells(match.expand(_template(replacement)), row[start].style)
            row = row[:start] + new + row[end:]
            if cursor_x > start:
                cursor_x = start + len(new) + max(cursor_x - end, 0)
    return fitted(row, width, edge if edge.char == " " else BLANK), cursor_x
