"""Computer players for the game library. They never sleep, and use only their own `Random`."""

from collections.abc import Callable
from functools import partial
from random import Random

from tic_tac_toe_3x3.game.players import Player
from tic_tac_toe_3x3.logic.models import GameState, Mark, Move

from .perfect_play import best_cells
from .rules import after_move, free_cells

_BY_WORTH = ((4,), (0, 2, 6, 8), (1, 3, 5, 7))  # the centre, the corners, the edges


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
    return _wins(state) or _blocks(state) or free_cells(state)


def _medium_cells(state: GameState) -> list[int]:
    """As easy, but it also makes forks and opens well. It does not see the other's fork coming."""
    if urgent := _wins(state) or _blocks(state):
        return urgent
    free = free_cells(state)
    forks = [cell for cell in free if len(_blocks(after_move(state, cell))) > 1]
    return forks or next(filter(None, ([c for c in cells if c in free] for cells in _BY_WORTH)), [])


def _blocks(state: GameState) -> list[int]:
    """Where the other player could win next."""
    return sorted({cell for other in free_cells(state) for cell in _wins(after_move(state, other))})


def _wins(state: GameState) -> list[int]:
    return [cell for cell in free_cells(state) if after_move(state, cell).winner]


COMPUTERS = {
    "random": partial(Computer, free_cells),
    "easy": partial(Computer, _easy_cells),
    "medium": partial(Computer, _medium_cells),
    "minimax": partial(Computer, best_cells),
}
OTHER_NAMES = {"hard": "minimax"}
