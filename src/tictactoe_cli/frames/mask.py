"""Replaces text that varies from run to run, or that should not be published."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from ..errors import OptionError
from .cursor import reversed_at, without_cursor
from .footage import Footage
from .frame import Frame, checked_stream
from .style import BLANK, Row
from .text import cells, fitted
from .timing import distinct

Pattern = str | re.Pattern[str]
Masks = tuple[tuple[Pattern, str], ...]

_ROWS_CACHED = 1024
# `re.sub` would make a tab of the one in C:\tmp.
_PLAIN_BACKSLASH = re.compile(r"\\(?![1-9](?!\d)|g<)")


def mask(frames: Iterable[Frame], masks: Mapping[Pattern, str] | Masks) -> Iterator[Frame]:
    r"""`frames`, with each match of a pattern on a row replaced, in the style of its first cell.

    Patterns apply in order. A replacement is plain text, but for `\1` or `\g<name>`, a group. The
    rest of the row moves up, so a match's length leaves no trace. Frames that become equal merge.
    """
    masked_row = lru_cache(_ROWS_CACHED)(partial(_masked_row, checked_masks(masks)))

    def masked(frame: Frame) -> Frame:
        rows, cursor = without_cursor(frame).rows, frame.cursor
        result = tuple([masked_row(row)[0] for row in rows])
        if cursor:
            _, x = masked_row(rows[cursor.y], cursor.x)
            result, cursor = reversed_at(result, x, cursor.y), cursor._replace(x=x)
        return replace(frame, rows=result, cursor=cursor)

    return Footage.like(frames, distinct(map(masked, checked_stream(frames)), keep_markers=True))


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


def _masked_row(masks: Masks, row: Row, cursor_x: int = 0) -> tuple[Row, int]:
    """The row, and the column to which `cursor_x` has moved."""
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
    row = fitted(row, width, edge if edge.char == " " else BLANK)
    cursor_x = min(cursor_x, width - 1)
    return row, cursor_x if row[cursor_x].char else cursor_x - 1
