"""Games that nobody recorded: those between computer players, and all that can be played."""

from collections.abc import Iterator
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from .game import Game
from .players import COMPUTERS
from .rules import CELL_NAMES, MARKS, after_move, empty_board, free_cells


def played_games(x_player: str, o_player: str, count: int, seed: int, first: str) -> Iterator[Game]:
    """Games between two of `COMPUTERS`. A longer run starts with the games of a shorter one."""
    rng = Random(f"{seed}:simulate")
    players = {
        mark: COMPUTERS[name](mark, rng)
        for mark, name in zip(MARKS.values(), (x_player, o_player), strict=True)
    }
    for _ in range(count):
        state, moves = empty_board(first), []
        while move := players[state.current_mark].get_move(state):
            moves.append(CELL_NAMES[move.cell_index])
            state = move.after_state
        yield Game(tuple(moves), first, x_player, o_player)


def every_game(first: str = "X") -> Iterator[Game]:
    return (Game(moves, first) for moves in _continuations(empty_board(first), ()))


def _continuations(state: GameState, moves: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if state.game_over:
        yield moves
    for cell in free_cells(state):
        yield from _continuations(after_move(state, cell), (*moves, CELL_NAMES[cell]))
