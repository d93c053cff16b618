"""The marks spring out of their cells, and bounce down over the crossings of the frame.

Time is counted in steps of `STEP_MS`, which is shorter than the show's tick, for a smooth spin.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ....frames.canvas import Canvas
from ....frames.frame import Frame
from ....game.rules import marks_on, winning_cells
from ....scene.layout import BoardLayout
from ...fade import fade
from .flights import STEP_MS, Throw
from .pegboard import FADE_STEPS, Pegboard
from .spinning_marks import spinning

_FIRST_THROW, _LAST_THROW, _PAUSE_BEFORE_WINNERS = 11, 57, 9
# The fade begins between these, so that the whole takes 3 to 5 seconds.
_EARLIEST_FADE, _LATEST_FADE = 75, 136
_BLANK_MS = 120
_SPINS = {Mark.CROSS: 3.6, Mark.NAUGHT: 0.9}
# The others hop and soon leave, which clears the board for the high leap of the winners.
_HOP_HEIGHT, _HOP_STEPS = 0.7, 68
_LEAP_HEIGHT, _LEAP_STEPS = 3, 90


def tumble(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    if not layout.has_board:
        yield replace(board, duration_ms=_EARLIEST_FADE * STEP_MS)
        yield from fade(board)
        return
    yield replace(board, duration_ms=STEP_MS)
    pegboard = Pegboard(state, layout, board, _throws(state, layout, rng, ascii), rng, ascii)
    step = 1
    while step < _EARLIEST_FADE or not pegboard.is_empty(step):
        yield replace(pegboard.picture(step), duration_ms=STEP_MS)
        step += 1
    for faded in range(FADE_STEPS):
        frame = pegboard.picture(step + faded, faded)
        yield replace(frame, duration_ms=STEP_MS, marker=None if faded else "fade")
    yield Canvas(layout.size).frame(_BLANK_MS)


def _throws(state: GameState, layout: BoardLayout, rng: Random, ascii: bool) -> list[Throw]:
    """The winning line goes last, from one end to the other. After a draw the lowest row does."""
    marks, won = marks_on(state), winning_cells(state)
    last = sorted(won or [cell for cell in marks if cell >= 6], reverse=rng.random() < 0.5)
    others = sorted(sorted(marks.keys() - last), key=lambda _: rng.random())
    span = _LAST_THROW - _FIRST_THROW - _PAUSE_BEFORE_WINNERS
    throws = []
    for turn, cell in enumerate([*others, *last]):
        start = _FIRST_THROW + span * turn // (len(marks) - 1)
        height, steps = _HOP_HEIGHT, _HOP_STEPS
        if cell in last:
            start, height, steps = start + _PAUSE_BEFORE_WINNERS, _LEAP_HEIGHT, _LEAP_STEPS
        phases = spinning(marks[cell], layout.cell_size, ascii)
        in_the_air = range(start, min(start + steps, _LATEST_FADE))
        throws.append(Throw(cell, phases, _SPINS[marks[cell]], height, in_the_air))
    return throws
