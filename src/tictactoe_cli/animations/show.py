"""The running order: from a game to the frames of its show."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from ..frames.footage import Footage
from ..frames.ascii import in_ascii
from ..frames.frame import Frame, Size
from ..frames.moment import POSTER_MARKER
from ..frames.timing import distinct
from ..game.game import Game
from ..picture.look import Look
from ..records.options import ReadOptions
from ..records.reading import as_game
from ..scene import story
from ..scene.captions import with_room
from ..scene.layout import BoardLayout
from ..scene.stage import Stage
from .banner import HOLD_MS
from .endings.contract import EndingFunction
from .endings.registry import check_ending
from .finale import finale
from .options import ShowOptions
from .turn import turn


def show(
    moves: str | Iterable[str] | Game,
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
) -> Iterator[Frame]:
    """The frames of a game's show, made as they are asked for.

    `moves` is the text of a record, a list of cells, or a game from `read_games`. `seed`, `first`
    and the names override the record's, and without any the seed is 0. Bad moves and options
    raise here, not at the first frame.
    """
    game = as_game(moves, ReadOptions(first=first, seed=seed, x_name=x_name, o_name=o_name))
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
    return show_game(game, options)


def show_game(game: Game, staging: ShowOptions) -> Footage:
    """`show`, for a game that is already read."""
    title, description = story.title(game, staging.lang), story.description(game, staging.lang)
    if staging.storyboard:
        from ..scene.storyboard import storyboard

        check_ending(staging)
        canvas = storyboard(game, _stage(game, staging), _remarks(game, staging))
        frames = _spelled(iter([canvas.frame(HOLD_MS, POSTER_MARKER)]), staging)
        return Footage(frames, Look(title=title, description=description, at=POSTER_MARKER))
    frames = chain.from_iterable(parts(game, staging))
    return Footage(frames, Look(title=title, description=description))


def parts(game: Game, staging: ShowOptions) -> list[Iterator[Frame]]:
    """The show in parts: the first board, one for each move, and the finale, which may be empty.

    Each part but the finale ends with the board at rest. None costs anything until it is played.
    """
    check_ending(staging)
    stage = _stage(game, staging)
    if game.captions:
        stage = with_room(stage, [caption for _, caption in game.captions])
    remarks = _remarks(game, staging)
    turns = (turn(game, n, stage, remarks.get(n, ())) for n in range(len(game.moves) + 1))
    every = [*turns, finale(game, stage, staging)]
    return [distinct(_spelled(part, staging), keep_markers=True) for part in every]


def _stage(game: Game, staging: ShowOptions) -> Stage:
    layout = BoardLayout.for_screen(*staging.size)
    names = game.x_name, game.o_name
    return Stage(layout, staging.lang, staging.ascii, *names, staging.overlay, game.moves)


def _remarks(game: Game, staging: ShowOptions) -> dict[int, list[str]]:
    return story.remarks(game, staging.lang) if staging.annotate else {}


def _spelled(frames: Iterator[Frame], staging: ShowOptions) -> Iterator[Frame]:
    return map(in_ascii, frames) if staging.ascii else frames
