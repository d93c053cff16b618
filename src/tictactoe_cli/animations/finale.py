"""What follows the last move: the highlight of a win, the ending, and the banner."""

from collections.abc import Iterator
from dataclasses import replace

from ..frames.frame import Frame
from ..game.game import Game
from ..game.rules import CELL_NAMES, winning_cells
from ..scene.stage import Stage
from .banner import HOLD_MS, banner
from .endings.contract import Extras, perform
from .endings.registry import chosen_ending
from .highlight import highlight
from .options import ShowOptions


def finale(game: Game, stage: Stage, staging: ShowOptions) -> Iterator[Frame]:
    yield from send_off(game, stage, staging)
    if has_banner(game, staging):
        yield from banner(game, stage, calm=staging.calm)


def send_off(game: Game, stage: Stage, staging: ShowOptions) -> Iterator[Frame]:
    """The highlight and the ending, for a game that was played out."""
    if game.result == "unfinished" or game.forfeit:
        return
    state = game.states[-1]
    board = stage.board(state, lit=winning_cells(state)).frame()
    if state.winner:
        yield from highlight(state, stage, blink=not staging.calm)
    if ending := chosen_ending(game, staging):
        last_move = CELL_NAMES.index(game.moves[-1]) if game.moves else None
        extras = Extras(board, last_move, staging.ascii, staging.calm)
        yield from perform(ending, state, stage.layout, game.seed or 0, extras)
    else:
        yield replace(board, duration_ms=HOLD_MS)


def has_banner(game: Game, staging: ShowOptions) -> bool:
    return game.result != "unfinished" and chosen_ending(game, staging) is not None
