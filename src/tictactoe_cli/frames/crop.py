"""Trims the margins of an animation."""

from collections.abc import Iterable
from dataclasses import replace

from .cursor import without_cursor
from .frame import Frame
from .style import Cell


def cropped(frames: Iterable[Frame]) -> list[Frame]:
    """`frames` without the outer rows and columns that are blank in all of them."""
    frames = list(frames)
    # Frames share their unchanged rows, so each is looked at once, and they stay shared.
    rows = {id(row): row for frame in frames for row in frame.rows}
    inked = {
        key: [x for x, cell in enumerate(row) if _is_visible(cell)] for key, row in rows.items()
    }
    xs = {x for columns in inked.values() for x in columns} or {0}
    ys = {y for frame in frames for y, row in enumerate(frame.rows) if inked[id(row)]} or {0}
    across, down = slice(min(xs), max(xs) + 1), slice(min(ys), max(ys) + 1)
    cut = {key: row[across] for key, row in rows.items()}
    return [
        replace(frame, rows=tuple([cut[id(row)] for row in frame.rows[down]]), cursor=None)
        for frame in frames
    ]


def is_blank(frame: Frame) -> bool:
    """Whether it shows nothing but one background, and perhaps the cursor."""
    rows = without_cursor(frame).rows
    first = rows[0][0]
    return first.char == " " and all(row.count(first) == len(row) for row in rows)


def _is_visible(cell: Cell) -> bool:
    char, style = cell
    return char != " " or bool(style.bg or style.reverse or style.underline or style.strike)
