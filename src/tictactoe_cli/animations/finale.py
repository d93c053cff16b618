"""What follows the last move: the highlight of a win, the ending, and the banner."""

from collections.abc import Iterator
from dataclasses import replace

from ..frames.canvas import Canvas
from ..frames.frame import Frame
from ..frames.text_writer import TextWriter
from ..game.game import Game
from ..game.rules import CELL_NAMES, winning_cells
from ..scene import captions
from ..scene.stage import Stage
from .banner import HOLD_MS, banner
from .endings.contract import Extras, run_ending
from .endings.registry import chosen_ending
from .highlight import highlight
from .options import ShowOptions


def finale(game: Game, stage: Stage, options: ShowOptions) -> Iterator[Frame]:
    frames = highlight_and_ending(game, stage, options)
    if has_banner(game, options):
        yield from frames
        yield from banner(game, stage, calm=options.calm)
    else:  # the show stops at the board, so what was last said of it stays
        caption = dict(game.captions).get(len(game.moves))
        yield from (_with_caption(frame, caption, stage) if caption else frame for frame in frames)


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


def _with_caption(frame: Frame, caption: str, stage: Stage) -> Frame:
    canvas = Canvas.over(frame)
    if stage.caption_row > stage.layout.status_row:  # the result matters more
        lines = map(captions.styled, captions.pages(caption, stage)[-1])
        TextWriter(canvas, stage.ascii).replace_rows(stage.caption_row, *lines)
    return canvas.frame(frame.duration_ms, frame.marker)
