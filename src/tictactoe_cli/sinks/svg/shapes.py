"""Cells as SVG elements, in as few bytes as will draw them exactly.

The unit is a column, and the origin is that of the first cell's letter, so that text has the
shortest numbers. Shapes are counted from the cell's corner, and their paint moves them there.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...frames.cursor import split_cursor
from ...frames.style import Cell, Style
from ...picture.block_elements import Rect
from ...picture.box_drawing import Figure, Polyline, figure, line_width, transposed
from ...picture.cell_colours import CellColours, cell_colours
from ...picture.decorations import (
    cursor_rects,
    strike_and_overline,
    underline_of,
    underline_rects,
)
from ...picture.glyph_placement import is_blank, is_emoji
from ...picture.look import Look
from ...picture.page import Page
from ...picture.theme import Rgb, blend, to_hex
from .spans import PlacedCell
from .stylesheet import decimal
from .symbols import Symbols
from .text import by_lines, by_words, escaped, unseen
from .wave import wave_path

_PAPER, _CURSOR, _UNDERLINE, _INK, _RULE, _CURSOR_LINE = range(6)
_MAX_CACHED_CELLS = 8192
# Every monospaced font that a viewer may choose has these: Latin, Greek and Cyrillic letters.
_IN_EVERY_FONT = re.compile("[!-~¡-¬®-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќўџҐґ–—‘’“”•…€]")


class Paint(NamedTuple):
    """What elements share. Sorts back to front."""

    layer: int
    properties: tuple[tuple[str, str], ...]

    @property
    def attributes(self) -> str:
        return "".join(f' {name}="{value}"' for name, value in self.properties)

    @property
    def declarations(self) -> str:
        return ";".join(f"{name}:{value}" for name, value in self.properties)


class _StrokeStyle(NamedTuple):
    """A rectangle is drawn as a thick stroke, which takes half the bytes of its outline."""

    paint: Paint
    unit: int
    upright: bool


_Stroke = tuple[_StrokeStyle, int, int, int]
"""With where it lies across its direction, and where it starts and ends along it."""


class _Drawing(NamedTuple):
    bars: list[_Stroke]
    lines: list[tuple[Paint, Polyline]]
    text: Paint | None
    letter: str = ""
    """The character, if every font has it."""
    wave: Paint | None = None


class Shapes:
    def __init__(self, page: Page, look: Look, symbols: Symbols) -> None:
        self._symbols = symbols
        self._page = page
        self._look = look
        self._drawing = lru_cache(_MAX_CACHED_CELLS)(self._draw)
        self._is_emoji = lru_cache(_MAX_CACHED_CELLS)(is_emoji)
        self._in_columns = lru_cache(None)(lambda pixels: round(pixels / page.cell_width, 3))

    def elements(
        self, cells: Iterable[PlacedCell], in_still: bool = True
    ) -> list[tuple[Paint, list[str]]]:
        """What draws `cells`, which come row by row, from back to front."""
        cell_width, cell_height = self._page.cell_width, self._page.cell_height
        bars = defaultdict(list)
        lines = defaultdict(list)
        texts = defaultdict(list)
        waves = defaultdict(list)
        for row, column, cell in cells:
            drawing = self._drawing(cell)
            x, y = column * cell_width, row * cell_height
            for pen, across, start, end in drawing.bars:
                if pen.upright:
                    bars[pen].append((x + across, y + start, y + end))
                else:
                    bars[pen].append((y + across, x + start, x + end))
            for paint, points in drawing.lines:
                lines[paint].append("M" + " ".join(f"{x + a:g} {y + b:g}" for a, b in points))
            if drawing.wave:
                waves[drawing.wave].append((row, column))
            if drawing.text:
                texts[drawing.text].append((column, self._in_columns(y), drawing.letter, cell))

        elements = defaultdict(list)
        for pen, strokes in bars.items():
            elements[pen.paint].append(f'<path d="{_path(pen, strokes)}"/>')
        for paint, paths in lines.items():
            elements[paint].append(f'<path d="{"".join(paths)}"/>')
        for paint, places in waves.items():
            elements[paint].append(f'<path d="{wave_path(self._page, places)}"/>')
        for paint, letters in texts.items():
            elements[paint] += self._text(letters, in_still)
        return sorted(elements.items())

    def _draw(self, cell: Cell) -> _Drawing:
        style, (char, cursor) = cell.style, split_cursor(cell.char)
        size = self._page.cell_width, self._page.cell_height
        ink, paper, underline, _ = colours = cell_colours(self._look, style, cursor)
        shape = figure(char, *size)
        bars: list[_Stroke] = []
        is_clear = self._look.is_clear(paper)
        if cursor == "block":  # it covers the paper of a wide character's second cell
            bars += self._strokes(_CURSOR, paper, (0, 0, *self._page.size_of(char)), solid=True)
        elif paper != self._look.theme.background:
            bars += self._strokes(_PAPER, paper, (0, 0, *size))
        wave = None
        if style.underline or style.strike or style.overline or cursor:
            for layer, colour, rects in self._decorations(cell, colours):
                for rect in rects if colour != paper or not is_clear else ():
                    bars += self._strokes(layer, colour, rect)
            if underline_of(style) == "curly" and underline != paper:
                wave = self._pen(_underline_layer(colours), underline)
        is_unseen = ink == paper and not is_emoji(char)
        if not shape or (is_unseen and is_clear):
            text = None if is_unseen or is_blank(char) else self._text_paint(ink, style)
            return _Drawing(bars, [], text, char if _IN_EVERY_FONT.fullmatch(char) else "", wave)
        colour = ink if is_clear else blend(paper, ink, shape.strength)
        opacity = shape.strength if is_clear else 1
        for rect in shape.rects:
            bars += self._strokes(_INK, colour, rect, opacity, shape.solid, char in "█▀▄")
        return _Drawing(bars, self._lines(shape, ink), None, wave=wave)

    def _decorations(self, cell: Cell, colours: CellColours) -> list[tuple[int, Rgb, list[Rect]]]:
        """The layer, the colour and the rectangles of each kind of straight line."""
        page, style, (char, cursor) = self._page, cell.style, split_cursor(cell.char)
        ink, _, underline, cursor_ink = colours
        cursor_layer = _RULE if cursor_ink == ink else _CURSOR_LINE
        return [
            (_underline_layer(colours), underline, underline_rects(page, underline_of(style))),
            (_RULE, ink, strike_and_overline(page, style.strike, style.overline)),
            (cursor_layer, cursor_ink, cursor_rects(page, cursor, page.size_of(char)[0])),
        ]

    def _text_paint(self, ink: Rgb, style: Style) -> Paint:
        properties = [("fill", to_hex(ink))] * (ink != self._look.theme.foreground)
        properties += [("font-weight", "700")] * style.bold
        properties += [("font-style", "italic")] * style.italic
        return Paint(_INK, tuple(properties))

    def _lines(self, shape: Figure, ink: Rgb) -> list[tuple[Paint, Polyline]]:
        lines = [(self._pen(_INK, ink), curve) for curve in shape.curves]
        if shape.area:
            fill = Paint(_INK, (("fill", to_hex(ink)), self._transform(1, 0, 0)))
            lines.append((fill, shape.area))
        return lines

    def _pen(self, layer: int, ink: Rgb) -> Paint:
        """For curves, whose unit is a pixel."""
        stroke = ("stroke", to_hex(ink)), ("stroke-width", str(line_width(self._page.cell_width)))
        return Paint(layer, (("fill", "none"), *stroke, self._transform(1, 0, 0)))

    def _strokes(
        self,
        layer: int,
        colour: Rgb,
        rect: Rect,
        opacity: float = 1,
        solid: bool = False,
        halves: bool = False,
    ) -> Iterator[_Stroke]:
        """Whatever fills half cells is counted in those, and the numbers are shorter."""
        square, height = self._page.cell_width, self._page.cell_height
        unit = 1 if any(number % square for number in (*rect, height)) else square
        upright = unit == 1 and rect[3] > rect[2] and rect != (0, 0, square, height)
        start, across, length, breadth = transposed(rect) if upright else rect
        thickness = square if halves and unit > 1 else breadth
        # With the strokes shifted by half their thickness, every coordinate is a whole number.
        shift = (thickness / 2, 0.0) if upright else (0.0, thickness / 2)
        properties = [("stroke", to_hex(colour)), self._transform(unit, *shift)]
        properties += [("stroke-width", str(thickness // unit))] * (thickness != unit)
        properties += [("stroke-opacity", decimal(opacity))] * (opacity < 1)
        # Smoothed edges would show as seams when the picture is scaled.
        properties += [("shape-rendering", "crispEdges")] * (solid or layer == _PAPER)
        pen = _StrokeStyle(Paint(layer, tuple(properties)), unit, upright)
        for offset in range(0, breadth, thickness):
            yield pen, across + offset, start, start + length

    def _transform(self, pixels: int, right: float, down: float) -> tuple[str, str]:
        """The transform to a unit of `pixels`, from a point near the first cell's corner."""
        column = self._page.cell_width
        scale, x, y = pixels / column, right / column - 0.5, (down - self._page.baseline) / column
        matrix = ",".join(decimal(number, 8) for number in (scale, 0, 0, scale, x, y))
        return "transform", f"matrix({matrix})"

    def _text(self, letters: list[tuple[int, float, str, Cell]], in_still: bool) -> Iterator[str]:
        """A font that the user chose is drawn as outlines, since the viewer may not have it."""
        as_outlines = self._look.font_family is not None
        plain = []
        for x, y, letter, cell in letters:
            if letter:
                plain.append((x, y, letter))
            if letter and not as_outlines:
                continue
            style, (char, cursor) = cell.style, split_cursor(cell.char)
            on_dark = self._is_emoji(char) and cell_colours(self._look, style, cursor).is_on_dark
            if name := self._symbols.name(char, style.bold, style.italic, on_dark):
                yield f'<use href="#{name}" x="{x}" y="{y:g}"/>'
            else:  # we have no glyph, but the viewer may
                middle = x + (self._page.size_of(char)[0] > self._page.cell_width) / 2
                yield f'<text x="{middle:g}" y="{y:g}">{escaped(char, quotes=True)}</text>'
        if not as_outlines:
            yield from by_words(plain) if in_still else by_lines(plain)
        elif in_still and plain:
            yield unseen(plain)


def _underline_layer(colours: CellColours) -> int:
    """In a colour of its own, an underline goes behind the text, which then stays readable."""
    return _RULE if colours.underline == colours.ink else _UNDERLINE


def _path(pen: _StrokeStyle, strokes: list[tuple[int, int, int]]) -> str:
    strokes.sort()
    joined = [list(strokes[0])]
    for across, start, end in strokes:
        last = joined[-1]
        if across == last[0] and start <= last[2]:
            last[2] = max(last[2], end)
        else:
            joined.append([across, start, end])

    unit = pen.unit
    template = "m{1} {0}v{2}" if pen.upright else "m{0} {1}h{2}"
    parts = []
    pen_across = pen_along = 0
    for across, start, end in joined:
        step = (start - pen_along) // unit, (across - pen_across) // unit
        parts.append(template.format(*step, (end - start) // unit))
        pen_across, pen_along = across, end
    return "".join(parts).replace(" -", "-")
