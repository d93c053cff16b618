"""What every reader hands on: a game as it was written, not yet judged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..errors import RecordError
from ..game.game import Notice
from ..game.rules import CELL_NAMES

LARGEST_GAME = 2**20
TOO_LARGE = "one game may take 1 MB at most"

_LONGEST_QUOTE = 40


class Move(NamedTuple):
    """One attempt at a move. Which cell it means depends on the file's numbering."""

    kind: Literal["name", "number", "pair", "unreadable"]
    values: tuple[int, ...]
    """A number; or a row and a column, which for a name count from 0."""
    text: str
    player: str | None = None
    """A mark, or whatever else the log calls the player."""


# Most moves in most logs are plain cell names, which need no reading and no judging.
PLAIN_MOVES = {name: Move("name", divmod(cell, 3), name) for cell, name in enumerate(CELL_NAMES)}


@dataclass(slots=True)
class Entry:
    moves: list[Move]
    place: Callable[[int], str]
    """Where the move with some index stands, such as "line 1, column 7"."""
    first: str | None = None
    x_name: str | None = None
    o_name: str | None = None
    seed: int | None = None
    id: str | None = None
    label: str | None = None
    """The result that the record claims."""
    reason: str | None = None
    as_pair: Move | None = None
    """The other reading of a game of just two small numbers. The rest of the file decides."""
    notices: list[Notice] = field(default_factory=list)


class BadRecordError(RecordError):
    """A game that cannot be read. A reader yields this in its place, and goes on if it can."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.source: str | None = None
        self.index = 1
        self.ends_file = False
        """Nothing after this could be read."""

    def __str__(self) -> str:
        text = f"{self.source}: {self.message}" if self.source else self.message
        return f"{text}\n{self.hint}" if self.hint else text


def attempt(read: Callable[..., Entry], *arguments: object) -> Entry | BadRecordError:
    try:
        return read(*arguments)
    except BadRecordError as error:
        return error


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def quoted(text: str) -> str:
    """Somebody's text, short and harmless enough for a message."""
    return repr(shortened(text))
