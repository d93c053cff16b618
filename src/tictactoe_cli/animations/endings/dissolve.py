"""The marks thin out, cell by cell, and what is left fades."""

from collections.abc import Iterator
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import Cell
from ...game.rules import winning_cells
from ...scene.board import bare_board, draw_board
from ...scene.layout import BoardLayout
from ..fade import fade, inked_cells, step_to_blank

_TICKS = 30
_TICKS_A_STEP = 3
_STEPS = (("▓", False), ("▒", False), ("░", False), ("░", True))


def dissolve(state: GameState, layout: BoardLayout, rng: Random, board: Frame) -> Iterator[Frame]:
    lit = winning_cells(state)
    marks = inked_cells(draw_board(state, layout, lit=lit).frame(), bare_board(layout))
    last_start = _TICKS - 1 - _TICKS_A_STEP * len(_STEPS)
    fading = []
    for x, y, (_, style) in marks:
        # Mostly chance, with a breeze from the left.
        start = round((0.65 * rng.random() + 0.35 * x / layout.size[0]) * last_start)
        steps = [Cell(shade, style._replace(bold=False, dim=dim)) for shade, dim in _STEPS]
        fading.append((x, y, start, steps))
    for frame in step_to_blank(board, fading, _TICKS, _TICKS_A_STEP):
        yield frame
    yield from fade(frame)
