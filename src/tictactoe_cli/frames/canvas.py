"""The canvas that frames are drawn on."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from .frame import TICK_MS, Frame, Size, checked_size
from .style import BLANK, PLAIN, Cell, Row, Style, checked_style
from .text import cells


class Canvas:
    """A screen to draw on. What falls outside it is cut off.

    Rows that were not drawn on stay shared with the frames before, which is what makes finding
    the changes between frames nearly free.
    """

    def __init__(self, size: Size) -> None:
        self.size = columns, rows = checked_size(size)
        self._rows: list[Row] = [(BLANK,) * columns] * rows

    @classmethod
    def over(cls, frame: Frame) -> Canvas:
        """A canvas that starts with the picture of `frame`."""
        canvas = cls(frame.size)
        canvas._rows = list(frame.rows)
        return canvas

    def write(self, x: int, y: int, text: str, style: Style = PLAIN) -> None:
        """Write one line of text from column `x` of row `y`, both counted from 0."""
        self._put(x, y, cells(text, checked_style(style)))

    def stamp(self, x: int, y: int, lines: Iterable[str], style: Style = PLAIN) -> None:
        """Draw a picture of several lines. What lies under its spaces stays visible."""
        for right, down, run in _ink_runs(tuple(lines), checked_style(style)):
            self._put(x + right, y + down, run)

    def frame(self, duration_ms: int = TICK_MS, marker: str | None = None) -> Frame:
        return Frame(tuple(self._rows), duration_ms, marker)

    def _put(self, x: int, y: int, run: Row) -> None:
        columns, rows = self.size
        end = x + len(run)
        if not (run and 0 <= y < rows and end > 0 and x < columns):
            return
        if x < 0:
            run, x = _from(run, -x), 0
        if end > columns:
            run, end = cut(run, columns - x), columns
        row = self._rows[y]
        self._rows[y] = cut(row, x) + run + _from(row, end)


def cut(row: Row, end: int) -> Row:
    """`row[:end]`, with a space in place of a wide grapheme that this cuts in two."""
    if 0 < end < len(row) and not row[end].char:
        return (*row[: end - 1], Cell(" ", row[end].style))
    return row[:end]


def _from(row: Row, start: int) -> Row:
    if start < len(row) and not row[start].char:
        return (Cell(" ", row[start].style), *row[start + 1 :])
    return row[start:]


@lru_cache(maxsize=1024)
def _ink_runs(lines: tuple[str, ...], style: Style) -> list[tuple[int, int, Row]]:
    runs = []
    for y, line in enumerate(lines):
        x = 0
        for gap, ink in re.findall("( *)([^ ]+)", line):
            run = cells(ink, style)
            runs.append((x + len(gap), y, run))
            x += len(gap) + len(run)
    return runs
