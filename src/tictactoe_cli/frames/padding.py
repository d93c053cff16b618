"""Brings frames of a terminal that was resized to one size."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from .frame import Frame, Size
from .style import BLANK, Row


def padded(frames: Iterable[Frame]) -> list[Frame]:
    """`frames`, each filled with blanks on the right and below up to the largest size."""
    frames = list(frames)
    if len(sizes := {frame.size for frame in frames}) < 2:
        return frames
    columns, rows = map(max, *sizes)
    pad = padder((columns, rows))
    return [replace(frame, rows=pad(frame.rows)) for frame in frames]


def padder(size: Size) -> Callable[[tuple[Row, ...]], tuple[Row, ...]]:
    """A function that fills rows up to at least `size`. Rows that were shared stay shared."""
    columns, height = size

    @lru_cache(maxsize=4 * height)
    def pad_row(row: Row, width: int) -> Row:
        return row + (BLANK,) * (width - len(row))

    def pad(rows: tuple[Row, ...]) -> tuple[Row, ...]:
        if len(rows[0]) >= columns and len(rows) >= height:
            return rows
        width = max(columns, len(rows[0]))
        return tuple([pad_row(row, width) for row in rows + ((),) * (height - len(rows))])

    return pad
