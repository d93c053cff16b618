"""What follows the last move: the highlight of a win, the ending, and the banner."""

from collections.abc import Iterator
from dataclasses import replace

from ..frames.frame import Frame
from ..game.game import Game
from ..game.rules import CELL_NAMES, winning_cells
from ..scene.stage import Stage
from .banner import HOLD_MS, banner
from .endings.contract import Extras, run_ending
from .endings.registry import chosen_ending
from .highlight import highlight
from .options import ShowOptions


def finale(game: Game, stage: Stage, options: ShowOptions) -> Iterator[Frame]:
    yield from highlight_and_ending(game, stage, options)
    if has_banner(game, options):
        yield from banner(game, stage, calm=options.calm)


def highlight_and_ending(game: Game, stage: Stage, options: ShowOptions) -> Iterator[Frame]:
    """The highlight and the ending, for a game that was played out."""
    if game.result == "unfinished" or game.forfeit:
        return
    state = game.states[-1]
    board = stage.board(state, lit=winning_cells(state)).frame()
    if state.winner:
        yield from highlight(state, stage, blink=not options.calm)
    if ending := chosen_ending(game, options):
        last_move = CELL_NAMES.index(game.moves[-1]) if game.moves else None
        extras = Extras(board, last_move, options.ascii, options.calm)
        yield from run_ending(ending, state, stage.layout, game.seed or 0, extras)
    else:
        yield replace(board, duration_ms=HOLD_MS)


def has_banner(game: Game, options: ShowOptions) -> bool:
    return game.result != "unfinished" and chosen_ending(game, options) is not None
