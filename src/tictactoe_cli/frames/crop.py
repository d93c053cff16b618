"""Trims the margins of an animation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from .cursor import split_cursor, without_cursor
from .frame import Frame
from .replayable import replayable
from .style import Cell, Row


def cropped(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames` without the outer rows and columns that are blank in all of them."""
    frames = replayable(frames)
    xs: set[int] = set()
    ys: set[int] = set()
    for _, changed in _with_changed_rows(frames):
        for y, row in changed.items():
            if inked := [x for x, cell in enumerate(row) if _is_visible(cell)]:
                xs |= {inked[0], inked[-1]}
                ys.add(y)
    across, down = (slice(min(seen, default=0), max(seen, default=0) + 1) for seen in (xs, ys))
    cut: dict[int, Row] = {}  # unchanged rows stay shared between frames
    for frame, changed in _with_changed_rows(frames):
        cut |= {y: row[across] for y, row in changed.items()}
        yield replace(frame, rows=tuple(cut.values())[down], cursor=None)


def _with_changed_rows(frames: Iterable[Frame]) -> Iterator[tuple[Frame, dict[int, Row]]]:
    before: Sequence[Row] = ()
    for frame in frames:
        pairs = enumerate(zip_longest(before, frame.rows))
        yield frame, {y: new for y, (old, new) in pairs if old is not new and old != new}
        before = frame.rows


def is_blank(frame: Frame) -> bool:
    """Whether it shows nothing but one background, and perhaps the cursor."""
    if not frame.rows[0][0].char.startswith(" "):  # which settles most frames, at once
        return False
    rows = without_cursor(frame).rows
    blank = Cell(" ", rows[0][0].style)
    others = (cell for row in rows if row.count(blank) < len(row) for cell in row)
    return all((split_cursor(char)[0], style) == blank for char, style in others)


def _is_visible(cell: Cell) -> bool:
    char, style = cell
    has_line = style.underline or style.strike or style.overline
    return char != " " or bool(style.bg or style.reverse or has_line)
