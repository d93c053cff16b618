"""Finds the cursor in a frame that has it only as a cell whose `reverse` is flipped.

A file notes the cursor where this could go wrong, but those of older releases do not.
"""

from collections.abc import Callable, Iterable

from ..framefile.lines import Line, Place, lone_reversed_columns, reversed_columns, row_of

Lines = tuple[Line, ...]


def moved_cursor(old: Lines, new: Lines, columns: int) -> tuple[Place | None, Place | None]:
    """The cursor of each side, unless it is in the same place. This guess only words a message.

    The cursor is a lone reversed cell that the other side lacks. Where only one side has such a
    cell it must be blank, or any letter that became reversed would pass for a cursor.
    """
    was, now = _lone_reversed(old, columns), _lone_reversed(new, columns)
    sides = [(old, was - now), (new, now - was)]
    blanks = [_is_blank(lines, place, columns) for lines, places in sides for place in places]
    if blanks == [True] or len(was - now) == len(now - was) == 1:
        return min(was - now, default=None), min(now - was, default=None)
    return None, None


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
        shown, columns = self._reversed(lines), self._columns
        possible: list[Place | None] = []
        for highlights, cursors in self._cursors.get(_texts(lines), {}).items():
            if len(flipped := shown ^ highlights) <= 1:
                if (cursor := min(flipped, default=None)) in cursors:
                    return cursor
                if not cursor or (shown and (any(cursors) or _is_blank(lines, cursor, columns))):
                    possible.append(cursor)
        if possible:
            return None if None in possible else possible[0]
        cursor = likely_cursor(lines, columns)
        is_likely = cursor and (self._shows_cursor or _is_blank(lines, cursor, columns))
        return cursor if is_likely else None

    def _reversed(self, lines: Lines) -> frozenset[Place]:
        return frozenset(_places(reversed_columns, lines, self._columns))


def likely_cursor(lines: Lines, columns: int) -> Place | None:
    """The only lone reversed blank, or else the only lone reversed cell."""
    lone = _lone_reversed(lines, columns)
    places = {place for place in lone if _is_blank(lines, place, columns)} or lone
    return min(places) if len(places) == 1 else None


def _texts(lines: Lines) -> tuple[str, ...]:
    return tuple([line.text for line in lines])


def _is_blank(lines: Lines, place: Place, columns: int) -> bool:
    return row_of(lines[place[1]], columns)[place[0]].char == " "


def _lone_reversed(lines: Lines, columns: int) -> set[Place]:
    return _places(lone_reversed_columns, lines, columns)


def _places(find: Callable[[Line, int], Iterable[int]], lines: Lines, columns: int) -> set[Place]:
    marked = ((y, line) for y, line in enumerate(lines) if "reverse" in line.styles)
    return {(x, y) for y, line in marked for x in find(line, columns)}
