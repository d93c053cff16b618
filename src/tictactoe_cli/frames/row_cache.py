"""Works something out once for each row. Frames share their rows, and to hash one is slow."""

from collections.abc import Callable
from operator import itemgetter
from typing import TypeVar

from .style import Row

T = TypeVar("T")

_ROWS_CACHED = 1024
_char = itemgetter(0)


def cached_by_row(function: Callable[[Row], T]) -> Callable[[Row], T]:
    """`function`, which remembers its results by the identity of the row."""
    known: dict[int, tuple[Row, T]] = {}  # holding the row keeps its id from being reused

    def cached(row: Row) -> T:
        if not (entry := known.get(id(row))):
            if len(known) >= _ROWS_CACHED:
                known.clear()
            entry = known[id(row)] = row, function(row)
        return entry[1]

    return cached


@cached_by_row
def text_of(row: Row) -> str:
    return "".join(map(_char, row))
