"""One game, however it was written down."""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from tic_tac_toe_3x3.logic.models import GameState

from .perfect_play import Blunder, blunder_in
from .rules import CELL_NAMES, OPPONENT, after_move, after_moves, position_of, result_after

Cause = Literal["taken", "off the board", "out of turn", "unreadable", "error"]

ANYONE = "anyone"
"""The name of the side that tries every reply."""


class Forfeit(NamedTuple):
    """The illegal attempt that ended a game. With the cause "error", a bot made none."""

    player: str
    attempt: str
    cause: Cause

    def __str__(self) -> str:
        if self.cause == "error":
            return f"{self.player}: error"
        return f"{self.player} tried {self.attempt}: {self.cause}"

    @classmethod
    def parse(cls, text: str) -> "Forfeit | None":
        """The forfeit that `str` gave `text` for, if any."""
        match = re.fullmatch(rf"(?s)([XO])(?: tried (.*))?: ({'|'.join(get_args(Cause))})", text)
        return match and cls._make(match.groups(""))


class Notice(NamedTuple):
    """Something doubtful in a record that could be read all the same."""

    kind: str
    """The same words for every notice of its sort, so that they can be counted."""
    message: str

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Game:
    """Legal moves, and what else the record says. The replay decides the result."""

    moves: tuple[str, ...] = ()
    """Cell names, such as "B2"."""
    first: str = "X"
    """Who began the game, even if that was before `start`."""
    x_name: str | None = None
    o_name: str | None = None
    seed: int | None = None
    reason: str | None = None
    """Why the game is unfinished or forfeited, in the log's own words."""
    forfeit: Forfeit | None = None

    # Where and how a game was written down does not make it another game.
    id: str | None = field(default=None, compare=False)
    source: str | None = field(default=None, compare=False)
    index: int = field(default=1, compare=False)
    """Its place in `source`, from 1."""
    base: int | None = field(default=None, compare=False)
    """What its numbers were counted from, if its moves were numbers."""
    warnings: tuple[Notice, ...] = field(default=(), compare=False)

    start: str | None = None
    """The position that `moves` continue, such as "X.O.X...O", or None for the empty board."""
    captions: tuple[tuple[int, str], ...] = ()
    """After how many of `moves` each is said, and its text. At 0 it introduces the game."""
    ending: str | None = None
    """The name of the ending that the record asks for."""
    legend: str | None = field(default=None, compare=False)
    """Which number was read as which mark and why, if its boards were in numbers."""
    shape: str | None = field(default=None, compare=False)
    """What `source` was read as, such as "JSON Lines"."""

    def __post_init__(self) -> None:
        if not isinstance(self.moves, tuple):
            object.__setattr__(self, "moves", tuple(self.moves))

    @property
    def states(self) -> list[GameState]:
        """The first board, and the board after each move."""
        cells = map(CELL_NAMES.index, self.moves)
        return list(accumulate(cells, after_move, initial=after_moves((), self.first, self.start)))

    @property
    def board(self) -> str:
        """The last board row by row, such as "O...X...X"."""
        return position_of(after_moves(self.moves, self.first, self.start))

    @property
    def result(self) -> str:
        """One of "X", "O", "draw" and "unfinished"."""
        if self.forfeit:
            return OPPONENT[self.forfeit.player]
        return result_after(self.moves, self.first, self.start)

    @property
    def abandoned_by(self) -> str | None:
        """Who was to move, if the record gives a reason why the game is unfinished."""
        is_abandoned = self.reason and self.result == "unfinished"
        return self.mover(len(self.moves)) if is_abandoned else None

    @property
    def blunders(self) -> list[Blunder]:
        """The moves that threw away a win or a draw."""
        steps = enumerate(zip(self.states, self.moves, strict=False), 1)
        found = (blunder_in(n, state.grid.cells, self.first, move) for n, (state, move) in steps)
        return [blunder for blunder in found if blunder]

    def mover(self, index: int) -> str:
        """Whose turn it is at the move with that index."""
        marks = index + (9 - self.start.count(".") if self.start else 0)
        return OPPONENT[self.first] if marks % 2 else self.first
