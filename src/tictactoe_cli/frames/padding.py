"""Brings frames of a terminal that was resized to one size."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from .frame import Frame, Size
from .style import Row
from .text import fitted

_fitted = lru_cache(maxsize=1024)(fitted)  # so that rows which were shared stay shared


def padded(frames: Iterable[Frame]) -> list[Frame]:
    """`frames`, each filled with blanks on the right and below up to the largest size."""
    frames = list(frames)
    columns, rows = map(max, zip((1, 1), *(frame.size for frame in frames), strict=True))
    return [replace(frame, rows=padded_rows(frame.rows, (columns, rows))) for frame in frames]


def padded_rows(rows: tuple[Row, ...], min_size: Size) -> tuple[Row, ...]:
    columns, height = max(min_size[0], len(rows[0])), min_size[1]
    if len(rows[0]) == columns and len(rows) >= height:
        return rows
    return tuple([_fitted(row, columns) for row in rows + ((),) * (height - len(rows))])
