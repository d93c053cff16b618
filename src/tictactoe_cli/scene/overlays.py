"""What a lesson draws on a board. Each overlay is told by shape or word, not only by colour."""

from collections.abc import Collection
from functools import lru_cache

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..frames import braille
from ..frames.canvas import Canvas
from ..frames.frame import Size
from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..game.perfect_play import best_cells, threats, values
from ..game.rules import CELL_NAMES, letter, marks_on
from .layout import BoardLayout
from .marks import MARK_STYLES, POINTER_STYLE, WINNING_STYLE, corners, mark_picture
from .stage import Stage

_VALUE_STYLES = {"win": Style("green"), "draw": Style("cyan"), "loss": PLAIN}
_VALUE_SIGNS = {"win": "+", "draw": "=", "loss": "-"}
# How far a band reaches to each side, in dots. In ASCII that leaves one stroke in a row.
_REACH, _ASCII_REACH = 1.0, 0.7
_ASCII_STROKES = {2: "-", 4: "/", 6: "|", 8: "\\"}  # by how many cells apart a line's ends are


def draw_overlays(
    canvas: Canvas, stage: Stage, state: GameState, lit: Collection[int], pointed: Collection[int]
) -> None:
    layout, overlay = stage.layout, stage.overlay
    if "threats" in overlay:
        _draw_threat_bands(canvas, layout, state, stage.ascii)
    if "values" in overlay:
        _draw_values(canvas, stage, state)
    elif "threats" in overlay:  # the middle of a free cell holds one thing
        _draw_threat_tags(canvas, layout, state)
    if "numbers" in overlay:
        _draw_numbers(canvas, stage, state, lit)
    for cell in pointed:
        canvas.stamp(*layout.cell_origin(cell), _pointer(layout), POINTER_STYLE)


def draw_chosen_cell(canvas: Canvas, stage: Stage, before: GameState, cell: int) -> None:
    """Over the values of `before`, the mark that was then played. Its value moves to its floor."""
    layout, mark, value = stage.layout, before.current_mark, values(before)[cell]
    (x, top), (middle, _) = layout.cell_origin(cell), layout.cell_middle(cell)
    for y, line in enumerate(mark_picture(mark, layout.cell_size), top):
        canvas.write(x, y, line, MARK_STYLES[mark])
    canvas.stamp(x, top, _pointer(layout), POINTER_STYLE)
    if (rows := layout.cell_size[1]) == 1:
        canvas.write(middle + 1, top, _VALUE_SIGNS[value], POINTER_STYLE)
    else:
        word = stage.spelled(stage.words.values[value])
        padded = word.center(min(width(word) + 2, layout.cell_size[0]))
        _write_centred(canvas, middle, top + rows, padded, POINTER_STYLE)


def _draw_numbers(canvas: Canvas, stage: Stage, state: GameState, lit: Collection[int]) -> None:
    """In the middle of each mark, as on the stones of a go diagram, or beside a mere letter."""
    rows = stage.layout.cell_size[1]
    numbers = {CELL_NAMES.index(move): str(n) for n, move in enumerate(stage.game.moves, 1)}
    for cell, mark in marks_on(state).items():
        if number := numbers.get(cell):
            x, y = stage.layout.cell_middle(cell)
            style = WINNING_STYLE if cell in lit else MARK_STYLES[mark]
            if rows == 1:
                canvas.write(x + 1, y, number)
            elif rows == 3:  # too small for a digit to be read against the mark's own colour
                canvas.write(x, y, number, Style(bold=True))
            else:
                _write_centred(
                    canvas, x, y, f" {number} ", style._replace(reverse=mark == Mark.CROSS)
                )


def _draw_values(canvas: Canvas, stage: Stage, state: GameState) -> None:
    """A word in each free cell, or a sign where it is one row. The best get a star and a plate."""
    columns, rows = stage.layout.cell_size
    best, worth = best_cells(state), values(state)
    if [worth[cell] for cell in best] == ["loss"] * len(worth):
        best = []  # where every move loses as soon as any other, none deserves a star
    for cell, value in worth.items():
        x, y = stage.layout.cell_middle(cell)
        word = stage.spelled(stage.words.values[value]) if rows > 1 else _VALUE_SIGNS[value]
        style = _VALUE_STYLES[value]._replace(bold=cell in best)
        if cell not in best:
            _write_centred(canvas, x, y, word, style)
        elif rows == 1:
            canvas.write(x - 1, y, f" {word}*", style._replace(reverse=True))
        else:
            is_tall = rows > 3 and not stage.ascii
            span = width(word) + 2 * min(2 if is_tall else 1, (columns - width(word)) // 2)
            _write_centred(canvas, x, y, word.center(span), style._replace(reverse=True))
            if is_tall:
                _write_centred(canvas, x, y - 1, "▄" * span, style)
                _write_centred(canvas, x, y + 1, "▀" * span, style)
            canvas.write(x, y - 1 - is_tall, "*" if stage.ascii else "★", style)


def _draw_threat_bands(canvas: Canvas, layout: BoardLayout, state: GameState, ascii: bool) -> None:
    """A dotted band along each line. It passes behind a mark, and is not seen inside an O."""
    found = threats(state)
    for mark, line, _ in found:
        band = _band(layout.cell_size, line[0], line[-1], ascii)
        canvas.stamp(*layout.cell_origin(0), band, MARK_STYLES[mark])
    for mark, line, free in found:
        for left, top in map(layout.cell_origin, set(line) - {free}):
            for y, row in enumerate(mark_picture(mark, layout.cell_size), top):
                if mark == Mark.NAUGHT:
                    canvas.write(left + len(row) - len(row.lstrip()), y, " " * len(row.strip()))
                canvas.stamp(left, y, [row], MARK_STYLES[mark])


def _draw_threat_tags(canvas: Canvas, layout: BoardLayout, state: GameState) -> None:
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


def _pointer(layout: BoardLayout) -> list[str]:
    """An arrow, where a cell is one row."""
    return [">"] if layout.cell_size[1] == 1 else corners(layout.cell_size)


def _write_centred(canvas: Canvas, middle: int, y: int, text: str, style: Style) -> None:
    canvas.write(middle - width(text) // 2, y, text, style)
