"""Cells as SVG elements, in as few bytes as will draw them exactly."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...frames.style import Cell
from ...frames.text import cell_columns
from ...picture.fonts import Fonts
from ...picture.geometry import Polyline, figure, line_width, rules, transposed
from ...picture.look import Look
from ...picture.mosaics import Rect
from ...picture.page import Page
from ...picture.theme import blend, to_hex

_PAPER, _INK = 0, 1
_CELLS_KEPT = 8192

Placed = tuple[int, int, Cell]
"""A column, a row, and the cell there."""


class Paint(NamedTuple):
    """The attributes that elements share through the group around them. Sorts back to front."""

    layer: int
    attributes: str


class Element(NamedTuple):
    """An element in two parts, between which further attributes can go."""

    paint: Paint
    tag: str
    rest: str


class _Brush(NamedTuple):
    """A rectangle is drawn as a thick stroke, which takes half the bytes of its outline."""

    paint: Paint
    unit: int
    thickness: int
    upright: bool


class _Drawing(NamedTuple):
    bars: list[tuple[_Brush, int, int, int]]
    """Each with where it lies across its direction, and where it starts and ends along it."""
    curves: list[tuple[Paint, Polyline]]
    text: tuple[Paint, str, int] | None
    """With its offset from the left of the cell."""


class Shapes:
    def __init__(self, page: Page, look: Look) -> None:
        self._page = page
        self._look = look
        self._fonts = Fonts(page, look)
        self._drawing = lru_cache(_CELLS_KEPT)(self._draw)

    def elements(self, cells: Iterable[Placed]) -> Iterator[Element]:
        """What draws `cells`, which come row by row. The first cell's corner is at 0, 0."""
        cell_width, cell_height = self._page.cell_width, self._page.cell_height
        bars = defaultdict(list)
        curves = defaultdict(list)
        texts = defaultdict(list)
        for column, row, cell in cells:
            drawing = self._drawing(cell)
            x, y = column * cell_width, row * cell_height
            for brush, across, start, end in drawing.bars:
                if brush.upright:
                    bars[brush].append((x + across, y + start, y + end))
                else:
                    bars[brush].append((y + across, x + start, x + end))
            for paint, points in drawing.curves:
                curves[paint].append("M" + " ".join(f"{x + a:g} {y + b:g}" for a, b in points))
            if drawing.text:
                paint, char, offset = drawing.text
                texts[paint].append((x + offset, y + self._page.baseline, char))

        for brush, strokes in bars.items():
            yield Element(brush.paint, "path", f' d="{_path(brush, strokes)}"/>')
        for paint, paths in curves.items():
            yield Element(paint, "path", f' d="{"".join(paths)}"/>')
        for paint, letters in texts.items():
            yield from _text(paint, letters)

    def _draw(self, cell: Cell) -> _Drawing:
        char, style = cell
        cell_width, cell_height = self._page.cell_width, self._page.cell_height
        ink, paper = self._look.colours(style)
        shape = figure(char, cell_width, cell_height)
        rects = []
        if paper != self._look.theme.background:
            rects.append((_PAPER, to_hex(paper), (0, 0, cell_width, cell_height)))
        if shape:
            rects += [(_INK, to_hex(blend(paper, ink, shape.strength)), r) for r in shape.rects]
        for rule in rules(style.underline, style.strike, cell_width, cell_height):
            rects.append((_INK + 1, to_hex(ink), rule))
        halves = char in ("█", "▀", "▄")
        bars = [bar for rect in rects for bar in self._bars(*rect, halves=halves)]

        pen = Paint(_INK, f'stroke="{to_hex(ink)}" stroke-width="{line_width(cell_width)}"')
        curves = [(pen, curve) for curve in shape.curves] if shape else []
        if shape or not char.strip():
            return _Drawing(bars, curves, None)
        attributes = f'fill="{to_hex(ink)}"'
        attributes += ' font-weight="bold"' * style.bold + ' font-style="italic"' * style.italic
        return _Drawing(
            bars, curves, (Paint(_INK, attributes), char, cell_width * cell_columns(char) // 2)
        )

    def _bars(
        self, layer: int, colour: str, rect: Rect, halves: bool
    ) -> Iterator[tuple[_Brush, int, int, int]]:
        """Whatever fills half cells is counted in those, and the numbers are shorter."""
        square = self._page.cell_width
        unit = 1 if any(number % square for number in rect) else square
        upright = unit == 1 and rect[3] > rect[2]
        start, across, length, breadth = transposed(rect) if upright else rect
        thickness = square if halves and unit > 1 else breadth
        # With the strokes shifted by half their thickness, every coordinate is a whole number.
        shift = f"{thickness / unit / 2:g}"
        transform = f"translate({shift})" if upright else f"translate(0 {shift})"
        attributes = f'stroke="{colour}" stroke-width="{thickness // unit}"'
        scale = f"scale({unit})" if unit > 1 else ""
        attributes += f' transform="{scale}{transform}"'
        if thickness > 3 * line_width(square):  # smoothed edges would show as seams when scaled
            attributes += ' shape-rendering="crispEdges"'
        brush = _Brush(Paint(layer, attributes), unit, thickness, upright)
        for offset in range(0, breadth, thickness):
            yield brush, across + offset, start, start + length


def escaped(text: str) -> str:
    """Not `html.escape`, whose import loads a table of entities at every start."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _path(brush: _Brush, strokes: list[tuple[int, int, int]]) -> str:
    strokes.sort()
    joined = [list(strokes[0])]
    for across, start, end in strokes:
        last = joined[-1]
        if across == last[0] and start <= last[2]:
            last[2] = max(last[2], end)
        else:
            joined.append([across, start, end])

    unit = brush.unit
    template = "m{1} {0}v{2}" if brush.upright else "m{0} {1}h{2}"
    parts = []
    pen_across = pen_along = 0
    for across, start, end in joined:
        step = (start - pen_along) // unit, (across - pen_across) // unit
        parts.append(template.format(*step, (end - start) // unit))
        pen_across, pen_along = across, end
    return "".join(parts).replace(" -", "-")


def _text(paint: Paint, letters: list[tuple[int, int, str]]) -> Iterator[Element]:
    """Every letter has its own position, so that no viewer's font can shift it."""
    simple = []
    for x, y, char in letters:
        if len(char) == 1 and char < "\u0590":
            simple.append((x, y, char))
        else:  # viewers differ in how they count and order these within a list of positions
            yield Element(paint, "text", f' x="{x}" y="{y}">{escaped(char)}</text>')
    if simple:
        xs, ys, chars = zip(*simple, strict=True)
        last_row = ys.index(ys[-1])  # a letter without a y stays on the line of the one before
        x_list, y_list = " ".join(map(str, xs)), " ".join(map(str, ys[: last_row + 1]))
        yield Element(paint, "text", f' x="{x_list}" y="{y_list}">{escaped("".join(chars))}</text>')
