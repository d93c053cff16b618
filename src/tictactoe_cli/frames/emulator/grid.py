"""Rows of cells, and the edits that a terminal makes to them. It knows no cursor.

Rows are tuples that an edit replaces, so a frame shares every other row with the frame before.
"""

from ..style import BLANK, Cell, Row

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
            self.rows[y] = before(row, x, cells[0]) + cells + _from(row, x + len(cells), cells[-1])

    def erase(self, start: int, end: int, y: int, blank: Cell) -> None:
        self.put(start, y, (blank,) * (min(end, self.columns) - start))

    def insert(self, x: int, y: int, cells: Row) -> None:
        if cells and y < len(self.rows) and x < self.columns:
            row = before(self.rows[y], x, cells[0]) + cells + _from(self.rows[y], x, cells[0])
            self.rows[y] = before(row, self.columns, cells[-1])

    def delete(self, x: int, y: int, count: int, blank: Cell) -> None:
        if y < len(self.rows) and x < self.columns:
            row = before(self.rows[y], x, blank) + _from(self.rows[y], x + count, blank)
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
        self.rows = [before(row, columns, BLANK) + (BLANK,) * (columns - len(row)) for row in kept]
        self.rows += [(BLANK,) * columns] * (height - len(kept))
        self.tab_stops |= set(range(-(-self.columns // TAB) * TAB, columns, TAB))
        self.columns, self.top, self.bottom = columns, 0, height - 1


def before(row: Row, end: int, cutter: Cell) -> Row:
    """`row[:end]`, with a space in the style of `cutter` for a wide grapheme that is halved."""
    if end < len(row) and not row[end].char:
        return (*row[: end - 1], Cell(" ", cutter.style))
    return row[:end]


def _from(row: Row, start: int, cutter: Cell) -> Row:
    if start < len(row) and not row[start].char:
        return (Cell(" ", cutter.style), *row[start + 1 :])
    return row[start:]
