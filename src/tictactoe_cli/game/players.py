"""Computer players for the game library. They never sleep, and use only their own `Random`."""

from abc import abstractmethod
from random import Random

from tic_tac_toe_3x3.game.players import Player
from tic_tac_toe_3x3.logic.models import GameState, Mark, Move

from .perfect import best_cells
from .rules import after_move, free_cells


class Computer(Player):
    """Plays one of the cells that it likes, at random."""

    def __init__(self, mark: Mark, rng: Random) -> None:
        super().__init__(mark)
        self.rng = rng

    def get_move(self, game_state: GameState) -> Move | None:
        if game_state.game_over:
            return None
        cell = self.choose(game_state)
        return Move(self.mark, cell, game_state, after_move(game_state, cell))

    def choose(self, state: GameState) -> int:
        cells = self.liked_cells(state)
        # Of Random's methods, only random() promises the same values in every version of Python.
        return cells[int(self.rng.random() * len(cells))]

    @abstractmethod
    def liked_cells(self, state: GameState) -> list[int]: ...


class RandomPlayer(Computer):
    def liked_cells(self, state: GameState) -> list[int]:
        return free_cells(state)


class EasyPlayer(Computer):
    """Takes a win and blocks a loss, but sees no further."""

    def liked_cells(self, state: GameState) -> list[int]:
        free = free_cells(state)
        threats = {cell for other in free for cell in _wins(after_move(state, other))}
        return _wins(state) or sorted(threats) or free


class MinimaxPlayer(Computer):
    def liked_cells(self, state: GameState) -> list[int]:
        return best_cells(state)


def _wins(state: GameState) -> list[int]:
    return [cell for cell in free_cells(state) if after_move(state, cell).winner]


COMPUTERS: dict[str, type[Computer]] = {
    "random": RandomPlayer,
    "easy": EasyPlayer,
    "minimax": MinimaxPlayer,
}
