"""Cells as tiles of pixels, for every format that is made of pixels."""

import warnings
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageDraw

from ..errors import MissingGlyphWarning
from ..frames.frame import Size
from ..frames.style import Cell, Style
from ..frames.text import cell_columns
from .fonts import draw_grapheme, load_font
from .geometry import Figure, figure, line_width, rules
from .look import Look
from .page import Panel, page_for
from .theme import Rgb, blend

# The steps from paper to ink. They are smooth enough for text, include the three shades, and
# leave room for some thirty colours of text in one GIF palette.
LEVELS = 8

_TO_LEVEL = bytes(round(value * LEVELS / 255) for value in range(256))
_ROUNDED = [round(level * 255 / LEVELS) for level in _TO_LEVEL]
_OVERSAMPLING = 4
TILES_KEPT = 8192
_MOST_CHARACTERS_NAMED = 8


class Glyph(NamedTuple):
    levels: bytes
    """From 0 (paper) to LEVELS (ink), column by column: then tiles side by side simply join."""
    used: bytes
    """The levels that occur, in order."""


class Tile(NamedTuple):
    glyph: Glyph
    colours: tuple[Rgb, ...]
    """One for each level that the glyph uses."""


class Rasteriser:
    def __init__(self, size: Size, look: Look) -> None:
        self.page = page_for(size, look)
        self._look = look
        self._fallbacks = tuple(load_font(path, look.font_size) for path in look.font)
        self._missing: dict[str, None] = {}
        self.tile = lru_cache(TILES_KEPT)(self._tile)
        self._glyph = lru_cache(TILES_KEPT)(self._draw_glyph)
        self._ramp = lru_cache(TILES_KEPT)(self._blend_ramp)
        self.picture = lru_cache(TILES_KEPT)(self._picture)

    def backdrop(self) -> Image.Image:
        """The whole picture before any cell is drawn."""
        page = self.page
        size = page.width, page.height
        if self._look.transparent:
            image = Image.new("RGBA", size)
        else:
            image = Image.new("RGB", size, page.colour)
        for panel in page.panels:
            image.paste(panel.colour, (panel.left, panel.top), _panel_mask(panel))
        left, top = page.title_corner
        for index, cell in enumerate(page.title):
            if cell.char:
                image.paste(self.picture(cell), (left + index * page.cell_width, top))
        return image

    def warn_of_missing_glyphs(self) -> None:
        if self._missing:
            named = list(self._missing)[:_MOST_CHARACTERS_NAMED]
            listed = ", ".join(f"{char} (U+{ord(char[0]):04X})" for char in named)
            more = len(self._missing) - len(named)
            message = (
                f"no font has {listed}{f' and {more} more' if more else ''}, so boxes are drawn; "
                "add a font with --font or font="
            )
            warnings.warn(message, MissingGlyphWarning, stacklevel=2)

    def glyph(self, cell: Cell) -> Glyph:
        """A wide grapheme's glyph covers both of its cells, and the second cell's is empty."""
        char, style = cell
        return self._glyph(char, style.bold, style.italic, style.underline, style.strike)

    def _tile(self, cell: Cell) -> Tile:
        glyph = self.glyph(cell)
        return Tile(glyph, tuple(map(self._ramp(cell.style).__getitem__, glyph.used)))

    def _picture(self, cell: Cell) -> Image.Image:
        glyph = self.glyph(cell)
        height = self.page.cell_height
        image = Image.frombytes("P", (height, len(glyph.levels) // height), glyph.levels)
        ink, paper = self._look.colours(cell.style)
        if self._look.is_clear(paper):
            shades = [(*ink, round(255 * level / LEVELS)) for level in range(1, LEVELS + 1)]
            image.putpalette(bytes(chain((0, 0, 0, 0), *shades)), "RGBA")
            return image.transpose(Image.Transpose.TRANSPOSE).convert("RGBA")
        image.putpalette(bytes(chain(*self._ramp(cell.style))))
        return image.transpose(Image.Transpose.TRANSPOSE).convert("RGB")

    def _blend_ramp(self, style: Style) -> list[Rgb]:
        ink, paper = self._look.colours(style)
        return [blend(paper, ink, level / LEVELS) for level in range(LEVELS + 1)]

    def _draw_glyph(
        self, char: str, bold: bool, italic: bool, underline: bool, strike: bool
    ) -> Glyph:
        if not char:
            return Glyph(b"", b"")
        page = self.page
        mask = Image.new("L", (page.cell_width * cell_columns(char), page.cell_height))
        if shape := figure(char, page.cell_width, page.cell_height):
            _draw_figure(mask, shape)
        elif not char.isspace() and not draw_grapheme(
            mask,
            char,
            page.baseline,
            size=self._look.font_size,
            bold=bold,
            italic=italic,
            fallbacks=self._fallbacks,
        ):
            self._missing[char] = None
            box = (1, mask.height // 5, max(mask.width - 2, 1), page.baseline)
            ImageDraw.Draw(mask).rectangle(box, outline=255, width=line_width(page.cell_width))
        for _, top, _, thickness in rules(underline, strike, page.cell_width, page.cell_height):
            mask.paste(255, (0, top, mask.width, top + thickness))
        levels = mask.transpose(Image.Transpose.TRANSPOSE).tobytes().translate(_TO_LEVEL)
        return Glyph(levels, bytes(sorted(set(levels))))


def _draw_figure(mask: Image.Image, shape: Figure) -> None:
    for left, top, width_, height in shape.rects:
        mask.paste(round(255 * shape.strength), (left, top, left + width_, top + height))
    if shape.curves:
        large = Image.new("L", (mask.width * _OVERSAMPLING, mask.height * _OVERSAMPLING))
        for curve in shape.curves:
            points = [(x * _OVERSAMPLING - 0.5, y * _OVERSAMPLING - 0.5) for x, y in curve]
            thickness = line_width(mask.width) * _OVERSAMPLING
            ImageDraw.Draw(large).line(points, 255, thickness, joint="curve")
        mask.paste(large.reduce(_OVERSAMPLING))


def _panel_mask(panel: Panel) -> Image.Image:
    mask = Image.new("L", (panel.width, panel.height), 255)
    if radius := panel.radius:
        side = 2 * radius * _OVERSAMPLING
        disc = Image.new("L", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        disc = disc.reduce(_OVERSAMPLING).point(_ROUNDED)
        for x, left in ((0, 0), (radius, panel.width - radius)):
            for y, top in ((0, 0), (radius, panel.height - radius)):
                mask.paste(disc.crop((x, y, x + radius, y + radius)), (left, top))
    return mask
