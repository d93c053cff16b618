"""Rows of cells, and the edits that a terminal makes to them. It knows no cursor.

Rows are tuples that an edit replaces, so a frame shares every other row with the frame before.
"""

from ..style import BLANK, Cell, Row
from ..text import cut, cut_from, fitted
from .scrolled_rows import WrappedRow, unfinished_line

_MAX_CELLS_BEFORE = 2000


class Grid:
    """The main screen or the alternate one."""

    def __init__(self, columns: int, height: int) -> None:
        self.columns = columns
        self.rows: list[Row] = [(BLANK,) * columns] * height
        self.wrapped_at = [0] * height
        """For each row, the column at which its text wrapped into the next row, or 0."""
        self.before: Row = ()
        """What has scrolled off of the line that the top row goes on with."""

    def put(self, x: int, y: int, cells: Row) -> None:
        if cells and y < len(self.rows):
            row = self.rows[y]
            self.rows[y] = cut(row, x, cells[0]) + cells + cut_from(row, x + len(cells), cells[-1])
            if self.wrapped_at[y]:  # a row that has become wider may be written beyond that
                self.wrapped_at[y] = max(self.wrapped_at[y], x + len(cells))

    def erase(self, start: int, end: int, y: int, blank: Cell) -> None:
        self.put(start, y, (blank,) * (min(end, self.columns) - start))
        if start < self.columns <= end and y < len(self.rows):
            self.wrapped_at[y] = 0
            if start == y == 0:
                self.before = ()

    def insert(self, x: int, y: int, cells: Row, end: int) -> None:
        """What is pushed to column `end` is lost, and what stands from there on stays."""
        if cells and y < len(self.rows) and x < end:
            row = self.rows[y]
            pushed = cut(row, x, cells[0]) + cells + cut_from(row, x, cells[0])
            self.rows[y] = cut(pushed, end, cells[-1]) + cut_from(row, end)

    def delete(self, x: int, y: int, count: int, blank: Cell, end: int) -> None:
        """The cells before column `end` close the gap."""
        if y < len(self.rows) and x < end:
            row = self.rows[y]
            closed = cut(row, x, blank) + cut_from(cut(row, end), x + count, blank)
            self.rows[y] = fitted(closed, end, blank) + cut_from(row, end)

    def erase_rows(self, start: int, end: int, blank: Cell) -> None:
        count = len(self.rows[start:end])
        self.rows[start:end] = [(blank,) * self.columns] * count
        self.wrapped_at[start:end] = [0] * count
        if count and not start:
            self.before = ()

    def scroll(self, top: int, bottom: int, count: int, blank: Cell, columns: range | None) -> None:
        """Move the rows from `top` to `bottom` up, or with a negative `count` down.

        With `columns`, only that part of each row moves.
        """
        if columns:
            self._scroll_part(range(top, bottom + 1), columns, count, blank)
            return
        if count == 1 and not (self.before or self.wrapped_at[0]):  # as each line of a flood does
            del self.rows[top], self.wrapped_at[top]
            self.rows.insert(bottom, (blank,) * self.columns)
            self.wrapped_at.insert(bottom, 0)
            return
        moved = min(abs(count), bottom + 1 - top)
        low = bottom + 1 - moved
        gone, new = (top, low) if count > 0 else (low, top)
        for y in range(moved if gone == 0 else 0):
            x = self.wrapped_at[y]
            self.before = (self.before + self.rows[y][:x])[-_MAX_CELLS_BEFORE:] if x else ()
        del self.rows[gone : gone + moved], self.wrapped_at[gone : gone + moved]
        self.rows[new:new] = [(blank,) * self.columns] * moved
        self.wrapped_at[new:new] = [0] * moved

    def _scroll_part(self, rows: range, columns: range, count: int, blank: Cell) -> None:
        parts = {y: cut_from(cut(self.rows[y], columns.stop), columns.start) for y in rows}
        for y in rows:
            self.put(columns.start, y, parts.get(y + count) or (blank,) * len(columns))
            self.wrapped_at[y] = 0

    def show(self, rows: list[WrappedRow], above: list[WrappedRow]) -> None:
        """Take `rows`, of any size, in place of all."""
        self.rows, self.wrapped_at = [row for row, _ in rows], [end for _, end in rows]
        self.columns, self.before = len(self.rows[0]), unfinished_line(above)[-_MAX_CELLS_BEFORE:]

    def crop(self, columns: int, height: int, lost_above: int) -> None:
        """Cut or pad to a new size, and wrap no line anew."""
        kept = self.rows[lost_above : lost_above + height]
        self.rows = [fitted(row, columns) for row in kept]
        self.rows += [(BLANK,) * columns] * (height - len(kept))
        wrapped_at = self.wrapped_at[lost_above:] + [0] * height
        self.wrapped_at = [x if x <= columns else 0 for x in wrapped_at[:height]]
        self.columns = columns
