"""Counts what a stream of games holds, in memory that does not grow with it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .game import Game, Notice
from .perfect import blunders

# A log may have a new name in every game, as one of training checkpoints does.
_MOST_PLAYERS = 10_000
_OTHERS = "(other players)"
_LONGEST_NAME = 200


@dataclass
class Tally:
    annotate: bool = False
    results: Counter[str] = field(default_factory=Counter)
    players: dict[str, defaultdict[str, int]] = field(default_factory=dict)
    """Each one's games, and how many were won, drawn, lost and unfinished. With `annotate`
    also blunders, and the wins missed by them. A player without a name is a mark."""
    bases: Counter[int] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    """For each kind, how many games have it."""
    examples: dict[str, tuple[Game, Notice]] = field(default_factory=dict)

    def add(self, game: Game) -> None:
        result = game.result
        self.results[result] += 1
        if game.base is not None:
            self.bases[game.base] += 1
        if game.warnings:
            self.warnings.update({notice.kind: 1 for notice in game.warnings})
            for notice in game.warnings:
                self.examples.setdefault(notice.kind, (game, notice))

        sides = {"X": self._player(game.x_name or "X"), "O": self._player(game.o_name or "O")}
        for mark, counts in sides.items():
            counts["games"] += 1
            counts["won" if result == mark else "lost" if result in sides else result] += 1
        if self.annotate:
            for blunder in blunders(game):
                sides[blunder.player]["blunders"] += 1
                sides[blunder.player]["wins missed"] += blunder.lost == "win"

    def _player(self, name: str) -> defaultdict[str, int]:
        if counts := self.players.get(name := name[:_LONGEST_NAME]):
            return counts
        name = name if len(self.players) < _MOST_PLAYERS else _OTHERS
        return self.players.setdefault(name, defaultdict(int))
