"""Cells that grow fainter step by step until they are blank: the fade, and the dissolve's marks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..frames.canvas import Canvas
from ..frames.changes import changed_cells
from ..frames.frame import TICK_MS, Frame
from ..frames.style import BLANK, Cell, Style

FADE_MS = 800

_BLANK_MS = 150
_TICKS_A_STEP = 2
FADING_STYLES = (Style("bright_black"), Style("bright_black", dim=True))


def fade(last: Frame, duration_ms: int = FADE_MS) -> Iterator[Frame]:
    """What is left of the board fades out, from the top down, to a blank screen."""
    blank = Canvas(last.size).frame(_BLANK_MS)
    left = inked_cells(last, blank)
    ticks = (duration_ms - _BLANK_MS) // TICK_MS
    last_start = ticks - _TICKS_A_STEP * len(FADING_STYLES)
    top, bottom = (left[0][1], left[-1][1]) if left else (0, 0)
    fading = [
        (
            x,
            y,
            (y - top) * last_start // max(bottom - top, 1),
            [Cell(char, s) for s in FADING_STYLES],
        )
        for x, y, (char, _) in left
        if char  # the second half of a wide grapheme goes with the first
    ]
    yield from step_to_blank(replace(last, marker="fade"), fading, ticks, _TICKS_A_STEP)
    yield blank


def inked_cells(picture: Frame, behind: Frame) -> list[tuple[int, int, Cell]]:
    """What `picture` shows in front of `behind`, as (x, y, cell)."""
    changed = changed_cells(behind.rows, picture.rows)
    return [(x, y, picture.rows[y][x]) for y, columns in changed for x in columns]


def step_to_blank(
    start: Frame, fading: Iterable[tuple[int, int, int, list[Cell]]], ticks: int, pace: int
) -> Iterator[Frame]:
    """`ticks` frames from `start` on.

    Each of `fading` is (x, y, first tick, what that cell turns into), with `pace` ticks to a step.
    """
    timetable = defaultdict(list)
    for x, y, first_tick, steps in fading:
        for step, cell in enumerate([*steps, BLANK]):
            timetable[first_tick + step * pace].append((x, y, cell))
    canvas = Canvas.over(start)
    for tick in range(ticks):
        for x, y, cell in timetable[tick]:
            canvas.write(x, y, *cell)
        yield canvas.frame(TICK_MS, None if tick else start.marker)
