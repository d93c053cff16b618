"""Finds the cursor in a golden, which stores it only as a cell whose `reverse` is flipped."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ..framefile.lines import Line, row_of
from ..frames.cursor import reversed_at
from ..frames.style import Row

Place = tuple[int, int]
Lines = tuple[Line, ...]


class Picture(NamedTuple):
    rows: tuple[Row, ...]
    """Without the cursor, if it moved."""
    cursor: Place | None = None


def split_moved_cursor(old: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Picture, Picture]:
    """Both pictures, with the cursor taken out of each unless it is in the same place.

    The cursor is a lone reversed cell that the other side lacks. Where only one side has such a
    cell it must be blank, or any letter that became reversed would pass for a cursor. This is a
    guess, which only words a message.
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


class CursorFinder:
    """Tells a golden's cursor from a highlight, with the help of the actual frames.

    Those know their cursor. So the golden's is the one reversed cell by which it differs from an
    actual screen with the same text. A highlight that moved differs by two, and is no cursor.
    """

    def __init__(self, actual: Iterable[tuple[Lines, Place | None]], columns: int) -> None:
        """`actual` has each screen without its cursor, and the cursor."""
        self._columns = columns
        self._cursors: dict[tuple[str, ...], dict[frozenset[Place], set[Place | None]]] = {}
        """By a screen's text and its reversed cells: the cursors that it was shown with."""
        self._shows_cursor = False
        for lines, cursor in actual:
            by_highlights = self._cursors.setdefault(_texts(lines), {})
            by_highlights.setdefault(self._reversed(lines), set()).add(cursor)
            self._shows_cursor |= bool(cursor)

    def cursor_in(self, lines: Lines) -> Place | None:
        shown = self._reversed(lines)
        possible: list[Place | None] = []
        for highlights, cursors in self._cursors.get(_texts(lines), {}).items():
            if len(flipped := shown ^ highlights) <= 1:
                if (cursor := min(flipped, default=None)) in cursors:
                    return cursor
                if not cursor or any(cursors) or self._is_blank(lines, cursor):
                    possible.append(cursor)
        if possible:
            return None if None in possible else possible[0]
        cursor = likely_cursor(lines, self._columns)
        return cursor if cursor and (self._shows_cursor or self._is_blank(lines, cursor)) else None

    def _reversed(self, lines: Lines) -> frozenset[Place]:
        marked = ((y, line) for y, line in enumerate(lines) if "reverse" in line.styles)
        return frozenset((x, y) for y, line in marked for x in _reversed_in(line, self._columns))

    def _is_blank(self, lines: Lines, place: Place) -> bool:
        return row_of(lines[place[1]], self._columns)[place[0]].char == " "


def likely_cursor(lines: Lines, columns: int) -> Place | None:
    """The only lone reversed blank, or else the only lone reversed cell."""
    rows = [row_of(line, columns) if "reverse" in line.styles else () for line in lines]
    lone = list(_lone_reversed_cells(rows))
    places = [(x, y) for x, y in lone if rows[y][x].char == " "] or lone
    return places[0] if len(places) == 1 else None


def _texts(lines: Lines) -> tuple[str, ...]:
    return tuple([line.text for line in lines])


@lru_cache(maxsize=1024)
def _reversed_in(line: Line, columns: int) -> list[int]:
    return [x for x, cell in enumerate(row_of(line, columns)) if cell.char and cell.style.reverse]


def _lone_reversed_cells(rows: Iterable[Row]) -> Iterator[Place]:
    for y, row in enumerate(rows):
        for is_reversed, run in groupby(enumerate(row), lambda item: item[1].style.reverse):
            if is_reversed and len(columns := [x for x, cell in run if cell.char]) == 1:
                yield columns[0], y
