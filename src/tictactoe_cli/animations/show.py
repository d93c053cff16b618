"""The running order: from a game to the frames of its show."""

from collections.abc import Callable, Collection, Iterable, Iterator

from ..frames.frame import Frame, Size
from ..frames.timing import distinct
from ..game.game import Game
from ..game.rules import CELL_NAMES
from ..records.options import ReadOptions
from ..records.reading import as_game
from ..scene import story
from ..scene.ascii import in_ascii
from ..scene.board import draw_board
from ..scene.layout import BoardLayout
from ..scene.stage import Stage
from .banner import HOLD_MS
from .endings.registry import check_ending
from .finale import finale
from .options import ShowOptions
from .placing import place, rest_ms

_START_MS = 700
_READING_MS = 2200  # for a remark, or the reason for a forfeit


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
    ending: str | Callable[..., Iterable[Frame]] | None = None,
    annotate: bool = False,
    overlay: Collection[str] = (),
) -> Iterator[Frame]:
    """The frames of a game's show, made as they are asked for.

    `moves` is the text of a record, a list of cells, or a game from `read_games`. `seed`, `first`
    and the names override the record's, and without any the seed is 0. Bad moves and options
    raise here, not at the first frame.
    """
    arguments = locals()
    game = as_game(moves, ReadOptions(first=first, seed=seed, x_name=x_name, o_name=o_name))
    return show_game(game, ShowOptions.among(arguments))


def show_game(game: Game, staging: ShowOptions) -> Iterator[Frame]:
    """`show`, for a game that is already read."""
    return (frame for part in parts(game, staging) for frame in part)


def parts(game: Game, staging: ShowOptions) -> list[Iterator[Frame]]:
    """The show in parts: the empty board, one for each move, and the finale, which may be empty.

    Each part but the finale ends with the board at rest. None costs anything until it is played.
    """
    check_ending(staging)
    layout = BoardLayout.for_screen(*staging.size)
    stage = Stage(layout, staging.lang, staging.ascii, game.x_name, game.o_name)
    remarks = story.remarks(game, staging.lang) if staging.annotate else {}
    turns = (_turn(game, n, stage, remarks.get(n, "")) for n in range(len(game.moves) + 1))
    every = [*turns, finale(game, stage, staging)]
    return [
        distinct(in_ascii(part) if staging.ascii else part, keep_markers=True) for part in every
    ]


def _turn(game: Game, number: int, stage: Stage, remark: str) -> Iterator[Frame]:
    """Move `number` and the rest after it. Turn 0 is the empty board."""
    states = game.states
    if number:
        yield from place(states[number - 1], CELL_NAMES.index(game.moves[number - 1]), stage)
    duration_ms = _READING_MS if remark else rest_ms(stage) if number else _START_MS
    if number < len(game.moves):
        yield stage.board(states[number], note=remark).frame(
            duration_ms, None if number else "start"
        )
        return

    reason = story.reason(game, stage.lang)
    if remark and reason:
        yield stage.board(states[-1], note=remark).frame(duration_ms)
    if game.forfeit:
        canvas = draw_board(states[-1], stage.layout)
        stage.caption(canvas, "", reason)
        yield canvas.frame(_READING_MS, "board")
    else:
        duration_ms = HOLD_MS if game.result == "unfinished" else duration_ms
        yield stage.board(states[-1], note=reason or remark).frame(duration_ms, "board")
