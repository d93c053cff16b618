"""What a lesson draws on a board. Each overlay is told by shape or word, not only by colour."""

from collections.abc import Collection

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..frames.canvas import Canvas
from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..game.perfect import best_cells, values
from ..game.rules import CELL_NAMES, marks_on
from .board import picture_in
from .layout import BoardLayout
from .marks import MARK_STYLES, POINTER_STYLE, WINNING_STYLE, corners
from .messages import LANGUAGES
from .stage import Stage
from .threats import draw_bands, draw_tags

_VALUE_STYLES = {"win": Style("green"), "draw": Style("cyan"), "loss": PLAIN}
_VALUE_SIGNS = {"win": "+", "draw": "=", "loss": "-"}


def draw_overlays(
    canvas: Canvas, stage: Stage, state: GameState, lit: Collection[int], pointed: Collection[int]
) -> None:
    layout, overlay = stage.layout, stage.overlay
    if "threats" in overlay:
        draw_bands(canvas, layout, state, stage.ascii)
    if "values" in overlay:
        _draw_values(canvas, stage, state)
    elif "threats" in overlay:  # the middle of a free cell holds one thing
        draw_tags(canvas, layout, state)
    if "numbers" in overlay:
        _draw_numbers(canvas, stage, state, lit)
    for cell in pointed:
        canvas.stamp(*layout.cell_origin(cell), _pointer(layout), POINTER_STYLE)


def draw_chosen_cell(canvas: Canvas, stage: Stage, before: GameState, cell: int) -> None:
    """Over the values of `before`, the mark that was then played. Its value moves to its floor."""
    layout, mark, value = stage.layout, before.current_mark, values(before)[cell]
    (x, top), (middle, _) = layout.cell_origin(cell), layout.cell_middle(cell)
    for y, line in enumerate(picture_in(layout, mark), top):
        canvas.write(x, y, line, MARK_STYLES[mark])
    canvas.stamp(x, top, _pointer(layout), POINTER_STYLE)
    if (rows := layout.cell_size[1]) == 1:
        canvas.write(middle + 1, top, _VALUE_SIGNS[value], POINTER_STYLE)
    else:
        word = stage.spelled(LANGUAGES[stage.lang].values[value])
        padded = word.center(min(width(word) + 2, layout.cell_size[0]))
        _write(canvas, middle, top + rows, padded, POINTER_STYLE)


def _draw_numbers(canvas: Canvas, stage: Stage, state: GameState, lit: Collection[int]) -> None:
    """In the middle of each mark, as on the stones of a go diagram, or beside a mere letter."""
    rows = stage.layout.cell_size[1]
    numbers = {CELL_NAMES.index(move): str(number) for number, move in enumerate(stage.moves, 1)}
    for cell, mark in marks_on(state).items():
        if number := numbers.get(cell):
            x, y = stage.layout.cell_middle(cell)
            style = WINNING_STYLE if cell in lit else MARK_STYLES[mark]
            if rows == 1:
                canvas.write(x + 1, y, number)
            elif rows == 3:  # too small for a digit to be read against the mark's own colour
                canvas.write(x, y, number, Style(bold=True))
            else:
                _write(canvas, x, y, f" {number} ", style._replace(reverse=mark == Mark.CROSS))


def _draw_values(canvas: Canvas, stage: Stage, state: GameState) -> None:
    """A word in each free cell, or a sign where it is one row. The best get a star and a plate."""
    columns, rows = stage.layout.cell_size
    best, worth = best_cells(state), values(state)
    if [worth[cell] for cell in best] == ["loss"] * len(worth):
        best = []  # where every move loses as soon as any other, none deserves a star
    for cell, value in worth.items():
        x, y = stage.layout.cell_middle(cell)
        word = (
            stage.spelled(LANGUAGES[stage.lang].values[value]) if rows > 1 else _VALUE_SIGNS[value]
        )
        style = _VALUE_STYLES[value]._replace(bold=cell in best)
        if cell not in best:
            _write(canvas, x, y, word, style)
        elif rows == 1:
            canvas.write(x - 1, y, f" {word}*", style._replace(reverse=True))
        else:
            is_tall = rows > 3 and not stage.ascii
            span = width(word) + 2 * min(2 if is_tall else 1, (columns - width(word)) // 2)
            _write(canvas, x, y, word.center(span), style._replace(reverse=True))
            if is_tall:
                _write(canvas, x, y - 1, "▄" * span, style)
                _write(canvas, x, y + 1, "▀" * span, style)
            canvas.write(x, y - 1 - is_tall, "*" if stage.ascii else "★", style)


def _pointer(layout: BoardLayout) -> list[str]:
    """An arrow, where a cell is one row."""
    return [">"] if layout.cell_size[1] == 1 else corners(layout.cell_size)


def _write(canvas: Canvas, middle: int, y: int, text: str, style: Style) -> None:
    canvas.write(middle - width(text) // 2, y, text, style)
