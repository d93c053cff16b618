"""What a lesson draws on a board. Each thing speaks by its shape or its word, not only colour."""

from collections.abc import Collection, Sequence

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..frames.ascii import ascii_text
from ..frames.canvas import Canvas
from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..game.perfect import best_cells, values
from ..game.rules import CELL_NAMES, marks_on
from .layout import BoardLayout
from .marks import MARK_STYLES, POINTER_STYLE, WINNING_STYLE, corners
from .messages import LANGUAGES
from .threats import draw_bands, draw_tags

_VALUE_STYLES = {"win": Style("green"), "draw": Style("cyan"), "loss": PLAIN}
_VALUE_SIGNS = {"win": "+", "draw": "=", "loss": "-"}


def draw_overlays(
    canvas: Canvas,
    layout: BoardLayout,
    state: GameState,
    overlay: Collection[str],
    *,
    moves: Sequence[str] = (),
    lit: Collection[int] = (),
    pointed: Collection[int] = (),
    lang: str = "en",
    ascii: bool = False,
) -> None:
    """Draw over the board of `state`. Those of the game's `moves` that are on it get numbers."""
    if "threats" in overlay:
        draw_bands(canvas, layout, state, ascii)
    if "values" in overlay:
        _draw_values(canvas, layout, state, lang, ascii)
    elif "threats" in overlay:  # the middle of a free cell holds one thing
        draw_tags(canvas, layout, state)
    if "numbers" in overlay:
        _draw_numbers(canvas, layout, state, moves, lit)
    for cell in pointed:
        canvas.stamp(*layout.cell_origin(cell), _pointer(layout), POINTER_STYLE)


def _draw_numbers(
    canvas: Canvas,
    layout: BoardLayout,
    state: GameState,
    moves: Sequence[str],
    lit: Collection[int],
) -> None:
    """In the middle of each mark, as on the stones of a go diagram, or beside a mere letter."""
    rows = layout.cell_size[1]
    numbers = {CELL_NAMES.index(move): str(number) for number, move in enumerate(moves, 1)}
    for cell, mark in marks_on(state).items():
        if number := numbers.get(cell):
            x, y = layout.cell_middle(cell)
            style = WINNING_STYLE if cell in lit else MARK_STYLES[mark]
            if rows == 1:
                canvas.write(x + 1, y, number)
            elif rows == 3:  # too small for a digit to be read against the mark's own colour
                canvas.write(x, y, number, Style(bold=True))
            else:
                _write(canvas, x, y, f" {number} ", style._replace(reverse=mark == Mark.CROSS))


def _draw_values(
    canvas: Canvas, layout: BoardLayout, state: GameState, lang: str, ascii: bool
) -> None:
    """A word in each free cell, or a sign where it is one row. The best get a star and a plate."""
    columns, rows = layout.cell_size
    best, worth = best_cells(state), values(state)
    if [worth[cell] for cell in best] == ["loss"] * len(worth):
        best = []  # where every move loses as soon as any other, none deserves a star
    for cell, value in worth.items():
        x, y = layout.cell_middle(cell)
        word = LANGUAGES[lang].values[value] if rows > 1 else _VALUE_SIGNS[value]
        word = ascii_text(word) if ascii else word
        style = _VALUE_STYLES[value]._replace(bold=cell in best)
        if cell not in best:
            _write(canvas, x, y, word, style)
        elif rows == 1:
            canvas.write(x - 1, y, f" {word}*", style._replace(reverse=True))
        else:
            is_tall = rows > 3 and not ascii
            span = width(word) + 2 * min(2 if is_tall else 1, (columns - width(word)) // 2)
            _write(canvas, x, y, word.center(span), style._replace(reverse=True))
            if is_tall:
                _write(canvas, x, y - 1, "▄" * span, style)
                _write(canvas, x, y + 1, "▀" * span, style)
            canvas.write(x, y - 1 - is_tall, "*" if ascii else "★", style)


def _pointer(layout: BoardLayout) -> list[str]:
    """An arrow, where a cell is one row."""
    return [">"] if layout.cell_size[1] == 1 else corners(layout.cell_size)


def _write(canvas: Canvas, middle: int, y: int, text: str, style: Style) -> None:
    canvas.write(middle - width(text) // 2, y, text, style)
