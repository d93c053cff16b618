"""What is left of the board fades out, from the top down, to a blank screen."""

from collections.abc import Iterator
from dataclasses import replace

from ..frames.canvas import Canvas
from ..frames.frame import TICK_MS, Frame
from ..frames.style import BLANK, Cell, Style
from .timed_changes import inked_cells, play_changes

FADE_MS = 800

_BLANK_MS = 150
_TICKS_A_STEP = 2
_STEPS = (Style("bright_black"), Style("bright_black", dim=True))


def fade(last: Frame, duration_ms: int = FADE_MS) -> Iterator[Frame]:
    blank = Canvas(last.size).frame(_BLANK_MS)
    left = inked_cells(last, blank)
    ticks = (duration_ms - _BLANK_MS) // TICK_MS
    last_start = ticks - _TICKS_A_STEP * len(_STEPS)
    top, bottom = (left[0][1], left[-1][1]) if left else (0, 0)

    changes = []
    for x, y, cell in left:
        if cell.char:  # the second half of a wide grapheme goes with the first
            start = (y - top) * last_start // max(bottom - top, 1)
            for step, fainter in enumerate([*(Cell(cell.char, style) for style in _STEPS), BLANK]):
                changes.append((start + step * _TICKS_A_STEP, x, y, fainter))
    yield from play_changes(replace(last, marker="fade"), changes, ticks)
    yield blank
