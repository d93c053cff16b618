"""A game and its rematches: who may move, undo, hints and the score. Nothing here draws."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random, SystemRandom

from tic_tac_toe_3x3.logic.models import GameState

from ..game.game import Game
from ..game.perfect import best_cells
from ..game.players import COMPUTERS
from ..game.rules import CELL_NAMES, free_cells, letter
from .words import Words

HUMAN = "human"

_FRESH_SEEDS = 1_000_000
_CENTRE_THEN_CORNERS = (4, 0, 2, 6, 8, 1, 3, 5, 7)


class RefusedError(Exception):
    """A player asked for what cannot be done now. The message tells them why."""


class Match:
    """`players` gives the kind of player for "X" and "O", and `opening` what all games share."""

    def __init__(self, players: Mapping[str, str], opening: Game, words: Words) -> None:
        self._players, self._opening, self._words = players, opening, words
        self.games: list[Game] = []
        self._begin()

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def state(self) -> GameState:
        return self.game.states[-1]

    @property
    def has_human(self) -> bool:
        return HUMAN in self._players.values()

    @property
    def computer_to_move(self) -> bool:
        return not self.state.game_over and self._player_of(self.state) != HUMAN

    @property
    def played(self) -> list[Game]:
        """The games worth keeping: a rematch without a move is none."""
        return self.games[:1] + [game for game in self.games[1:] if game.moves]

    @property
    def score(self) -> str:
        results = Counter(game.result for game in self.games)
        wins = self._words.score.format(x=results["X"], o=results["O"])
        draws = self._words.draws.format(count=results["draw"])
        return f"{wins}, {draws}" if results["draw"] else wins

    def move(self, cell: int) -> None:
        self._check_turn()
        if cell not in free_cells(self.state):
            raise RefusedError(self._words.taken.format(cell=CELL_NAMES[cell]))
        self._add(cell)

    def computer_move(self) -> None:
        game, state = self.game, self.state
        # Seeded by the position, so that an undo leaves no trace on the rest of the game.
        rng = Random(f"{game.seed}:{' '.join(game.moves)}")
        move = COMPUTERS[self._player_of(state)](state.current_mark, rng).get_move(state)
        if move:
            self._add(move.cell_index)

    def hint(self) -> int:
        self._check_turn()
        return min(best_cells(self.state), key=_CENTRE_THEN_CORNERS.index)

    def undo(self) -> int:
        """Take back the last move of a human, with the answer to it. Returns its cell."""
        moves, states = self.game.moves, self.game.states
        for count in reversed(range(len(moves))):
            if self._player_of(states[count]) == HUMAN:
                self.games[-1] = replace(self.game, moves=moves[:count])
                return CELL_NAMES.index(moves[count])
        raise RefusedError(self._words.nothing_to_undo)

    def rematch(self) -> None:
        if not self.state.game_over:
            raise RefusedError(self._words.still_playing)
        self._begin()

    def _begin(self) -> None:
        given = self._opening.seed
        seed = SystemRandom().randrange(_FRESH_SEEDS) if given is None else given + len(self.games)
        self.games.append(replace(self._opening, seed=seed))

    def _add(self, cell: int) -> None:
        self.games[-1] = replace(self.game, moves=(*self.game.moves, CELL_NAMES[cell]))

    def _player_of(self, state: GameState) -> str:
        return self._players[letter(state.current_mark)]

    def _check_turn(self) -> None:
        if self.state.game_over:
            raise RefusedError(self._words.over)
        if self.computer_to_move:
            raise RefusedError(self._words.computers_play)
