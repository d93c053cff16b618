"""Frames from timed changes to single cells, for the dissolve and the fade."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..frames.canvas import Canvas
from ..frames.changes import changed_cells
from ..frames.frame import TICK_MS, Frame
from ..frames.style import Cell


def inked_cells(picture: Frame, behind: Frame) -> list[tuple[int, int, Cell]]:
    """What `picture` shows in front of `behind`, as (x, y, cell)."""
    return [
        (x, y, picture.rows[y][x])
        for y, columns in changed_cells(behind.rows, picture.rows)
        for x in columns
    ]


def play_changes(
    start: Frame, changes: Iterable[tuple[int, int, int, Cell]], ticks: int
) -> Iterator[Frame]:
    """`ticks` frames from `start` on, with each (tick, x, y, cell) applied at its tick."""
    timetable = defaultdict(list)
    for tick, x, y, cell in changes:
        timetable[tick].append((x, y, cell))
    canvas = Canvas.over(start)
    for tick in range(ticks):
        for x, y, cell in timetable[tick]:
            canvas.write(x, y, *cell)
        yield canvas.frame(TICK_MS, None if tick else start.marker)
