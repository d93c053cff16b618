"""Computer players for the game library. They never sleep, and use only their own `Random`."""

from collections.abc import Callable
from functools import partial
from random import Random

from tic_tac_toe_3x3.game.players import Player
from tic_tac_toe_3x3.logic.models import GameState, Mark, Move

from .perfect_play import best_cells
from .rules import after_move, free_cells


class Computer(Player):
    """Plays one of the cells that it likes, at random."""

    def __init__(self, liked: Callable[[GameState], list[int]], mark: Mark, rng: Random) -> None:
        super().__init__(mark)
        self.liked_cells, self.rng = liked, rng

    def get_move(self, game_state: GameState) -> Move | None:
        if game_state.game_over:
            return None
        cell = self.choose(game_state)
        return Move(self.mark, cell, game_state, after_move(game_state, cell))

    def choose(self, state: GameState) -> int:
        cells = self.liked_cells(state)
        # Of Random's methods, only random() promises the same values in every version of Python.
        return cells[int(self.rng.random() * len(cells))]


def _easy_cells(state: GameState) -> list[int]:
    """Takes a win and blocks a loss, but sees no further."""
    free = free_cells(state)
    threats = {cell for other in free for cell in _wins(after_move(state, other))}
    return _wins(state) or sorted(threats) or free


def _wins(state: GameState) -> list[int]:
    return [cell for cell in free_cells(state) if after_move(state, cell).winner]


COMPUTERS = {
    "random": partial(Computer, free_cells),
    "easy": partial(Computer, _easy_cells),
    "minimax": partial(Computer, best_cells),
}
