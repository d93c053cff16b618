"""Rows of cells, and the edits that a terminal makes to them. It knows no cursor.

Rows are tuples that an edit replaces, so a frame shares every other row with the frame before.
"""

from ..style import BLANK, Cell, Row
from ..text import cut, cut_from, fitted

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

    def erase(self, start: int, end: int, y: int, blank: Cell) -> None:
        self.put(start, y, (blank,) * (min(end, self.columns) - start))
        if start < self.columns <= end and y < len(self.rows):
            self.wrapped_at[y] = 0
            if start == y == 0:
                self.before = ()

    def insert(self, x: int, y: int, cells: Row) -> None:
        if cells and y < len(self.rows) and x < self.columns:
            row = cut(self.rows[y], x, cells[0]) + cells + cut_from(self.rows[y], x, cells[0])
            self.rows[y] = cut(row, self.columns, cells[-1])

    def delete(self, x: int, y: int, count: int, blank: Cell) -> None:
        if y < len(self.rows) and x < self.columns:
            row = cut(self.rows[y], x, blank) + cut_from(self.rows[y], x + count, blank)
            self.rows[y] = fitted(row, self.columns, blank)

    def erase_rows(self, start: int, end: int, blank: Cell) -> None:
        count = len(self.rows[start:end])
        self.rows[start:end] = [(blank,) * self.columns] * count
        self.wrapped_at[start:end] = [0] * count
        if count and not start:
            self.before = ()

    def scroll(self, top: int, bottom: int, count: int, blank: Cell) -> None:
        """Move the rows from `top` to `bottom` up, or with a negative `count` down."""
        moved = min(abs(count), bottom + 1 - top)
        low = bottom + 1 - moved
        gone, new = (top, low) if count > 0 else (low, top)
        for y in range(moved if gone == 0 else 0):
            x = self.wrapped_at[y]
            self.before = (self.before + self.rows[y][:x])[-_MAX_CELLS_BEFORE:] if x else ()
        del self.rows[gone : gone + moved], self.wrapped_at[gone : gone + moved]
        self.rows[new:new] = [(blank,) * self.columns] * moved
        self.wrapped_at[new:new] = [0] * moved

    def resize(self, columns: int, height: int, lost_above: int) -> None:
        """Crop or pad. As in xterm, lines are not wrapped anew."""
        kept = self.rows[lost_above : lost_above + height]
        self.rows = [fitted(row, columns) for row in kept]
        self.rows += [(BLANK,) * columns] * (height - len(kept))
        wrapped_at = self.wrapped_at[lost_above:] + [0] * height
        self.wrapped_at = [x if x <= columns else 0 for x in wrapped_at[:height]]
        self.columns = columns
