"""Which cell a written move means, and what a file's numbers say about that."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...game.rules import CELL_NAMES
from ..entry import Entry


class Survey(NamedTuple):
    """What the moves of a whole file show."""

    zeros: int
    """Signs that they count from 0."""
    tops: int
    """Signs that they count from 1: a 9, or a 3 in a pair."""
    has_cells: bool
    """Some game has numbers that are whole cells beyond doubt."""
    has_pairs: bool
    is_foreign: bool
    """Most games are, so their attempts are not just illegal."""

    @property
    def base(self) -> int | None:
        return None if self.zeros == self.tops else int(self.tops > self.zeros)


def survey(entries: Iterable[Entry]) -> Survey:
    zeros = tops = doubtful_threes = foreign_lead = 0
    has_cells = has_pairs = False
    for entry in entries:
        foreign_lead += 1 if is_foreign(entry) else -1
        if entry.as_pair:
            zeros += entry.as_pair.values.count(0)
            doubtful_threes += entry.as_pair.values.count(3)
            continue
        for kind, values, _, _, refused in entry.moves:
            if refused:
                continue
            if kind == "number":
                zeros, tops, has_cells = zeros + (0 in values), tops + (9 in values), True
            elif kind == "pair":
                zeros, tops, has_pairs = zeros + values.count(0), tops + values.count(3), True
    tops += 0 if has_cells else doubtful_threes
    return Survey(zeros, tops, has_cells, has_pairs, foreign_lead > 0)


def is_foreign(entry: Entry) -> bool:
    """Whether so few attempts are on the board that this is another game, or another notation."""
    strays = [move for move in entry.moves if not _may_be_cell(move[0], move[1])]
    if len(strays) < 2:
        return False
    known = len(entry.moves) - len(strays)
    # A player who answers in words is still playing this game, if any move at all is a cell.
    kinds = ("name", "number", "pair") if known else ("name", "number", "pair", "unreadable")
    distinct = {move.text for move in strays if move.kind in kinds and not move.refused}
    return len(distinct) >= (max(3, known) if known else 2)


@lru_cache(maxsize=256)
def _may_be_cell(kind: str, values: tuple[int, ...]) -> bool:
    return any(cell_name(kind, values, base, None) for base in (0, 1))


@lru_cache(maxsize=256)
def cell_name(kind: str, values: tuple[int, ...], base: int, layout: str | None) -> str:
    """The cell of a move, or "" if it is off the board or unreadable."""
    if kind in ("name", "drawn"):
        row, column = values
        if layout == "chess" and kind == "name":
            row = 2 - row
    elif kind == "pair":
        row, column = values[0] - base, values[1] - base
    elif kind == "number":
        row, column = divmod(values[0] - base, 3)
        if layout == "pettingzoo":
            row, column = column, row
        elif layout == "numpad":
            row = 2 - row
    else:
        return ""
    return CELL_NAMES[3 * row + column] if 0 <= row < 3 and 0 <= column < 3 else ""
