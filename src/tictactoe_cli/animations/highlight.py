"""The winning cells turn green, and blink."""

from collections.abc import Iterator

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.frame import Frame
from ..game.rules import winning_cells
from ..scene.stage import Stage

# Three flashes in all, and never three within one second.
_BLINKS = 2
_LIT_MS = 300
_UNLIT_MS = 200
_LAST_MS = 600


def highlight(state: GameState, stage: Stage, *, blink: bool = True) -> Iterator[Frame]:
    lit = stage.board(state, lit=winning_cells(state))
    unlit = stage.board(state)
    if not blink:
        yield lit.frame(_BLINKS * (_LIT_MS + _UNLIT_MS) + _LAST_MS, "highlight")
        return
    for count in range(_BLINKS):
        yield lit.frame(_LIT_MS, None if count else "highlight")
        yield unlit.frame(_UNLIT_MS)
    yield lit.frame(_LAST_MS)
