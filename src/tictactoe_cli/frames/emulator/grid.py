"""Rows of cells, and the edits that a terminal makes to them. It knows no cursor.

Rows are tuples that an edit replaces, so a frame shares every other row with the frame before.
"""

from ..style import BLANK, Cell, Row
from ..text import cut, cut_from

TAB = 8


class Grid:
    """The main screen or the alternate one. Each has its own margins and tab stops."""

    def __init__(self, columns: int, height: int, blank: Cell = BLANK) -> None:
        self.columns = columns
        self.rows: list[Row] = [(blank,) * columns] * height
        self.top, self.bottom = 0, height - 1
        """The first and the last row that scroll."""
        self.tab_stops = set(range(0, columns, TAB))

    def put(self, x: int, y: int, cells: Row) -> None:
        if cells and y < len(self.rows):
            row = self.rows[y]
            self.rows[y] = cut(row, x, cells[0]) + cells + cut_from(row, x + len(cells), cells[-1])

    def erase(self, start: int, end: int, y: int, blank: Cell) -> None:
        self.put(start, y, (blank,) * (min(end, self.columns) - start))

    def insert(self, x: int, y: int, cells: Row) -> None:
        if cells and y < len(self.rows) and x < self.columns:
            row = cut(self.rows[y], x, cells[0]) + cells + cut_from(self.rows[y], x, cells[0])
            self.rows[y] = cut(row, self.columns, cells[-1])

    def delete(self, x: int, y: int, count: int, blank: Cell) -> None:
        if y < len(self.rows) and x < self.columns:
            row = cut(self.rows[y], x, blank) + cut_from(self.rows[y], x + count, blank)
            self.rows[y] = row + (blank,) * (self.columns - len(row))

    def erase_rows(self, start: int, end: int, blank: Cell) -> None:
        self.rows[start:end] = [(blank,) * self.columns] * len(self.rows[start:end])

    def scroll(self, top: int, count: int, blank: Cell) -> None:
        """Move the rows from `top` to the bottom margin up, or with a negative `count` down."""
        region = self.rows[top : self.bottom + 1]
        fresh = [(blank,) * self.columns] * min(abs(count), len(region))
        moved = region[count:] + fresh if count > 0 else fresh + region[:count]
        self.rows[top : self.bottom + 1] = moved

    def resize(self, columns: int, height: int, lost_above: int) -> None:
        """Crop or pad. As in xterm, lines are not wrapped anew."""
        kept = self.rows[lost_above : lost_above + height]
        self.rows = [cut(row, columns, BLANK) + (BLANK,) * (columns - len(row)) for row in kept]
        self.rows += [(BLANK,) * columns] * (height - len(kept))
        self.tab_stops |= set(range(-(-self.columns // TAB) * TAB, columns, TAB))
        self.columns, self.top, self.bottom = columns, 0, height - 1
