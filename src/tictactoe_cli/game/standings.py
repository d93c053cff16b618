"""Counts what a stream of games holds, in memory that does not grow with it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from .game import ANYONE, Game, Notice
from .name_matching import folded
from .perfect_play import Blunder

# A log may have a new name in every game, as one of training checkpoints does.
_MAX_PLAYERS = 10_000
_MAX_PAIRS = 100_000
_OTHERS = "(other players)"
_LONGEST_NAME = 200


@lru_cache(maxsize=64)
def _key_of(name: str) -> str:
    return folded(name[:_LONGEST_NAME])


@dataclass(eq=False, slots=True)
class Standing:
    """One player's figures. A player without a name is a mark."""

    player: str
    games: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    unfinished: int = 0
    abandoned: int = 0
    """Those of the unfinished games that this player gave up."""
    moves: int = 0
    blunders: int = 0
    wins_missed: int = 0
    leader: "Standing | None" = None
    """Leads, step by step, to the one who stands for all whom games connect with this player."""

    @property
    def points_per_game(self) -> float | None:
        """A game that somebody else left unfinished says nothing of this player."""
        counted = self.won + self.drawn + self.lost + self.abandoned
        return (self.won + self.drawn / 2) / counted if counted else None

    @property
    def blunders_per_move(self) -> float | None:
        return self.blunders / self.moves if self.moves else None

    def group(self) -> "Standing":
        member = self
        while member.leader:
            member.leader = member.leader.leader or member.leader  # shortens the next walk
            member = member.leader
        return member


@dataclass
class Tally:
    annotate: bool = False
    player: str | None = None
    """The only player whose blunders are listed by position."""
    results: Counter[str] = field(default_factory=Counter)
    players: dict[str, Standing] = field(default_factory=dict)
    meetings: dict[tuple[Standing, Standing], int] = field(default_factory=dict)
    """How many games one player had as X against another as O."""
    bases: Counter[int] = field(default_factory=Counter)
    legends: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    """For each kind, how many games have it."""
    examples: dict[str, tuple[Game, Notice]] = field(default_factory=dict)
    blunders: Counter[Blunder] = field(default_factory=Counter)
    forfeits: int = 0
    first_forfeit: Game | None = None

    def add(self, game: Game) -> None:
        result = game.result
        self.results[result] += 1
        if game.base is not None:
            self.bases[game.base] += 1
        if game.legend:
            self.legends[game.legend] += 1
        if game.warnings:
            self.warnings.update({notice.kind: 1 for notice in game.warnings})
            for notice in game.warnings:
                self.examples.setdefault(notice.kind, (game, notice))
        if game.forfeit:
            self.forfeits += 1
            self.first_forfeit = self.first_forfeit or game

        x, o = self._player(game.x_name or "X"), self._player(game.o_name or "O")
        self._meet(x, o)
        _score(game, result, x, o)
        if self.annotate:
            for blunder in game.blunders:
                player = x if blunder.player == "X" else o
                player.blunders += 1
                player.wins_missed += blunder.lost == "win"
                is_wanted = not self.player or _key_of(self.player) == _key_of(player.player)
                if is_wanted and player.player != ANYONE:  # who blunders on purpose
                    self.blunders[blunder] += 1

    def blunders_by_position(self) -> list[Counter[Blunder]]:
        """The blunders in each position, commonest position first."""
        positions: defaultdict[tuple[str, str], Counter[Blunder]] = defaultdict(Counter)
        for blunder, count in self.blunders.items():
            # Games that began at different boards give the same move different numbers.
            positions[blunder.board, blunder.player][blunder._replace(number=0)] += count
        return sorted(positions.values(), key=Counter.total, reverse=True)

    def ranked(self) -> list[Standing]:
        def rank(standing: Standing) -> tuple[bool, float, str]:
            points = standing.points_per_game
            return points is None, -(points or 0), standing.player

        return sorted(self.players.values(), key=rank)

    def groups(self) -> list[list[Standing]]:
        """The players whom games connect. The points of one group say nothing of another."""
        groups: dict[Standing, list[Standing]] = {}
        for standing in self.ranked():
            groups.setdefault(standing.group(), []).append(standing)
        return list(groups.values())

    def _player(self, name: str) -> Standing:
        if standing := self.players.get(_key_of(name)):
            return standing
        name = name[:_LONGEST_NAME] if len(self.players) < _MAX_PLAYERS else _OTHERS
        return self.players.setdefault(_key_of(name), Standing(name))

    def _meet(self, x: Standing, o: Standing) -> None:
        met = self.meetings.get((x, o), 0)
        if met or len(self.meetings) < _MAX_PAIRS:
            self.meetings[x, o] = met + 1
        if not met and x.group() is not o.group():
            o.group().leader = x.group()


def _score(game: Game, result: str, x: Standing, o: Standing) -> None:
    x.games += 1
    o.games += 1
    opener, other = (x, o) if game.mover(0) == "X" else (o, x)
    rounds, odd = divmod(len(game.moves), 2)
    opener.moves += rounds + odd
    other.moves += rounds
    if result == "draw":
        x.drawn += 1
        o.drawn += 1
    elif result == "unfinished":
        x.unfinished += 1
        o.unfinished += 1
        if quitter := game.abandoned_by:
            (x if quitter == "X" else o).abandoned += 1
    else:
        winner, loser = (x, o) if result == "X" else (o, x)
        winner.won += 1
        loser.lost += 1
