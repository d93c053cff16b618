"""A game and its rematches: who may move, undo, hints and the score. Nothing here draws."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from tic_tac_toe_3x3.logic.models import GameState

from ..animations.endings.registry import rematch_endings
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
    """`players` gives the kind of player for "X" and "O", and `opening` what all games share.

    With `vary_endings`, each game after the first win gets another ending.
    """

    def __init__(
        self, players: Mapping[str, str], opening: Game, words: Words, *, vary_endings: bool = False
    ) -> None:
        self.players, self._opening, self.words = dict(players), opening, words
        self._vary_endings = vary_endings
        self.games: list[Game] = []
        self.rematch()

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def state(self) -> GameState:
        return self.game.states[-1]

    @property
    def is_over(self) -> bool:
        return self.game.result != "unfinished"

    @property
    def has_human(self) -> bool:
        return HUMAN in self.players.values()

    @property
    def has_computer(self) -> bool:
        return set(self.players.values()) != {HUMAN}

    @property
    def you(self) -> str | None:
        """The mark of the human, if there is just one."""
        humans = [mark for mark, player in self.players.items() if player == HUMAN]
        return humans[0] if len(humans) == 1 else None

    @property
    def verdict(self) -> str:
        """The result as it concerns `you`. A draw needs no other words than the show's."""
        if not (self.you and self.state.winner):
            return ""
        return self.words.you_win if self.game.result == self.you else self.words.you_lose

    @property
    def computer_to_move(self) -> bool:
        return not self.is_over and self._player_of(self.state) != HUMAN

    @property
    def played(self) -> list[Game]:
        """The games worth keeping: a rematch without a move is none."""
        return self.games[:1] + [game for game in self.games[1:] if game.moves]

    @property
    def score(self) -> Counter[str]:
        """How many games have each result."""
        return Counter(game.result for game in self.games)

    def name(self, mark: str) -> str:
        given = self.game.x_name if mark == "X" else self.game.o_name
        if given or self.players[mark] != HUMAN:
            return given or self.players[mark]
        return self.words.you if self.you else self.words.player

    def change_strength(self) -> str:
        """Give the computer the next strength, or O if both are computers. Says what it does."""
        if not self.has_computer:
            raise RefusedError(self.words.no_computer)
        mark, kinds = "X" if self.players["O"] == HUMAN else "O", list(COMPUTERS)
        self.players[mark] = kinds[(kinds.index(self.players[mark]) + 1) % len(kinds)]
        return self.words.strengths[self.players[mark]]

    def move(self, cell: int) -> None:
        self._check_turn()
        if cell not in free_cells(self.state):
            raise RefusedError(self.words.taken.format(cell=CELL_NAMES[cell]))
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
                self._go_back(count)
                return CELL_NAMES.index(moves[count])
        raise RefusedError(self.words.nothing_to_undo)

    def set_up(self, position: str | None) -> None:
        """Start this game and its rematches from `position`, in place of a computer's opening."""
        if HUMAN in map(self._player_of, self.game.states[:-1]):
            raise RefusedError(self.words.already_begun)
        self._opening = replace(self._opening, start=position)
        self._go_back(0)
        self.update(start=position)

    def rematch(self) -> None:
        given = self._opening.seed
        seed = Random().randrange(_FRESH_SEEDS) if given is None else given + len(self.games)
        self.games.append(replace(self._opening, seed=seed))

    def _add(self, cell: int) -> None:
        self.update(moves=(*self.game.moves, CELL_NAMES[cell]))
        if self._vary_endings and self.state.game_over:
            self.update(ending=self._next_ending())

    def update(self, **facts: Any) -> None:
        self.games[-1] = replace(self.game, **facts)

    def _go_back(self, count: int) -> None:
        captions = tuple(said for said in self.game.captions if said[0] <= count)
        self.update(moves=self.game.moves[:count], captions=captions, ending=None)

    def _next_ending(self) -> str | None:
        """None is the usual one: for the first game, and for the first win."""
        earlier = self.games[:-1]
        if not earlier or (self.state.winner and all(game.result == "draw" for game in earlier)):
            return None
        usual, *others = rematch_endings()
        Random(earlier[0].seed).shuffle(others)
        turns = [*others, usual]
        return turns[sum(game.ending is not None for game in earlier) % len(turns)]

    def _player_of(self, state: GameState) -> str:
        return self.players[letter(state.current_mark)]

    def _check_turn(self) -> None:
        if self.is_over:
            raise RefusedError(self.words.over)
        if self.computer_to_move:
            raise RefusedError(self.words.computers_play)
