"""The last board taken apart, in the pixels of a sketch."""

from collections.abc import Container
from math import ceil, floor
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from ....frames.frame import Frame
from ....frames.style import Cell, Style
from ....game.rules import LINES, marks_on, winning_cells
from ....scene.layout import BoardLayout, frame_size
from ...small_cross import cross_pixels, is_small_cross
from .sketch import EPSILON, Sketch, pixel_at

# From the middle of a cell.
_HALVES = {"▀": (-0.5j,), "▄": (0.5j,), "█": (-0.5j, 0.5j)}
_ARMS = {
    "═": (-0.25 + 0.25j, 0.25 + 0.25j),
    "║": (0.25 - 0.75j, 0.25 - 0.25j, 0.25 + 0.25j, 0.25 + 0.75j),
}
_JOINT = (-0.25 + 0.25j, 0.25 + 0.25j, 0.25 - 0.25j)


class Piece(NamedTuple):
    """One character of the board. It has pixels if it is of a mark, and dots if of the frame."""

    place: complex
    cell: Cell
    pixels: tuple[complex, ...]
    dots: tuple[complex, ...]

    @property
    def style(self) -> Style:
        return self.cell.style

    def draw(self, sketch: Sketch, moved: complex = 0) -> None:
        sketch.letter(self.place + moved, self.cell)


class BoardPieces:
    def __init__(self, state: GameState, layout: BoardLayout, board: Frame) -> None:
        self.has_board = layout.has_board
        self.screen = complex(layout.size[0], 2 * layout.size[1])
        self.pieces = [
            _piece(x, y, cell, layout)
            for y, row in enumerate(board.rows)
            for x, cell in enumerate(row)
            if cell.char.strip()
        ]
        self._marks = {pixel_at(at): piece.style for piece in self.pieces for at in piece.pixels}
        self._cell_size = layout.cell_size

        if layout.has_board:
            columns, rows = frame_size(layout.cell_size)
            self.corner = complex(layout.left + 0.5, 2 * layout.top + 1)
            self.extent = complex(columns - 1, 2 * rows - 2)
        else:
            self.extent = complex(min(self.screen.real, 12), min(self.screen.imag, 12))
            self.corner = (self.screen - self.extent) / 2
        self.scale = max(self.extent.imag / 48, 0.2)
        """1 for the largest board."""

        won = winning_cells(state)
        lines = [line for line in LINES if won.issuperset(line)]
        self.lines = [(self.middle(line[0]), self.middle(line[2])) for line in lines]
        """The two ends of each winning line."""
        shared = set(won).intersection(*lines)
        self.focus = self.middle(lines[0][1] if len(lines) == 1 else min(shared, default=4))
        """The middle of the winning line, or where two meet, or the middle of a drawn board."""
        self.small_crosses = {
            cell: style
            for cell, mark in marks_on(state).items()
            if is_small_cross(mark, layout.cell_size) and (style := self.mark_at(self.middle(cell)))
        }
        """The style of each X, by its cell, if it is so small that only `cross_at` may turn it."""

    def middle(self, cell: int) -> complex:
        row, column = divmod(cell, 3)
        return self.at((column + 0.5) / 3, (row + 0.5) / 3)

    def at(self, across: float, down: float) -> complex:
        """The place that is those shares of the way over the board."""
        return self.corner + complex(across * self.extent.real, down * self.extent.imag)

    def in_cells(self, place: complex) -> tuple[float, float]:
        """How many of the board's cells across and down from its corner `place` is."""
        inside = place - self.corner
        return 3 * inside.real / self.extent.real, 3 * inside.imag / self.extent.imag

    def cell_at(self, place: complex) -> int | None:
        column, row = map(floor, self.in_cells(place))
        on_board = self.has_board and 0 <= column < 3 and 0 <= row < 3
        return 3 * row + column if on_board else None

    def mark_at(self, place: complex, but: Container[int | None] = ()) -> Style | None:
        """The style of the mark on the pixel at `place`. Those in the cells `but` do not count."""
        style = self._marks.get(pixel_at(place))
        return None if style and but and self.cell_at(place) in but else style

    def cross_at(self, middle: complex, turn: complex) -> list[complex]:
        """The pixels of a small X around `middle`, turned and shrunk by `turn`."""
        x, y = ceil(middle.real - 1 - EPSILON) + 0.5, ceil(middle.imag - 0.5 - EPSILON)
        return [complex(x, y) + offset for offset in cross_pixels(self._cell_size, turn)]

    def reach(self, origin: complex) -> float:
        """From `origin` to the furthest piece."""
        return max([1.0, *(abs(piece.place - origin) for piece in self.pieces)])


def _piece(x: int, y: int, cell: Cell, layout: BoardLayout) -> Piece:
    place = complex(x + 0.5, 2 * y + 1)
    pixels = _HALVES.get(cell.char, ())
    dots = _ARMS.get(cell.char, _JOINT) if (x, y) in layout.frame_obstacles else ()
    return Piece(
        place, cell, tuple(place + each for each in pixels), tuple(place + each for each in dots)
    )
