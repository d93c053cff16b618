"""Cells as SVG elements, in as few bytes as will draw them exactly.

The unit is a column, and the origin is that of the first cell's letter, so that text has the
shortest numbers. Shapes are counted from the cell's corner, and their paint moves them there.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd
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
from .text import UNSEEN, RowLetter, by_lines, by_rows, by_words, escaped
from .wave import wave_path

_PAPER, _CURSOR, _UNDERLINE, _INK, _RULE, _CURSOR_LINE = range(6)
_MAX_CACHED_CELLS = 8192
_ADVANCE = 0.6  # of a monospaced font, in font sizes
_QUARTERS = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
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

    layer: int
    colour: Rgb
    upright: bool
    thickness: int
    opacity: float = 1
    crisp: bool = False
    """Smoothed edges would show as seams when the picture is scaled."""
    dashes: tuple[int, ...] = ()
    origin: tuple[int, int] = (0, 0)
    """From where its strokes are counted, across and along."""


_Stroke = tuple[_StrokeStyle, int, int, int]
"""With where it lies across its direction, and where it starts and ends along it."""


class _Drawing(NamedTuple):
    bars: list[_Stroke]
    lines: list[tuple[Paint, Polyline]]
    text: Paint | None
    letter: str = ""
    """The character, if every font has it."""
    wave: Paint | None = None
    figure: str = ""
    """The character, if it is drawn as geometry and can be seen."""


class Shapes:
    def __init__(self, page: Page, look: Look, symbols: Symbols, in_rows: bool) -> None:
        """With `in_rows`, all cells come at once, and their text is written in reading order."""
        self._in_rows = in_rows
        self._symbols = symbols
        self._page = page
        self._look = look
        self._drawing = lru_cache(_MAX_CACHED_CELLS)(self._draw)
        self._stroke_paint = lru_cache(_MAX_CACHED_CELLS)(self._paint_for)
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
        rows = defaultdict(list)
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
            if self._in_rows and (drawing.text or drawing.figure):
                rows[row].append(self._row_letter(column, cell, drawing))

        elements = defaultdict(list)
        for pen, strokes in bars.items():
            joined = _joined(strokes)
            units = self._units(pen, joined)
            path = _path(joined, *units)
            elements[self._stroke_paint(pen, *units)].append(f'<path d="{path}"/>')
        for paint, paths in lines.items():
            elements[paint].append(f'<path d="{"".join(paths)}"/>')
        for paint, places in waves.items():
            elements[paint].append(f'<path d="{wave_path(self._page, places)}"/>')
        for paint, letters in texts.items():
            elements[paint] += self._text(letters, in_still)
        if rows:  # behind the shapes, which a selection would hide
            advance = _ADVANCE * self._look.font_size / cell_width
            elements[Paint(_INK, ())].insert(0, by_rows(rows, cell_height / cell_width, advance))
        return sorted(item for item in elements.items() if item[1])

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
            if shape.dotted:
                bars.append(self._dash(colour, rect))
            else:
                bars += self._strokes(_INK, colour, rect, opacity, shape.solid, char in _QUARTERS)
        return _Drawing(bars, self._lines(shape, ink), None, "", wave, "" if is_unseen else char)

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
            fill = Paint(_INK, (("fill", to_hex(ink)), self._transform()))
            lines.append((fill, shape.area))
        return lines

    def _pen(self, layer: int, ink: Rgb) -> Paint:
        """For curves, whose unit is a pixel."""
        stroke = ("stroke", to_hex(ink)), ("stroke-width", str(line_width(self._page.cell_width)))
        return Paint(layer, (("fill", "none"), *stroke, self._transform()))

    def _strokes(
        self,
        layer: int,
        colour: Rgb,
        rect: Rect,
        opacity: float = 1,
        solid: bool = False,
        in_quarters: bool = False,
    ) -> Iterator[_Stroke]:
        """Blocks `in_quarters` are level strokes of one thickness, so that all of them join."""
        width, height = self._page.cell_width, self._page.cell_height
        in_quarters = in_quarters and height % 2 == 0
        upright = not in_quarters and rect[3] > rect[2] and rect != (0, 0, width, height)
        start, across, length, breadth = transposed(rect) if upright else rect
        thickness = height // 2 if in_quarters else breadth
        pen = _StrokeStyle(layer, colour, upright, thickness, opacity, solid or layer == _PAPER)
        for offset in range(0, breadth, thickness):
            yield pen, across + offset, start, start + length

    def _dash(self, colour: Rgb, dot: Rect) -> _Stroke:
        """A dot is one period of a dashed stroke, so that a column of dots joins into one."""
        width, height = self._page.cell_width, self._page.cell_height
        pitch, period = width // gcd(width, 2), height // gcd(height, 4)
        left, top, size, _ = dot
        if period < size:  # in a very flat cell the dots overlap
            period = height * size
        right, down = origin = left % pitch, top % period
        pen = _StrokeStyle(_INK, colour, True, size, dashes=(size, period - size), origin=origin)
        return pen, left - right, top - down, top - down + period

    def _units(self, pen: _StrokeStyle, strokes: list[list[int]]) -> tuple[int, int]:
        """The largest parts of a cell that measure `strokes`, across and along, in pixels."""
        if not (pen.crisp or pen.dashes):
            return 1, 1  # Chromium draws a thin line fainter if its two units differ
        width, height = self._page.cell_width, self._page.cell_height
        across, starts, ends = zip(*strokes, strict=True)
        if pen.upright:
            return gcd(width, *across), gcd(height, *starts, *ends)
        return gcd(height, *across), gcd(width, *starts, *ends)

    def _paint_for(self, pen: _StrokeStyle, across: int, along: int) -> Paint:
        """Every path runs down, which is shortest to write, and level ones are then mirrored."""
        # With the strokes shifted by half their thickness, every coordinate is a whole number.
        aside, ahead = pen.origin[0] + pen.thickness / 2, pen.origin[1]
        if pen.upright:
            transform = self._transform((across, 0, 0, along), aside, ahead)
        else:
            transform = self._transform((0, across, along, 0), ahead, aside)
        properties = [("stroke", to_hex(pen.colour)), transform]
        if pen.thickness != across:
            properties.append(("stroke-width", decimal(pen.thickness / across)))
        if pen.dashes:
            dashes = " ".join(decimal(length / along) for length in pen.dashes)
            properties.append(("stroke-dasharray", dashes))
        properties += [("stroke-opacity", decimal(pen.opacity))] * (pen.opacity < 1)
        properties += [("shape-rendering", "crispEdges")] * pen.crisp
        return Paint(pen.layer, tuple(properties))

    def _transform(
        self, axes: tuple[int, ...] = (1, 0, 0, 1), right: float = 0, down: float = 0
    ) -> tuple[str, str]:
        """The transform to `axes` in pixels, from a point near the first cell's corner."""
        column = self._page.cell_width
        x, y = right / column - 0.5, (down - self._page.baseline) / column
        matrix = ",".join(decimal(number, 8) for number in (*(n / column for n in axes), x, y))
        return "transform", f"matrix({matrix})"

    def _text(self, letters: list[tuple[int, float, str, Cell]], in_still: bool) -> Iterator[str]:
        """A font that the user chose is drawn as outlines, since the viewer may not have it."""
        plain = []
        for x, y, letter, cell in letters:
            if letter and not self._look.font_family:
                plain.append((x, y, letter))
            elif name := self._symbol(cell):
                yield f'<use href="#{name}" x="{x}" y="{y:g}"/>'
            elif not self._in_rows:  # we have no glyph, but the viewer may
                char = split_cursor(cell.char)[0]
                middle = x + (self._page.size_of(char)[0] > self._page.cell_width) / 2
                yield f'<text x="{middle:g}" y="{y:g}">{escaped(char, quotes=True)}</text>'
        if not self._in_rows:
            yield from by_words(plain) if in_still else by_lines(plain)

    def _symbol(self, cell: Cell) -> str | None:
        style, (char, cursor) = cell.style, split_cursor(cell.char)
        on_dark = self._is_emoji(char) and cell_colours(self._look, style, cursor).is_on_dark
        return self._symbols.name(char, style.bold, style.italic, on_dark)

    def _row_letter(self, x: int, cell: Cell, drawing: _Drawing) -> RowLetter:
        char, attributes = split_cursor(cell.char)[0], UNSEEN
        is_plain = drawing.letter and not self._look.font_family
        if drawing.text and (is_plain or not self._symbol(cell)):
            attributes = drawing.text.attributes
        return RowLetter(x, char, self._page.size_of(char)[0] // self._page.cell_width, attributes)


def _underline_layer(colours: CellColours) -> int:
    """In a colour of its own, an underline goes behind the text, which then stays readable."""
    return _RULE if colours.underline == colours.ink else _UNDERLINE


def _joined(strokes: list[tuple[int, int, int]]) -> list[list[int]]:
    strokes.sort()
    joined = [list(strokes[0])]
    for across, start, end in strokes:
        last = joined[-1]
        if across == last[0] and start <= last[2]:
            last[2] = max(last[2], end)
        else:
            joined.append([across, start, end])
    return joined


def _path(strokes: list[list[int]], across_unit: int, along_unit: int) -> str:
    parts = []
    pen_across = pen_along = 0
    for across, start, end in strokes:
        aside, ahead = (across - pen_across) // across_unit, (start - pen_along) // along_unit
        parts.append(f"m{aside} {ahead}v{(end - start) // along_unit}")
        pen_across, pen_along = across, end
    return "".join(parts).replace(" -", "-")
