"""From a game to its show: the animation of its moves, its ending and its result."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from ..base.user_functions import files_named
from ..errors import RecordError
from ..frames.ascii import in_ascii
from ..frames.frame import Frame, Size
from ..frames.moment import POSTER_MARKER
from ..game.game import Game
from ..picture.look import Look
from ..records.options import ReadOptions
from ..records.reading import as_game, read_game
from ..scene import game_text
from ..scene.layout import BoardLayout
from ..scene.move_captions import with_caption_room
from ..scene.stage import Stage
from ..timeline.animation import Animation
from ..timeline.timing import Timing, distinct
from .banner import HOLD_MS
from .endings.contract import EndingFunction
from .endings.registry import check_ending
from .finale import finale
from .options import ShowOptions
from .turn import turn

# One line without a comment or a caption, which ends in a suffix that is no row of a board.
_FILE_NAME = re.compile(r"[^\n#{]*\.(?![xo]+$)[a-z]{2,6}", re.IGNORECASE)


def show(
    moves: str | os.PathLike[str] | Iterable[str] | Game,
    seed: int | None = None,
    size: Size = (80, 30),
    *,
    lang: str = "en",
    first: str | None = None,
    x_name: str | None = None,
    o_name: str | None = None,
    ascii: bool = False,
    calm: bool = False,
    ending: str | EndingFunction | None = None,
    annotate: bool = False,
    overlay: Collection[str] = (),
    storyboard: bool = False,
) -> Animation:
    """The animation of a game, from the first board to the result. Frames are made on demand.

    `moves` is the text of a game record, the `Path` of a file with one game, a list of cells, or
    a game from `read_games`. `seed`, `first` and the names replace those of the record. If neither
    gives a seed, it is 0. Bad moves and options raise an error here, not at the first frame.
    """
    game = _game_of(moves, ReadOptions(first=first, seed=seed, x_name=x_name, o_name=o_name))
    options = ShowOptions(
        size=size,
        lang=lang,
        ascii=ascii,
        calm=calm,
        ending=ending,
        annotate=annotate,
        overlay=overlay,
        storyboard=storyboard,
    )
    animation = show_game(game, options)
    animation.inputs = [Path(moves)] if isinstance(moves, os.PathLike) else []
    animation.inputs += files_named(ending)
    return animation


def _game_of(moves: str | os.PathLike[str] | Iterable[str] | Game, options: ReadOptions) -> Game:
    """A string is never opened, for it may come from anybody."""
    if isinstance(moves, os.PathLike):
        return read_game(moves, options)
    if isinstance(moves, str) and _FILE_NAME.fullmatch(moves):
        raise RecordError(
            f"{moves!r} looks like a file name, but show reads a string as the moves themselves; "
            f"to read the file, use show(Path({moves!r}))"
        )
    return as_game(moves, options)


def show_game(game: Game, options: ShowOptions) -> Animation:
    """`show`, for a game that is already read."""
    title = game_text.title(game, options.lang)
    look = Look(title=title, description=game_text.description(game, options.lang))
    if options.storyboard:
        from ..scene.storyboard import storyboard

        check_ending(options)
        canvas = storyboard(stage_for(game, options), _remarks(game, options))
        frames = _ascii_if_asked(iter([canvas.frame(HOLD_MS, POSTER_MARKER)]), options)
        return Animation(frames, look, Timing(is_still=True))
    return Animation(chain.from_iterable(parts(game, options)), look)


def parts(game: Game, options: ShowOptions) -> list[Iterator[Frame]]:
    """The show in parts: the first board, one for each move, and the finale, which may be empty.

    Each part but the finale ends with the board at rest. None costs anything until it is played.
    """
    check_ending(options)
    stage = stage_for(game, options)
    if game.captions:
        stage = with_caption_room(stage)
    remarks = _remarks(game, options)
    turns = (turn(stage, n, remarks.get(n, ())) for n in range(len(game.moves) + 1))
    every = [*turns, finale(stage, options)]
    return [distinct(_ascii_if_asked(part, options), keep_markers=True) for part in every]


def stage_for(game: Game, options: ShowOptions) -> Stage:
    layout = BoardLayout.for_screen(*options.size)
    return Stage(layout, game, options.lang, options.ascii, options.overlay)


def _remarks(game: Game, options: ShowOptions) -> dict[int, list[str]]:
    return game_text.remarks(game, options.lang) if options.annotate else {}


def _ascii_if_asked(frames: Iterator[Frame], options: ShowOptions) -> Iterator[Frame]:
    return map(in_ascii, frames) if options.ascii else frames
