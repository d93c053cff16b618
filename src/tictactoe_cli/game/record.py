"""One game, however it was written down."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from .rules import CELL_NAMES, after_move, empty_board, letter

Cause = Literal["taken", "off the board", "out of turn", "unreadable"]


class Forfeit(NamedTuple):
    """The illegal attempt that ended a game."""

    player: str
    attempt: str
    cause: Cause


@dataclass(frozen=True)
class Game:
    """Legal moves, and what else the record says. The replay decides the result."""

    moves: tuple[str, ...] = ()
    """Cell names, such as "B2"."""
    first: str = "X"
    x_name: str | None = None
    o_name: str | None = None
    seed: int | None = None
    reason: str | None = None
    """Why the game is unfinished, in the log's own words."""
    forfeit: Forfeit | None = None

    @property
    def states(self) -> list[GameState]:
        """The empty board, and the board after each move."""
        cells = map(CELL_NAMES.index, self.moves)
        return list(accumulate(cells, after_move, initial=empty_board(self.first)))

    @property
    def board(self) -> str:
        """The last board row by row, such as "O...X...X"."""
        return self.states[-1].grid.cells.replace("0", "O").replace(" ", ".")

    @property
    def result(self) -> str:
        """One of "X", "O", "draw" and "unfinished"."""
        if self.forfeit:
            return "O" if self.forfeit.player == "X" else "X"
        state = self.states[-1]
        if state.winner:
            return letter(state.winner)
        return "draw" if state.tie else "unfinished"
