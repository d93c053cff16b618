"""The canvas that frames are drawn on."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from ..errors import FrameError
from .frame import TICK_MS, Frame, Size, checked_size
from .style import BLANK, PLAIN, Cell, Row, Style, checked_style
from .text import cells, cut, cut_from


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
        self._put(x, y, [(0, cells(text, checked_style(style)))])

    def stamp(self, x: int, y: int, lines: Iterable[str] | Frame, style: Style = PLAIN) -> None:
        """Draw a picture of several lines. What lies under its spaces stays visible.

        A frame keeps its own styles, and only its spaces without a style let the canvas through.
        """
        style = checked_style(style)
        if isinstance(lines, Frame):
            if style != PLAIN:
                raise FrameError("a Frame has its own styles, so stamp it without a style")
            for row, cells_in_row in enumerate(lines.rows, y):
                self._put(x, row, _runs_between_blanks(cells_in_row))
        else:
            for row, line in enumerate(lines, y):
                self._put(x, row, _ink_runs(line, style))

    def frame(self, duration_ms: int = TICK_MS, marker: str | None = None) -> Frame:
        return Frame(tuple(self._rows), duration_ms, marker)

    def _put(self, x: int, y: int, runs: list[tuple[int, Row]]) -> None:
        """Each of `runs` is a distance from `x`, and the cells that go there."""
        columns, rows = self.size
        if not (runs and 0 <= y < rows):
            return
        row = list(self._rows[y])
        for offset, run in runs:
            start = x + offset
            if start < 0:
                run, start = cut_from(run, -start), 0
            if (end := start + len(run)) > columns:
                run, end = cut(run, max(columns - start, 0)), columns
            if not run:
                continue
            # Half of a wide grapheme cannot stay.
            if not row[start].char:
                row[start - 1] = Cell(" ", row[start].style)
            if end < columns and not row[end].char:
                row[end] = Cell(" ", row[end].style)
            row[start:end] = run
        self._rows[y] = tuple(row)


def _runs_between_blanks(row: Row) -> list[tuple[int, Row]]:
    runs = []
    x = 0
    for is_blank, group in groupby(row, BLANK.__eq__):
        run = tuple(group)
        if not is_blank:
            runs.append((x, run))
        x += len(run)
    return runs


@lru_cache(maxsize=4096)
def _ink_runs(line: str, style: Style) -> list[tuple[int, Row]]:
    runs = []
    x = 0
    for gap, ink in re.findall("( *)([^ ]+)", line):
        run = cells(ink, style)
        runs.append((x + len(gap), run))
        x += len(gap) + len(run)
    return runs
