"""Perfect play, with a memory: what each move is worth, and which throw something away."""

from functools import cache
from itertools import compress
from typing import Literal, NamedTuple

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..errors import OptionError
from .positions import starters
from .rules import (
    CELL_NAMES,
    LINES,
    MARKS,
    OPPONENT,
    after_move,
    after_moves,
    free_cells,
    letter,
    position_of,
    state_of,
)


class Blunder(NamedTuple):
    """A move after which perfect play gets less than it could before."""

    number: int
    """Its place among the game's moves, from 1. The marks of a first position do not count."""
    player: str
    move: str
    lost: Literal["win", "draw"]
    better: str
    board: str
    """The position in which it was played."""


class Threat(NamedTuple):
    """A line that `mark` completes by playing `cell`."""

    mark: Mark
    line: list[int]
    cell: int


_VALUES = {1: "win", 0: "draw", -1: "loss"}
_CELLS = [1 << cell for cell in range(9)]
_LINES = [sum(_CELLS[cell] for cell in line) for line in LINES]


def _score(state: GameState) -> int:
    """For the player to move: above 0 a win, below 0 a loss, and the sooner the further from 0."""
    marks = state.current_mark, state.current_mark.other
    return _solve(*(sum(compress(_CELLS, map(mark.__eq__, state.grid.cells))) for mark in marks))


# On sets of bits, because the library takes a second to validate the states of the whole tree.
@cache
def _solve(mine: int, theirs: int) -> int:
    free = [cell for cell in _CELLS if not cell & (mine | theirs)]
    if any(line & theirs == line for line in _LINES):
        return -1 - len(free)
    return max([-_solve(theirs, mine | cell) for cell in free], default=0)


def _outcome(score: int) -> int:
    return (score > 0) - (score < 0)


def is_level(state: GameState) -> bool:
    """Whether perfect play from here ends in a draw."""
    return not _score(state)


def best_cells(state: GameState) -> list[int]:
    """The moves that win soonest, else draw, else lose latest."""
    return [cell for cell in free_cells(state) if -_score(after_move(state, cell)) == _score(state)]


def best_moves(board: str, mark: str) -> list[str]:
    """The cells where `mark` wins soonest, else draws, else loses latest.

    `board` is nine characters, row by row, such as "X...O....". A finished game has no moves.
    """
    if not (isinstance(board, str) and len(board) == 9 and {*board} <= {*"XO."}):
        raise OptionError(f'a board is nine of X, O and ., such as "X...O....", not {board!r}')
    if mark not in ("X", "O"):
        raise OptionError.unknown("mark", mark, "XO")
    first = mark if board.count("X") == board.count("O") else OPPONENT[mark]
    if first not in starters(board):
        raise OptionError(f"no game reaches {board} with {mark} to move")
    return [CELL_NAMES[cell] for cell in best_cells(after_moves((), first, board))]


def values(state: GameState) -> dict[int, str]:
    """What each free cell gets the player to move: "win", "draw" or "loss"."""
    return {cell: _VALUES[_outcome(-_score(after_move(state, cell)))] for cell in free_cells(state)}


def threats(state: GameState) -> list[Threat]:
    """The lines of either player that are one move from complete, while the game is on."""
    cells = state.grid.cells
    return [
        Threat(mark, line, cell)
        for cell in free_cells(state)
        for line in LINES
        if cell in line
        for mark in Mark
        if all(cells[other] == mark for other in line if other != cell)
    ]


@cache
def blunder_in(number: int, cells: str, first: str, move: str) -> Blunder | None:
    """The blunder that `move` is on the library's `cells`, if it is one."""
    before = state_of(cells, MARKS[first])
    after = after_move(before, CELL_NAMES.index(move))
    could, can = _outcome(_score(before)), _outcome(-_score(after))
    if can == could:
        return None
    player, better = letter(before.current_mark), CELL_NAMES[best_cells(before)[0]]
    return Blunder(
        number, player, move, "win" if could > 0 else "draw", better, position_of(before)
    )
