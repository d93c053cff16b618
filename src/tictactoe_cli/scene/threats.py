"""Threats on the board: a dotted band along each line, and a tag on the cell that completes it."""

from functools import lru_cache

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..frames import braille
from ..frames.canvas import Canvas
from ..frames.frame import Size
from ..frames.style import Style
from ..game.perfect import threats
from ..game.rules import letter
from .board import picture_in
from .layout import BoardLayout
from .marks import MARK_STYLES

# How far a band reaches to each side, in dots. In ASCII that leaves one stroke in a row.
_REACH, _ASCII_REACH = 1.0, 0.7
_ASCII_STROKES = {2: "-", 4: "/", 6: "|", 8: "\\"}  # by how many cells apart a line's ends are


def draw_bands(canvas: Canvas, layout: BoardLayout, state: GameState, ascii: bool) -> None:
    found = threats(state)
    for mark, line, _ in found:
        band = _band(layout.cell_size, line[0], line[-1], ascii)
        canvas.stamp(*layout.cell_origin(0), band, MARK_STYLES[mark])
    for mark, line, free in found:
        for cell in set(line) - {free}:
            _bring_forward(canvas, layout, cell, mark)


def _bring_forward(canvas: Canvas, layout: BoardLayout, cell: int, mark: Mark) -> None:
    """A band passes behind a mark, and does not show in the hollow of an O."""
    left, top = layout.cell_origin(cell)
    for y, line in enumerate(picture_in(layout, mark), top):
        if mark == Mark.NAUGHT:
            canvas.write(left + len(line) - len(line.lstrip()), y, " " * len(line.strip()))
        canvas.stamp(left, y, [line], MARK_STYLES[mark])


def draw_tags(canvas: Canvas, layout: BoardLayout, state: GameState) -> None:
    """Say who wins by playing there, or in a cell of one row just that somebody does."""
    found = threats(state)
    for cell in {threat.cell for threat in found}:
        marks = [mark for mark in Mark if any((t.mark, t.cell) == (mark, cell) for t in found)]
        x, y = layout.cell_middle(cell)
        if layout.cell_size[1] == 1:
            canvas.write(x, y, "!", Style(bold=True))
            continue
        for place, mark in enumerate(marks):
            style = MARK_STYLES[mark]._replace(reverse=True)
            canvas.write(x - 3 * len(marks) // 2 + 3 * place, y, f" {letter(mark)} ", style)


@lru_cache(maxsize=64)
def _band(cell_size: Size, first: int, last: int, ascii: bool) -> list[str]:
    """A picture of the board's inside, with a band from the middle of one cell to the other's."""
    width, height = cell_size
    reach = _ASCII_REACH if ascii else _REACH
    # In dots, which are square: a character has two across and four down.
    start, end = (
        complex(2 * (cell % 3) * (width + 1) + width, 4 * (cell // 3) * (height + 1) + 2 * height)
        for cell in (first, last)
    )

    def covers(x: float, y: float) -> bool:
        # Turned and scaled, so that the band runs from 0 to 1.
        along = (complex(x, y) - start) / (end - start)
        return 0 <= along.real <= 1 and abs(along.imag * abs(end - start)) <= reach

    def char(column: int, row: int) -> str:
        if ascii:
            return _ASCII_STROKES[last - first] if covers(2 * column + 1, 4 * row + 2) else " "
        dots = (covers(2 * column + x + 0.5, 4 * row + y + 0.5) for x, y in braille.DOTS)
        bits = sum(dot << bit for bit, dot in enumerate(dots))
        return chr(braille.FIRST + bits) if bits else " "

    return ["".join(char(x, y) for x in range(3 * width + 2)) for y in range(3 * height + 2)]
