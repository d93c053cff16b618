"""What follows the last move: the highlight of a win, the ending, and the banner."""

from collections.abc import Iterator

from ..frames.frame import Frame
from ..game.game import Game
from ..game.rules import CELL_NAMES
from ..scene import move_captions
from ..scene.stage import Stage
from .banner import HOLD_MS, banner
from .endings.registry import chosen_ending
from .options import ShowOptions

# Three flashes in all, and never three within one second.
_BLINKS = 2
_LIT_MS, _UNLIT_MS, _LAST_LIT_MS = 300, 200, 600


def finale(stage: Stage, options: ShowOptions) -> Iterator[Frame]:
    game, frames = stage.game, highlight_and_ending(stage, options)
    caption = dict(game.captions).get(len(game.moves))
    if has_banner(game, options):
        yield from frames
        yield from banner(stage, calm=options.calm)
    elif caption and stage.caption_row > stage.layout.status_row:
        # The show stops at the board, so what was last said stays, unless it would hide the result.
        page = move_captions.pages(caption, stage)[-1]
        yield from (move_captions.with_page(frame, page, stage) for frame in frames)
    else:
        yield from frames


def highlight_and_ending(stage: Stage, options: ShowOptions) -> Iterator[Frame]:
    """Nothing, unless the game was played out."""
    game, state = stage.game, stage.game.states[-1]
    if game.result == "unfinished" or game.forfeit:
        return
    lit = stage.board(state, lit=True)
    if state.winner and options.calm:
        yield lit.frame(_BLINKS * (_LIT_MS + _UNLIT_MS) + _LAST_LIT_MS, "highlight")
    elif state.winner:
        unlit = stage.board(state).frame(_UNLIT_MS)
        for blink in range(_BLINKS):
            yield from (lit.frame(_LIT_MS, None if blink else "highlight"), unlit)
        yield lit.frame(_LAST_LIT_MS)
    if ending := chosen_ending(game, options):
        last_move = CELL_NAMES.index(game.moves[-1]) if game.moves else None
        extras = {"last_move": last_move, "ascii": options.ascii, "calm": options.calm}
        yield from ending.frames(state, stage.layout, game.seed or 0, board=lit.frame(), **extras)
    else:
        yield lit.frame(HOLD_MS)


def has_banner(game: Game, options: ShowOptions) -> bool:
    return game.result != "unfinished" and chosen_ending(game, options) is not None
