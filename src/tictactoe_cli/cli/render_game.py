"""Finds the games that a command was given, and writes one. A cast needs none of this."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..errors import OptionError, RecordError
from ..game.game import Game
from ..records.options import ReadOptions
from ..records.reading import good_games, scan, scan_text
from ..records.selection import Found, Selection
from ..sinks.options import ExportOptions
from ..storage.reading import Input
from .record_messages import NO_MATCH, tell_warnings
from .writing import write_footage


def find_games(
    files: Sequence[str | Input],
    moves: str | None,
    read_options: ReadOptions,
    selection: Selection,
) -> Iterator[Found]:
    if moves is not None:
        return selection.of([scan_text(moves, read_options, "--moves")])
    return selection.of(scan(file, read_options) for file in files)


def only_game(found: Iterable[Found]) -> Game:
    games = list(islice(good_games(found), 2))
    if not games:
        raise RecordError(NO_MATCH)
    if len(games) > 1:
        raise OptionError(
            "there are several games, but the outputs hold one\n"
            "Render them all with --out-dir DIR, or pick one with --game N "
            "or with --result, --player and --limit 1."
        )
    tell_warnings(games[0])
    return games[0]


def write_game(
    game: Game,
    outputs: dict[Path, str],
    show_options: ShowOptions,
    export_options: ExportOptions,
    quiet: bool,
    verify: bool,
) -> None:
    write_footage(
        show_game(game, show_options), outputs, export_options, quiet, _facts(game), verify
    )


def _facts(game: Game) -> list[str]:
    result = game.result if game.result in ("draw", "unfinished") else f"{game.result} wins"
    facts = [f"{result} by forfeit" if game.forfeit else result]
    return facts if game.base is None else [*facts, f"numbers counted from {game.base}"]
