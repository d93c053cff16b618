"""Puzzles from the solver: a position, and a task that only some of its moves meet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from .perfect_play import best_cells, threats, values
from .rules import EMPTY, after_move, after_moves, free_cells, letter, position_of

TOP_LEVEL = 4

_CENTRE_THEN_CORNERS = (4, 0, 2, 6, 8, 1, 3, 5, 7)
_QUARTER_TURN, _MIRROR = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)
_MIN_FREE_CELLS = 4  # with fewer, a guess is as good as thought


class Puzzle(NamedTuple):
    position: str
    first: str
    """Who began the game."""
    mark: str
    """Who is to move."""
    win_in: int
    """The number of `mark`'s moves, or 0 where the task is to find the only move that draws."""
    level: int


def best_cell(state: GameState) -> int:
    """The best move that a person would choose. Even in a lost game it blocks a line."""
    urgent = {threat.cell for threat in threats(state)}
    return min(best_cells(state), key=lambda c: (c not in urgent, _CENTRE_THEN_CORNERS.index(c)))


def moves_to_win(state: GameState) -> int:
    """How many moves the player to move needs against the best defence, or 0 if none will do."""
    mark, moves = state.current_mark, 0
    while not state.game_over:
        moves += state.current_mark == mark
        state = after_move(state, best_cells(state)[0])
    return moves if state.winner == mark else 0


def puzzle_at(state: GameState) -> Puzzle | None:
    """The task of a position that has a win, or just one move that draws."""
    win_in = moves_to_win(state)
    if state.game_over or not (win_in or list(values(state).values()).count("draw") == 1):
        return None
    # A line that must be blocked gives the first move away.
    is_open = not threats(state)
    level = {2: 1 + is_open, 3: 3 + is_open, 0: TOP_LEVEL if is_open else 1}.get(win_in, 1)
    marks = letter(state.starting_mark), letter(state.current_mark)
    return Puzzle(position_of(state), *marks, win_in, level)


@cache
def all_puzzles() -> list[Puzzle]:
    """One of each set of turned and mirrored puzzles in which at least half the moves fail."""
    puzzles, positions = [], [EMPTY]
    while positions:
        states = [after_moves((), "X", position) for position in positions]
        for state in states:
            free = len(free_cells(state))
            is_hard_to_guess = free >= max(_MIN_FREE_CELLS, 2 * len(best_cells(state)))
            if is_hard_to_guess and (puzzle := puzzle_at(state)) and puzzle.win_in != 1:
                puzzles.append(puzzle)
        following = (after_move(state, cell) for state in states for cell in free_cells(state))
        positions = sorted({min(symmetries(position_of(state))) for state in following})
    return puzzles


def symmetries(position: str) -> Iterator[str]:
    for _ in range(4):
        position = "".join(position[cell] for cell in _QUARTER_TURN)
        yield from (position, "".join(position[cell] for cell in _MIRROR))


def next_puzzle(level: int, earlier: Sequence[Puzzle], rng: Random) -> Puzzle:
    """One that was set least often, and if possible not with the last task. The first is a win."""
    times_set = Counter(min(symmetries(puzzle.position)) for puzzle in earlier)
    last_task = earlier[-1].win_in if earlier else 0
    # Of Random's methods, only random() promises the same values in every version of Python.
    puzzle = min(
        (puzzle for puzzle in all_puzzles() if puzzle.level == level),
        key=lambda puzzle: (times_set[puzzle.position], puzzle.win_in == last_task, rng.random()),
    )
    return puzzle._replace(position=min(symmetries(puzzle.position), key=lambda _: rng.random()))
