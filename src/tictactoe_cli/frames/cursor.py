"""The cursor in frames.

A frame's rows show it as a reversed cell, which is all that goldens and terminals get.
`Frame.cursor` says which cell that is, so that it can be hidden, or drawn in another shape.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from .frame import Cursor, Frame
from .style import Cell, Row

BLINK_MS = 600
_MAX_LATER_SHAPES = 100
# No cell holds a control character, so one can stand for the shape.
_SUFFIXES = {"underline": "\x01", "bar": "\x02"}
_SHAPES = {suffix: shape for shape, suffix in _SUFFIXES.items()}


def reversed_at(rows: tuple[Row, ...], x: int, y: int) -> tuple[Row, ...]:
    """`rows` with the grapheme that starts at this cell reversed, or no longer reversed."""
    row = rows[y]
    end = x + (2 if x + 1 < len(row) and not row[x + 1].char else 1)
    style = row[x].style._replace(reverse=not row[x].style.reverse)
    return _with_cells(rows, x, y, tuple([Cell(cell.char, style) for cell in row[x:end]]))


def without_cursor(frame: Frame) -> Frame:
    if not (cursor := frame.cursor):
        return frame
    return replace(frame, rows=reversed_at(frame.rows, cursor.x, cursor.y), cursor=None)


def blinking(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames` with the cursor on and off by turns. It is on whenever it moves, and at a marker."""
    cursor, resting_ms = None, 0
    for frame in split_by_cursor_shape(frames):
        if frame.cursor != cursor or frame.marker is not None:
            cursor, resting_ms = frame.cursor, 0
        if not (cursor and frame.duration_ms):
            yield frame
            continue
        phases = frame, without_cursor(frame)
        marker, end_ms = frame.marker, resting_ms + frame.duration_ms
        while resting_ms < end_ms:
            blinks = resting_ms // BLINK_MS
            until_ms = min((blinks + 1) * BLINK_MS, end_ms)
            yield replace(phases[blinks % 2], duration_ms=until_ms - resting_ms, marker=marker)
            marker, resting_ms = None, until_ms


def split_by_cursor_shape(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames`, cut wherever the cursor changes its shape, so that none has `later_shapes`."""
    for frame in frames:
        if not (frame.cursor and frame.cursor.later_shapes):
            yield frame
            continue
        x, y, first, later = frame.cursor
        changes = [(0, first), *(change for change in later if change[0] < frame.duration_ms)]
        marker = frame.marker
        for (start, shape), (end, _) in pairwise([*changes, (frame.duration_ms, "")]):
            yield replace(frame, duration_ms=end - start, marker=marker, cursor=Cursor(x, y, shape))
            marker = None


def cursor_after(cursor: Cursor | None, elapsed_ms: int) -> Cursor | None:
    """`cursor` for what is left of its frame after `elapsed_ms`."""
    if not cursor:
        return None
    past = [shape for ms, shape in cursor.later_shapes if ms <= elapsed_ms]
    later = tuple((ms - elapsed_ms, shape) for ms, shape in cursor.later_shapes[len(past) :])
    return cursor._replace(shape=past[-1] if past else cursor.shape, later_shapes=later)


def joined_cursor(first: Cursor | None, second: Cursor | None, after_ms: int) -> Cursor | None:
    """One cursor for a picture that has `first`, and after a while `second`."""
    if not (first and second):
        return first
    changes = [*first.later_shapes[-_MAX_LATER_SHAPES:]]
    for ms, shape in [(0, second.shape), *second.later_shapes]:
        if shape != (changes[-1][1] if changes else first.shape):
            changes.append((after_ms + ms, shape))
    return first._replace(later_shapes=tuple(changes))


def with_shaped_cursor(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames` for a painter: a bar or an underline is part of its cell's `char`.

    So whatever compares or caches cells follows the cursor too. `split_cursor` reads it back.
    """
    for frame in split_by_cursor_shape(frames):
        if frame.cursor and frame.cursor.shape in _SUFFIXES:
            x, y, shape, _ = frame.cursor
            rows = reversed_at(frame.rows, x, y)
            char, style = rows[y][x]
            rows = _with_cells(rows, x, y, (Cell(char + _SUFFIXES[shape], style),))
            yield replace(frame, rows=rows, cursor=None)
        else:
            yield frame


def split_cursor(char: str) -> tuple[str, str | None]:
    """The grapheme in a cell from `with_shaped_cursor`, and "bar", "underline" or None."""
    shape = _SHAPES.get(char[-1:])
    return (char[:-1] if shape else char), shape


def _with_cells(rows: tuple[Row, ...], x: int, y: int, cells: Row) -> tuple[Row, ...]:
    return (*rows[:y], rows[y][:x] + cells + rows[y][x + len(cells) :], *rows[y + 1 :])
