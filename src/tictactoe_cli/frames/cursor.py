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
_SUFFIXES = {"underline": "\x01", "bar": "\x02", "block": "\x03"}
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
        blinks = range(BLINK_MS - resting_ms % BLINK_MS, frame.duration_ms, BLINK_MS)
        for part in split_at(frame, blinks):
            yield without_cursor(part) if resting_ms // BLINK_MS % 2 else part
            resting_ms += part.duration_ms


def split_by_cursor_shape(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames`, cut wherever the cursor changes its shape, so that none has `later_shapes`."""
    for frame in frames:
        if frame.cursor and (later := frame.cursor.later_shapes):
            yield from split_at(frame, [ms for ms, _ in later if ms < frame.duration_ms])
        else:
            yield frame


def split_at(frame: Frame, times_ms: Iterable[int]) -> Iterator[Frame]:
    """`frame` in parts. The first has its marker and scrolled text, the last its exit status."""
    marker, scrolled, times = frame.marker, frame.scrolled_text, [0, *times_ms, frame.duration_ms]
    for number, (start, end) in enumerate(pairwise(times), 2):
        yield replace(
            frame,
            duration_ms=end - start,
            marker=marker,
            cursor=frame.cursor and _cursor_between(frame.cursor, start, end),
            scrolled_text=scrolled,
            exit_status=frame.exit_status if number == len(times) else None,
        )
        marker, scrolled = None, ()


def _cursor_between(cursor: Cursor, start_ms: int, end_ms: int) -> Cursor:
    past = [shape for ms, shape in cursor.later_shapes if ms <= start_ms]
    later = [(ms - start_ms, shape) for ms, shape in cursor.later_shapes if start_ms < ms < end_ms]
    return cursor._replace(shape=[cursor.shape, *past][-1], later_shapes=tuple(later))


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
        if frame.cursor and frame.cursor.shape != "block":
            x, y, shape, _ = frame.cursor
            rows = reversed_at(frame.rows, x, y)
            char, style = rows[y][x]
            rows = _with_cells(rows, x, y, (Cell(char + _SUFFIXES[shape], style),))
            yield replace(frame, rows=rows, cursor=None)
        else:
            yield frame


def with_marked_block(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Frames from `with_shaped_cursor`, in which a block cursor is part of its cell's `char` too.

    Its cell stays reversed. The mark lets a painter give it the theme's cursor colours.
    """
    for frame in frames:
        if frame.cursor:
            x, y = frame.cursor.x, frame.cursor.y
            char, style = frame.rows[y][x]
            marked = Cell(char + _SUFFIXES["block"], style)
            yield replace(frame, rows=_with_cells(frame.rows, x, y, (marked,)))
        else:
            yield frame


def split_cursor(char: str) -> tuple[str, str | None]:
    """The grapheme in a painter's cell, and its cursor: "bar", "underline", "block" or None."""
    shape = _SHAPES.get(char[-1:])
    return (char[:-1] if shape else char), shape


def _with_cells(rows: tuple[Row, ...], x: int, y: int, cells: Row) -> tuple[Row, ...]:
    return (*rows[:y], rows[y][:x] + cells + rows[y][x + len(cells) :], *rows[y + 1 :])
