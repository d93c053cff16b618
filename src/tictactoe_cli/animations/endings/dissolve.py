"""The marks thin out, cell by cell, and what is left fades."""

from collections.abc import Iterator
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import BLANK, Cell
from ...game.rules import winning_cells
from ...scene.board import bare_board, draw_board
from ...scene.layout import BoardLayout
from ..fade import fade
from ..timed_changes import inked_cells, play_changes

_TICKS = 30
_TICKS_A_STEP = 3
_STEPS = (("▓", False), ("▒", False), ("░", False), ("░", True))


def dissolve(state: GameState, layout: BoardLayout, rng: Random, board: Frame) -> Iterator[Frame]:
    lit = winning_cells(state)
    marks = inked_cells(draw_board(state, layout, lit=lit).frame(), bare_board(layout))
    last_start = _TICKS - 1 - _TICKS_A_STEP * len(_STEPS)
    columns = layout.size[0]

    changes = []
    for x, y, cell in marks:
        # Mostly chance, with a breeze from the left.
        start = round((0.65 * rng.random() + 0.35 * x / columns) * last_start)
        for step, thinner in enumerate([*(_thinned(cell, *step) for step in _STEPS), BLANK]):
            changes.append((start + step * _TICKS_A_STEP, x, y, thinner))
    for frame in play_changes(board, changes, _TICKS):
        yield frame
    yield from fade(frame)


def _thinned(cell: Cell, shade: str, dim: bool) -> Cell:
    return Cell(shade, cell.style._replace(bold=False, dim=dim))
