"""`render_batch`."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..animations.endings.contract import EndingFunction
from ..animations.options import SHOW_KEYWORDS, ShowOptions
from ..errors import OptionError, RecordError, TttError, check_keywords
from ..frames.frame import Size
from ..game.game import Game
from ..records.options import ReadOptions
from ..records.reading import as_game
from ..sinks.options import EXPORT_KEYWORDS, StrPath, export_options
from .executors import InlineExecutor, Workers
from .runner import Batch


class BatchResult(NamedTuple):
    rendered: int
    up_to_date: int
    errors: list[TttError]
    """One for each game that could not be rendered."""


def render_batch(
    games: Iterable[Game | str | Iterable[str]],
    out_dir: StrPath,
    formats: str | Iterable[str] = "gif",
    *,
    executor: Executor | None = None,
    in_flight: int = 32,
    size: Size = (80, 30),
    lang: str = "en",
    ascii: bool = False,
    calm: bool = False,
    ending: str | EndingFunction | None = None,
    annotate: bool = False,
    **keywords: Any,
) -> BatchResult:
    """Render `games` into `out_dir`, with a gallery in its `index.html`.

    A game is anything that `show` takes. Files that are up to date are left alone. The work runs
    on `executor`, at most `in_flight` games at a time, or else in this process. The other
    keywords are those of `show` and `export`.
    """
    check_keywords(keywords, [*SHOW_KEYWORDS, *EXPORT_KEYWORDS])
    if isinstance(games, str | Path | Game):
        raise OptionError("a batch takes many games, such as read_games(path) gives")
    if not isinstance(in_flight, int) or in_flight < 1:
        raise OptionError(f"in_flight is 1 or more, not {in_flight!r}", option="in_flight")
    more = {name: keywords.pop(name) for name in SHOW_KEYWORDS if name in keywords}
    show_options = ShowOptions(
        size=size, lang=lang, ascii=ascii, calm=calm, ending=ending, annotate=annotate, **more
    )
    formats = formats.split(",") if isinstance(formats, str) else formats
    batch = Batch(Path(out_dir), formats, show_options, export_options(**keywords))
    workers = Workers(executor, in_flight) if executor else Workers(InlineExecutor(), 1)

    errors: list[TttError] = []
    for _, error in batch.run(_readable(games, errors), workers):
        if error:
            errors.append(error)
    return BatchResult(batch.rendered, batch.up_to_date, errors)


def _readable(
    games: Iterable[Game | str | Iterable[str]], errors: list[TttError]
) -> Iterator[Game]:
    for index, moves in enumerate(games, 1):
        try:
            game = as_game(moves, ReadOptions())
        except RecordError as error:
            errors.append(RecordError(f"game {index}: {error}"))
        else:
            yield game if game.source else replace(game, index=index)
