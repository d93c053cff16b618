"""Writes, scrolls and erases cells at the cursor."""

from ..style import Cell, Row, Style
from .grid import Grid
from .movement import Movement
from .pen import Pen
from .private_modes import AUTOWRAP


class Editing(Movement):
    """The part of a screen that changes the grid that shows."""

    grid: Grid
    pen: Pen
    inserting: bool
    newline_mode: bool

    @property
    def _side_margins(self) -> range | None:
        """The columns that scroll, unless all do."""
        is_narrower = self.left or self.right < self.columns - 1
        return range(self.left, self.right + 1) if is_narrower else None

    # Text

    def write(self, cells: Row) -> None:
        """Narrow cells, or the two of one wide grapheme."""
        width = 1 if cells[-1].char else 2
        start = 0
        while start < len(cells):
            if self.x + width > self.edge:
                if width > self.columns:
                    return
                if AUTOWRAP in self.modes:
                    self._wrap(cells[start].style)
                else:
                    self.x = self.edge - 1
                    if width == 2:
                        return
            fitting = cells[start : start + self.edge - self.x]
            self._put(fitting)
            self.x += len(fitting)
            start += len(fitting)

    def rewrite_last(self, start: int, cells: Row, added: str) -> None:
        """The grapheme in column `start`, before the cursor, has become longer by `added`."""
        if len(cells) == self.x - start:
            self.grid.put(start, self.y, cells)
        else:
            self.grid.erase(start, self.x, self.y, Cell(" ", cells[0].style))
            self.x = start
            self.write(cells)

    def _wrap(self, style: Style) -> None:
        pen, self.pen = self.pen, Pen(style)
        self.grid.erase(self.x, self.edge, self.y, self.pen.cell(" "))
        if self._side_margins is None:  # between margins, only a part of the row goes on
            self.grid.wrapped_at[self.y] = self.x
        self.next_line()
        self.pen = pen

    def _put(self, cells: Row) -> None:
        if self.inserting and self.is_between_side_margins:
            self.grid.insert(self.x, self.y, cells, self.edge)
        else:
            self.grid.put(self.x, self.y, cells)

    # Scrolling

    def line_feed(self) -> None:
        self.next_line() if self.newline_mode else self.index()

    def next_line(self) -> None:
        self.index()
        self.to_line_start()

    def index(self, down: int = 1) -> None:
        """One row down or up. At the margin the text moves, in place of the cursor."""
        if self.y == (self.bottom if down > 0 else self.top) and self.is_between_side_margins:
            self.scroll(down)
            if self.x < self.edge:
                return
        self.move_by(0, down)

    def scroll(self, up: int) -> None:
        columns = self._side_margins
        if up > 0 and self.top == 0 and not columns:
            self._keep(min(up, self.bottom + 1))
        self.grid.scroll(self.top, self.bottom, up, self.pen.erased, columns)

    def _keep(self, count: int) -> None:
        """So many rows are about to scroll off the top. A screen keeps them in its scrollback."""

    # Inserting and erasing

    def delete_lines(self, count: int) -> None:
        """A negative `count` inserts them."""
        self.move_by(0, 0)
        if self.top <= self.y <= self.bottom and self.is_between_side_margins:
            self.grid.scroll(self.y, self.bottom, count, self.pen.erased, self._side_margins)
            self.to_line_start()

    def insert_cells(self, count: int) -> None:
        self.move_by(0, 0)
        if self.is_between_side_margins:
            blanks = (self.pen.erased,) * min(count, self.columns)
            self.grid.insert(self.x, self.y, blanks, self.edge)

    def delete_cells(self, count: int) -> None:
        self.move_by(0, 0)
        if self.is_between_side_margins:
            self.grid.delete(self.x, self.y, count, self.pen.erased, self.edge)

    def erase_cells(self, count: int) -> None:
        self.move_by(0, 0)
        self.grid.erase(self.x, self.x + count, self.y, self.pen.erased)

    def erase_in_line(self, part: int) -> None:
        """From the cursor (0), up to it (1), or all (2)."""
        if part <= 2:
            start, end = ((self.x, self.columns), (0, self.x + 1), (0, self.columns))[part]
            self.grid.erase(start, end, self.y, self.pen.erased)

    def erase_in_display(self, part: int) -> None:
        """As in a line."""
        if part <= 2:
            self.erase_in_line(part)
            start, end = ((self.y + 1, self.height), (0, self.y), (0, self.height))[part]
            self.grid.erase_rows(start, end, self.pen.erased)

    def fill_for_alignment(self) -> None:
        self.grid.erase_rows(0, self.height, Cell("E", self.pen.style))
        self.move_to(0, 0)
