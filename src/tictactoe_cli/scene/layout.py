"""Where everything stands on a screen. Drawing and physics share this one answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..frames.frame import Size, checked_size
from .marks import FULL_CELL

SMALL_CELL, LETTER_CELL = (7, 3), (3, 1)
CELL_SIZES = (FULL_CELL, (13, 5), SMALL_CELL, LETTER_CELL)
_LABEL_COLUMNS = 3  # left of the frame, for the digits
_TEXT_ROWS = 2  # the letters above the frame, and the status line below it
LEAST_COLUMNS, LEAST_ROWS = 13 + _LABEL_COLUMNS, 7 + _TEXT_ROWS  # of a screen that has a board

Point = tuple[int, int]


@dataclass(frozen=True)
class BoardLayout:
    """A board on a screen of `size`, with the top left corner of its frame at (`left`, `top`)."""

    size: Size
    cell_size: Size
    """(0, 0) on a screen that has room for the status line alone."""
    left: int
    top: int

    @classmethod
    def for_screen(cls, width: int, height: int) -> BoardLayout:
        """The largest board that fits, centred."""
        size = checked_size((width, height))
        for cell in CELL_SIZES:
            columns, rows = frame_size(cell)
            if columns + _LABEL_COLUMNS <= width and rows + _TEXT_ROWS <= height:
                left = max((width - columns + 1) // 2, _LABEL_COLUMNS)
                return cls(size, cell, left, top=(height - rows - _TEXT_ROWS) // 2 + 1)
        return cls(size, (0, 0), 0, 0)

    @property
    def has_board(self) -> bool:
        return self.cell_size != (0, 0)

    @property
    def status_row(self) -> int:
        if not self.has_board:
            return (self.size[1] - 1) // 2
        return self.top + frame_size(self.cell_size)[1]

    def cell_origin(self, cell: int) -> Point:
        """The top left corner inside a cell. Cells count from 0 to 8, row by row."""
        row, column = divmod(cell, 3)
        width, height = self.cell_size
        return self.left + 1 + column * (width + 1), self.top + 1 + row * (height + 1)

    def cell_middle(self, cell: int) -> Point:
        (x, y), (width, height) = self.cell_origin(cell), self.cell_size
        return x + width // 2, y + height // 2

    @cached_property
    def frame_lines(self) -> tuple[str, ...]:
        if not self.has_board:
            return ()
        width, height = self.cell_size
        top, inside, between, bottom = (
            left + joint.join([fill * width] * 3) + right
            for left, fill, joint, right in ("╔═╦╗", "║ ║║", "╠═╬╣", "╚═╩╝")
        )
        cells = [inside] * height
        return (top, *cells, between, *cells, between, *cells, bottom)

    @cached_property
    def frame_obstacles(self) -> frozenset[Point]:
        """Every (x, y) that the frame covers."""
        return frozenset(
            (x, y)
            for y, line in enumerate(self.frame_lines, self.top)
            for x, char in enumerate(line, self.left)
            if char != " "
        )


def frame_size(cell: Size) -> Size:
    return 3 * cell[0] + 4, 3 * cell[1] + 4
