"""Where the main screen's text goes when its size changes: lines are wrapped anew.

Rows end up where xterm.js puts them, except where that would lose text. It drops rows beneath the
cursor to make room, and cuts the cursor's line at the new edge.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ..style import BLANK, Row
from ..text import fitted
from .scrolled_rows import WrappedRow


class Buffer(NamedTuple):
    """The scrollback and the screen, as one list."""

    rows: list[WrappedRow]
    top: int
    """The screen's first row."""
    x: int
    y: int
    """The cursor's row, counted like `top`."""


def resized(layout: Buffer, columns: int, height: int, *, is_editing: bool) -> Buffer:
    """`is_editing` says that a line editor has the cursor, and will draw its line again."""
    layout = _with_height(layout, height)
    if columns == len(layout.rows[-1][0]):
        return layout
    rows, x, y = _with_width(layout, columns, is_editing)
    # Beneath a scrollback the last row stays in its place, and otherwise the first.
    top = len(rows) - height if layout.top else _rows_in_use(rows, y) - height
    return _shown_from(top, Buffer(rows, 0, x, y), height)


def rewrapped(rows: list[WrappedRow], columns: int) -> list[WrappedRow]:
    """For rows that have no cursor."""
    return [row for line in _lines(rows) for row in _wrapped(line, columns)]


def _with_height(layout: Buffer, height: int) -> Buffer:
    rows, top, _, y = layout
    if y < len(rows) - 1:  # only a cursor in the last row draws rows back from the scrollback
        return _shown_from(max(top, _rows_in_use(rows, y) - height), layout, height)
    return _shown_from(len(rows) - height, layout, height)


def _shown_from(top: int, layout: Buffer, height: int) -> Buffer:
    """The cursor stays in sight, so rows that are more than a screen beneath it are lost."""
    top = max(min(top, layout.y), 0)
    rows = layout.rows[: top + height]
    rows += [((BLANK,) * len(rows[-1][0]), 0)] * (top + height - len(rows))
    return layout._replace(rows=rows, top=top)


def _rows_in_use(rows: list[WrappedRow], cursor_y: int) -> int:
    beneath = range(len(rows) - 1, cursor_y, -1)
    return 1 + next((y for y in beneath if _length(rows[y][0])), cursor_y)


def _with_width(
    layout: Buffer, columns: int, is_editing: bool
) -> tuple[list[WrappedRow], int, int]:
    """The new rows, and the cursor's place in them."""
    rows: list[WrappedRow] = []
    start = x = y = 0
    for line in _lines(layout.rows):
        if start <= layout.y < start + len(line):
            new, x, down = _cursor_line(line, layout.x, layout.y - start, columns, is_editing)
            y = len(rows) + down
        else:
            new = _wrapped(line, columns)
        rows += new
        start += len(line)
    return rows, x, y


def _cursor_line(
    line: list[WrappedRow], x: int, y: int, columns: int, is_editing: bool
) -> tuple[list[WrappedRow], int, int]:
    """It keeps its rows if it can, since a shell goes up by their number to draw it again."""
    if is_editing or all((end or _length(row)) <= columns for row, end in line):
        line = [(fitted(row, columns), min(end, columns)) for row, end in line]
    else:
        x += sum(end for _, end in line[:y])
        line, y = _wrapped(line, columns), 0
        while 0 < line[y][1] <= x and y < len(line) - 1:
            x, y = x - line[y][1], y + 1
    is_full = _length(line[y][0]) == columns  # then the next letter wraps, and overwrites nothing
    return line, min(x, columns if is_full else columns - 1), y


def _lines(rows: list[WrappedRow]) -> Iterator[list[WrappedRow]]:
    start = 0
    for after, (_, end) in enumerate(rows, 1):
        if not end or after == len(rows):
            yield rows[start:after]
            start = after


def _wrapped(line: list[WrappedRow], columns: int) -> list[WrappedRow]:
    """Blanks at the end of a line begin no row. A wide grapheme moves to the next row whole."""
    cells, goes_on = line[-1]
    if len(line) > 1 or goes_on:
        cells = tuple(chain.from_iterable(row[: end or None] for row, end in line))
    length = len(cells) if goes_on else _length(cells, at_least=columns)
    rows, start = [], 0
    while length - start > columns:
        end = columns - (columns > 1 and not cells[start + columns].char)
        rows.append((fitted(fitted(cells[start : start + end + 1], end), columns), end))
        start += end + (not cells[start + end].char)  # one column has no room for a wide grapheme
    return [*rows, (fitted(cells[start:], columns), length - start if goes_on else 0)]


def _length(cells: Row, at_least: int = 0) -> int:
    """Without the blanks at the end."""
    if cells[at_least:].count(BLANK) >= len(cells) - at_least:  # as in most rows, and quick
        return at_least
    ends = range(len(cells), at_least, -1)
    return next((end for end in ends if cells[end - 1].char != " "), at_least)
