"""A win on a terminal without colours, where green marks look like any others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..frames.frame import Frame
from ..frames.style import Cell, Row
from ..scene.board import FRAME_STYLE
from ..scene.marks import WINNING_STYLE

_STILL_SECTIONS = ("highlight", "banner")
_REVERSED = WINNING_STYLE._replace(reverse=True)


def with_win_reversed(frames: Iterable[Frame]) -> Iterator[Frame]:
    """The frames of a show, with the lit cells in reverse video while the board stands still."""
    section = None
    for frame in frames:
        section = frame.marker or section
        yield win_reversed(frame) if section in _STILL_SECTIONS else frame


def win_reversed(frame: Frame) -> Frame:
    return replace(frame, rows=tuple(map(_reversed_row, frame.rows)))


def _reversed_row(row: Row) -> Row:
    """From wall to wall of each lit cell: reversing a mark's own blocks would only garble it."""
    cells: list[Cell] = []
    for _, group in groupby(row, lambda cell: cell.style == FRAME_STYLE):
        run = list(group)
        is_lit = any(cell.style == WINNING_STYLE for cell in run)
        cells += [Cell(cell.char, _REVERSED) for cell in run] if is_lit else run
    return tuple(cells)
