"""What every reader hands on: a game or a board as it was written, not yet judged."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..errors import RecordError
from ..errors.wording import counted, quoted
from ..game.game import Forfeit, Notice
from ..game.rules import CELL_NAMES

LARGEST_GAME = 2**20
TOO_LARGE = "one game may be 1 MB long at most"
PLAIN_TEXT = "plain text"
WHAT_WE_READ = "a record lists cells, such as B2 A1 C3, or shows boards, such as X.O/.X./..O"


class Attempt(NamedTuple):
    """A move as it was written. Which cell it means depends on the file's numbering."""

    kind: Literal["name", "number", "pair", "drawn", "unreadable"]
    """What is drawn on a board needs no numbering."""
    values: tuple[int, ...]
    """A number; or a row and a column, which count from 0 unless they are a pair."""
    text: str
    player: str | None = None
    """A mark, or whatever else the log calls the player."""
    refused: bool = False
    """The log says that it was not played."""

    def cell(self, base: int = 0, layout: str | None = None) -> str:
        """The name of its cell, or "" if it is off the board or unreadable."""
        return _cell(self.kind, self.values, base, layout)


@lru_cache(maxsize=256)
def _cell(kind: str, values: tuple[int, ...], base: int, layout: str | None) -> str:
    if kind == "unreadable":
        return ""
    row, column = divmod(values[0] - base, 3) if kind == "number" else values
    if kind == "pair":
        row, column = row - base, column - base
    elif (kind, layout) == ("number", "pettingzoo"):
        row, column = column, row
    elif (kind, layout) in (("number", "numpad"), ("name", "chess")):
        row = 2 - row
    return CELL_NAMES[3 * row + column] if 0 <= row < 3 and 0 <= column < 3 else ""


# Most moves in most logs are plain cell names, which need no reading and no judging.
PLAIN_MOVES = {name: Attempt("name", divmod(cell, 3), name) for cell, name in enumerate(CELL_NAMES)}


class FileLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class SkippedLines:
    """Lines that say nothing we know. However many there are, they make one notice."""

    first: FileLine | None = None
    count: int = 0

    def __add__(self, more: "SkippedLines") -> "SkippedLines":
        return SkippedLines(self.first or more.first, self.count + more.count)

    def notices(self, what: str) -> tuple[Notice, ...]:
        if not self.first:
            return ()
        others = f", with {counted(self.count - 1, 'more line')}" if self.count > 1 else ""
        message = f"line {self.first.number}: {quoted(self.first.text.strip())} is skipped as"
        return (Notice(f"{what.removeprefix('a ')} skipped", f"{message} {what}{others}"),)


class RawBoard(NamedTuple):
    """A board as it was written. Only the boards around it tell if it is a move or a position."""

    signs: str
    """One for each cell, as `signs_of` gives them."""
    place: str
    record: Mapping[str, Any] = {}
    """What else its row or object holds."""
    notices: tuple[Notice, ...] = ()
    skipped: SkippedLines = SkippedLines()
    """The text around it."""
    stray: str | None = None
    """A character on it that is no mark, and stands at `place`. `signs` has a blank for it."""


class Entry(NamedTuple):
    """A game as it was written. Each step of reading gives a new one, and changes none."""

    moves: tuple[Attempt, ...]
    place: Callable[[int], str]
    """Where the move with some index stands, such as "line 1, column 7"."""
    place_of_player: Callable[[int], str] | None = None
    """Where its player is named, if that is another column."""
    first: str | None = None
    x_name: str | None = None
    o_name: str | None = None
    seed: int | None = None
    id: str | None = None
    label: str | None = None
    """The result that the record claims."""
    reason: str | None = None
    ending: str | None = None
    start: RawBoard | None = None
    shown: str | None = None
    """The position that the record shows beside its moves."""
    to_move: str | None = None
    """Whose turn it is said to be at `start`."""
    legend: str | None = None
    captions: tuple[tuple[int, str], ...] = ()
    """Each with the number of attempts before it."""
    as_pair: Attempt | None = None
    """The other reading of a game of just two small numbers. The rest of the file decides."""
    forfeit: Forfeit | None = None
    """One that the record states."""
    notices: tuple[Notice, ...] = ()

    def noting(self, kind: str, message: str) -> "Entry":
        return self._replace(notices=(*self.notices, Notice(kind, message)))


class BadRecordError(RecordError):
    """A game that cannot be read. A reader yields this in its place, and goes on if it can."""

    def __init__(
        self,
        cause: str,
        place: str | None = None,
        hint: str | None = None,
        *,
        option: str | None = None,
    ) -> None:
        super().__init__(cause, option=option)
        self.cause = cause
        self.place = place
        self.hint = hint
        self.source: str | None = None
        self.index = 1
        self.shape: str | None = None
        self.ends_file = False
        """Nothing after this could be read."""

    @property
    def message(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    @property
    def without_hint(self) -> str:
        return f"{self.source}: {self.message}" if self.source else self.message

    def __str__(self) -> str:
        return f"{self.without_hint}\n{self.hint}" if self.hint else self.without_hint


class NoRecordError(BadRecordError):
    """What was read is nothing like a game, so it may be another kind of file."""

    def __init__(self, finding: str, place: str | None = None, seems: str = PLAIN_TEXT) -> None:
        super().__init__(f"{finding}; {WHAT_WE_READ}" if seems is PLAIN_TEXT else finding, place)
        self.finding, self.seems = finding, seems


Written = Entry | RawBoard | BadRecordError


def entry_or_error(read: Callable[..., Entry], *arguments: object) -> Entry | BadRecordError:
    try:
        return read(*arguments)
    except BadRecordError as error:
        return error


def until_error(read: Callable[[], Iterator[Written]]) -> Iterator[Written]:
    """What `read` gives, and last of all any error that it cannot get past."""
    try:
        yield from read()
    except BadRecordError as error:
        error.ends_file = True
        yield error


def place_at(line: int, column: int) -> str:
    return f"line {line}, column {column}"
