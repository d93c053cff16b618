"""Tells a cursor that moved from a change of style. A golden stores it as a reversed cell."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..frames.cursor import reversed_at
from ..frames.style import Row

Place = tuple[int, int]


class Picture(NamedTuple):
    rows: tuple[Row, ...]
    """Without the cursor, if it moved."""
    cursor: Place | None = None


def split_moved_cursor(old: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Picture, Picture]:
    """Both pictures, with the cursor taken out of each unless it is in the same place.

    The cursor is a lone reversed cell that the other side lacks. Where only one side has such a
    cell it must be blank, or any letter that became reversed would pass for a cursor.
    """
    was, now = set(_lone_reversed_cells(old)), set(_lone_reversed_cells(new))
    sides = [(old, was - now), (new, now - was)]
    chars = [rows[y][x].char for rows, places in sides for x, y in places]
    if chars != [" "] and not all(len(places) == 1 for _, places in sides):
        return Picture(old), Picture(new)
    before, after = (
        next((Picture(reversed_at(rows, *place), place) for place in places), Picture(rows))
        for rows, places in sides
    )
    return before, after


def _lone_reversed_cells(rows: tuple[Row, ...]) -> Iterator[Place]:
    for y, row in enumerate(rows):
        for is_reversed, run in groupby(enumerate(row), lambda item: item[1].style.reverse):
            if is_reversed and len(columns := [x for x, cell in run if cell.char]) == 1:
                yield columns[0], y
