"""Which cell a written move means, and what a file's numbers say about that."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..game.rules import CELL_NAMES
from .entry import Entry


class Survey(NamedTuple):
    """What the numbers of a whole file show."""

    zeros: int
    """Signs that they count from 0."""
    tops: int
    """Signs that they count from 1: a 9, or a 3 in a pair."""
    has_cells: bool
    """Some game has numbers that are whole cells beyond doubt."""
    has_pairs: bool

    @property
    def base(self) -> int | None:
        return None if self.zeros == self.tops else int(self.tops > self.zeros)


def survey(entries: Iterable[Entry]) -> Survey:
    zeros = tops = doubtful_threes = 0
    has_cells = has_pairs = False
    for entry in entries:
        if entry.as_pair:
            zeros += entry.as_pair.values.count(0)
            doubtful_threes += entry.as_pair.values.count(3)
            continue
        for kind, values, _, _ in entry.moves:
            if kind == "number":
                zeros, tops, has_cells = zeros + (0 in values), tops + (9 in values), True
            elif kind == "pair":
                zeros, tops, has_pairs = zeros + values.count(0), tops + values.count(3), True
    return Survey(zeros, tops + (0 if has_cells else doubtful_threes), has_cells, has_pairs)


@lru_cache(maxsize=256)
def cell_name(kind: str, values: tuple[int, ...], base: int, layout: str | None) -> str:
    """The cell of a move, or "" if it is off the board or unreadable."""
    if kind == "name":
        row, column = values
        if layout == "chess":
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
