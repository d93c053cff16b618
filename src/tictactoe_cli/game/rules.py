"""The game library's rules, in the terms that the rest of the package uses.

A cell is an index from 0 to 8, row by row, or a name from A1 to C3. A player is "X" or the
letter "O", where the library has the digit 0. A position is nine signs, such as "X.O.X...O".
"""

from collections.abc import Iterable
from functools import cache, reduce
from operator import getitem

from tic_tac_toe_3x3.logic.models import WINNING_PATTERNS, GameState, Grid, Mark

CELL_NAMES = tuple(column + row for row in "123" for column in "ABC")
MARKS = {"X": Mark.CROSS, "O": Mark.NAUGHT}
OPPONENT = {"X": "O", "O": "X"}
EMPTY = "." * 9

LINES = [[cell for cell, sign in enumerate(line) if sign == "?"] for line in WINNING_PATTERNS]


def letter(mark: str) -> str:
    return "X" if mark == Mark.CROSS else "O"


@cache
def empty_board(first: str = "X") -> GameState:
    return GameState(Grid(), MARKS[first])


def after_move(state: GameState, cell: int) -> GameState:
    """The state after a move. The library alone would accept some illegal ones."""
    return _after_move(state.grid.cells, state.starting_mark, cell)


# The library validates every new state with regular expressions, and there are only 10,956.
@cache
def _after_move(cells: str, starting_mark: Mark, cell: int) -> GameState:
    state = state_of(cells, starting_mark)
    if state.game_over or not 0 <= cell < 9 or cells[cell] != " ":
        raise ValueError(f"cell {cell} cannot be played on {cells!r}")
    return state_of(cells[:cell] + state.current_mark + cells[cell + 1 :], starting_mark)


@cache
def state_of(cells: str, starting_mark: Mark) -> GameState:
    return GameState(Grid(cells), starting_mark)


def after_moves(names: Iterable[str], first: str, start: str | None = None) -> GameState:
    """The state after a whole game. An illegal move or an unknown name is a `ValueError`."""
    position: _Position = reduce(getitem, names, _opening(first, start))
    return position.state


def result_after(names: Iterable[str], first: str, start: str | None = None) -> str:
    position: _Position = reduce(getitem, names, _opening(first, start))
    return position.result


@cache
def _opening(first: str, start: str | None) -> "_Position":
    return _position((start or EMPTY).replace("O", "0").replace(".", " "), MARKS[first])


def position_of(state: GameState) -> str:
    return state.grid.cells.replace("0", "O").replace(" ", ".")


class _Position(dict[str, "_Position"]):
    """A state that remembers where each move leads, so that a replay is a chain of look-ups."""

    def __init__(self, state: GameState) -> None:
        self.state = state
        self.result = (
            letter(state.winner) if state.winner else "draw" if state.tie else "unfinished"
        )

    def __missing__(self, name: str) -> "_Position":
        after = after_move(self.state, CELL_NAMES.index(name))
        return self.setdefault(name, _position(after.grid.cells, after.starting_mark))


@cache
def _position(cells: str, starting_mark: Mark) -> _Position:
    return _Position(state_of(cells, starting_mark))


def free_cells(state: GameState) -> list[int]:
    """The cells that can be played: none once the game is over."""
    if state.game_over:
        return []
    return [cell for cell, sign in enumerate(state.grid.cells) if sign == " "]


def marks_on(state: GameState) -> dict[int, Mark]:
    return {cell: Mark(sign) for cell, sign in enumerate(state.grid.cells) if sign in "X0"}


def winning_cells(state: GameState) -> frozenset[int]:
    """The cells of every winning line. The library gives one line, even where there are two."""
    cells = state.grid.cells
    won = (line for line in LINES if all(cells[cell] == state.winner for cell in line))
    return frozenset(cell for line in won for cell in line)
