"""Finds the games that a command was given, and writes one. A cast needs none of this."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..base.user_functions import files_named
from ..errors import OptionError, RecordError
from ..game.game import Game
from ..records.options import ReadOptions
from ..records.reading import good_games, scan, scan_text
from ..records.selection import Found, Selection
from ..sinks.request import ExportRequest
from ..timeline.animation import Animation
from .inputs import Record
from .record_messages import NO_MATCH, tell_warnings
from .writing import write_outputs

MAX_JOINED_GAMES = 100


class GameOptions(NamedTuple):
    read: ReadOptions
    selection: Selection
    show: ShowOptions

    @classmethod
    def of_flags(cls, **given: Any) -> "GameOptions":
        def filled(kind: Any) -> Any:
            return kind(**{f.name: given[f.name] for f in fields(kind) if f.name in given})

        return cls(filled(ReadOptions), filled(Selection), filled(ShowOptions))

    @property
    def files(self) -> list[Path]:
        """Those that the options name, which no output may replace."""
        return files_named(self.show.ending)

    def find(self, records: Iterable[Record], moves: str | None = None) -> Iterator[Found]:
        if moves is not None:
            return self.selection.of([scan_text(moves, self.read, "--moves")])
        return self.selection.of(scan(record, self.read) for record in records)

    def only_one(self, records: Iterable[Record], moves: str | None) -> tuple[Animation, list[str]]:
        """The animation of the one chosen game, and the facts for its summary."""
        game, *others = self._first(2, records, moves)
        if others:
            raise OptionError(
                "there are several games, but an output holds one\n"
                "Render them all with --out-dir DIR, or pick one with --game N "
                "or with --result, --player and --limit 1. --join plays them one after another."
            )
        tell_warnings(game)
        return show_game(game, self.show), _facts(game)

    def shown_among(self, contents: Iterable[Animation | Record]) -> list[Animation]:
        """`contents`, with the animations of the chosen games in place of each run of records."""
        parts: list[Animation] = []
        for are_recordings, run in groupby(contents, lambda each: isinstance(each, Animation)):
            if are_recordings:
                parts += cast(Iterable[Animation], run)
                continue
            games = self._first(MAX_JOINED_GAMES + 1, cast(Iterable[Record], run))
            if len(games) > MAX_JOINED_GAMES:
                raise OptionError(
                    f"--join takes up to {MAX_JOINED_GAMES} games; choose some with --limit N"
                )
            for game in games:
                tell_warnings(game)
                parts.append(show_game(game, self.show))
        return parts

    def _first(self, count: int, records: Iterable[Record], moves: str | None = None) -> list[Game]:
        if games := [*islice(good_games(self.find(records, moves)), count)]:
            return games
        raise RecordError(NO_MATCH)


def write_game(game: Game, show_options: ShowOptions, request: ExportRequest) -> None:
    write_outputs(show_game(game, show_options), request, quiet=False, facts=_facts(game))


def _facts(game: Game) -> list[str]:
    result = game.result if game.result in ("draw", "unfinished") else f"{game.result} wins"
    facts = [f"{result} by forfeit" if game.forfeit else result]
    return facts if game.base is None else [*facts, f"numbers counted from {game.base}"]
