"""Picks some games out of many."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..game.game import Game
from ..game.name_matching import folded
from .entry import BadRecordError

Found = Game | BadRecordError


@dataclass(frozen=True, kw_only=True)
class Selection:
    number: int | None = None
    """A game's place in its file."""
    results: tuple[str, ...] = ()
    player: str | None = None
    unique: bool = False
    limit: int | None = None

    def of(self, files: Iterable[Iterable[Found]]) -> Iterator[Found]:
        """The wanted games of `files`. Errors pass too, since each may hide a wanted game."""
        seen: set[str] = set()
        count = 0
        for file in files:
            for game in numbered(file, self.number) if self.number else file:
                if isinstance(game, BadRecordError):
                    yield game
                elif self._wants(game) and (not self.unique or _is_new(game, seen)):
                    yield game
                    if (count := count + 1) == self.limit:
                        return

    def _wants(self, game: Game) -> bool:
        if self.results and game.result not in self.results:
            return False
        if self.player is None:
            return True
        return folded(self.player) in map(folded, (game.x_name or "X", game.o_name or "O"))


def _is_new(game: Game, seen: set[str]) -> bool:
    known = len(seen)
    seen.add("".join([game.first, game.start or "", *game.moves]))
    return len(seen) > known


def numbered(file: Iterable[Found], number: int) -> Iterator[Found]:
    """The game with that `number` among the games of one file, or an error in its place."""
    for game in file:
        if game.index == number or (isinstance(game, BadRecordError) and game.ends_file):
            yield game
            return
    missing = BadRecordError(f"there is no game {number}; the last is game {game.index}")
    missing.source, missing.index = game.source, number
    yield missing
