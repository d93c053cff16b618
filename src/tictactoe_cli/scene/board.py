"""Draws the board: its frame, its coordinates and its marks."""

from collections.abc import Collection
from functools import lru_cache

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.canvas import Canvas
from ..frames.frame import Frame
from ..frames.style import Style
from ..game.rules import marks_on
from .layout import BoardLayout
from .marks import MARK_STYLES, WINNING_STYLE, mark_picture

FRAME_STYLE = Style(dim=True)
COORDINATE_STYLE = Style("cyan")


def draw_board(state: GameState, layout: BoardLayout, *, lit: Collection[int] = ()) -> Canvas:
    """A canvas with the board of `state` on it, and the cells in `lit` in the winning colour."""
    canvas = Canvas.over(bare_board(layout))
    draw_marks(canvas, state, layout, lit)
    return canvas


@lru_cache(maxsize=8)
def bare_board(layout: BoardLayout) -> Frame:
    """The frame and the coordinates."""
    canvas = Canvas(layout.size)
    draw_frame(canvas, layout)
    if layout.has_board:
        draw_coordinates(canvas, layout)
    return canvas.frame()


def draw_coordinates(canvas: Canvas, layout: BoardLayout, *, on_frame: bool = False) -> None:
    left, top = (layout.left, layout.top) if on_frame else (layout.left - 2, layout.top - 1)
    for index, (letter, digit) in enumerate(zip("ABC", "123", strict=True)):
        x, y = layout.cell_middle(4 * index)
        canvas.write(x, top, letter, COORDINATE_STYLE)
        canvas.write(left, y, digit, COORDINATE_STYLE)


def draw_frame(canvas: Canvas, layout: BoardLayout) -> None:
    canvas.stamp(layout.left, layout.top, layout.frame_lines, FRAME_STYLE)


def colour_walls(canvas: Canvas, layout: BoardLayout, cell: int, style: Style) -> None:
    """Draw the part of the frame that surrounds `cell` in `style`."""
    (x, y), (width, height) = layout.cell_origin(cell), layout.cell_size
    left, top = x - 1 - layout.left, y - 1 - layout.top
    walls = [line[left : left + width + 2] for line in layout.frame_lines[top : top + height + 2]]
    canvas.stamp(x - 1, y - 1, walls, style)


def draw_marks(
    canvas: Canvas, state: GameState, layout: BoardLayout, lit: Collection[int] = ()
) -> None:
    for cell, mark in marks_on(state).items():
        style = WINNING_STYLE if cell in lit else MARK_STYLES[mark]
        canvas.stamp(*layout.cell_origin(cell), mark_picture(mark, layout.cell_size), style)
