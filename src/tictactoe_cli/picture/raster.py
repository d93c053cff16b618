"""Cells as tiles of pixels, for every format that is made of pixels."""

import unicodedata
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from ..frames.cursor import split_cursor
from ..frames.frame import Size
from ..frames.style import Cell, Style
from .box_drawing import Figure, Polyline, figure, line_width
from .font_fallback import Fonts
from .glyph_placement import is_blank
from .hinted_text import letter
from .look import Look
from .margin_fill import ImageFill
from .page import Panel, Shadow, page_for
from .theme import Rgb, blend

# The steps from paper to ink. They are smooth enough for text, include the three shades, and
# leave room for some thirty colours of text in one GIF palette.
LEVELS = 8

_TO_LEVEL = bytes(round(value * LEVELS / 255) for value in range(256))
_ROUNDED = [round(level * 255 / LEVELS) for level in _TO_LEVEL]
_ONLY_ZERO = [255] + [0] * 255
_OVERSAMPLING = 4
_MAX_EMOJI_COLOURS = 96
_MAX_CACHED_TILES = 8192
_MAX_CACHED_BYTES = 32 * 1024 * 1024
_CLEAR = (0, 0, 0, 0)


class Glyph(NamedTuple):
    levels: bytes
    """Column by column: then tiles side by side simply join.

    They go from 0 (paper) to LEVELS (ink), or number the colours of an emoji.
    """
    used: bytes
    """The levels that occur, in order."""


class Tile(NamedTuple):
    glyph: Glyph
    colours: tuple[Rgb, ...]
    """One for each level that the glyph uses."""


class Rasteriser:
    """A wide grapheme's tile covers both of its cells, and the second cell's is empty."""

    def __init__(self, size: Size, look: Look) -> None:
        self.page = page = page_for(size, look)
        self._look = look
        self._fonts = Fonts(page, look)
        self.warn_of_missing_glyphs = self._fonts.warn_of_missing_glyphs
        self.tiles_kept = min(
            _MAX_CACHED_BYTES // (4 * page.cell_width * page.cell_height), _MAX_CACHED_TILES
        )
        """How many tiles a cache may hold: the larger they are, the fewer."""
        self.tile = lru_cache(self.tiles_kept)(self._tile)
        self._drawing = lru_cache(self.tiles_kept)(self._draw)
        self._ramp = lru_cache(_MAX_CACHED_TILES)(self._blend_ramp)

    def backdrop(self) -> Image.Image:
        """The whole picture before any cell is drawn."""
        page = self.page
        size = page.width, page.height
        fill = self._look.margin_fill
        if self._look.transparent:
            image = Image.new("RGBA", size)
        elif page.panels and isinstance(fill, ImageFill):
            image = fill.covering(size, page.colour)
        else:
            image = Image.new("RGB", size, page.colour)
        for shadow in page.shadows:
            image.paste(shadow.panel.colour, mask=_shadow_mask(shadow, size))
        for panel in page.panels:
            image.paste(panel.colour, (panel.left, panel.top), _panel_mask(panel))
        left, top = page.title_corner
        for index, cell in enumerate(page.title):
            if cell.char:
                image.paste(self.picture(cell), (left + index * page.cell_width, top))
        return image

    def indexed_backdrop(self, most_colours: int) -> Image.Image:
        """`backdrop` with a palette. Flat colours stay exact, or the cells would show as a box."""
        image = self.backdrop()
        if image.getcolors(most_colours):
            return image.quantize(most_colours)
        flat = list(dict.fromkeys(self.page.colours))
        indexed = image.quantize(most_colours - len(flat), kmeans=1)
        colours = colours_of(indexed)
        indexed.putpalette(bytes(chain(*colours, *flat)))
        for number, colour in enumerate(flat, len(colours)):
            distance = ImageChops.difference(image, Image.new("RGB", image.size, colour))
            same = distance.point(lambda value: 255 * bool(value)).convert("L").point(_ONLY_ZERO)
            indexed.paste(number, mask=same)
        return indexed

    def _tile(self, cell: Cell) -> Tile:
        """A cell in few colours, for a palette."""
        char, style = cell
        glyph = self._drawing(char, style.bold, style.italic, style.underline, style.strike)
        ramp = self._ramp(style)
        if isinstance(glyph, Glyph):
            return Tile(glyph, tuple(map(ramp.__getitem__, glyph.used)))
        return _quantised_tile(self._emoji_cell(glyph, cell, ramp[0]), ramp[0])

    def picture(self, cell: Cell) -> Image.Image:
        """A cell in true colour."""
        char, style = cell
        glyph = self._drawing(char, style.bold, style.italic, style.underline, style.strike)
        ink, paper = self._look.colours(style)
        is_clear = self._look.is_clear(paper)
        if not isinstance(glyph, Glyph):
            return self._emoji_cell(glyph, cell, None if is_clear else paper)
        height = self.page.cell_height
        if is_clear and ink == paper:  # it is meant to be unseen, on whatever page
            return Image.new("RGBA", (len(glyph.levels) // height, height))
        image = Image.frombytes("P", (height, len(glyph.levels) // height), glyph.levels)
        if is_clear:
            shades = [(*ink, round(255 * level / LEVELS)) for level in range(1, LEVELS + 1)]
            image.putpalette(bytes(chain(_CLEAR, *shades)), "RGBA")
        else:
            image.putpalette(bytes(chain(*self._ramp(style))))
        return image.transpose(Image.Transpose.TRANSPOSE).convert("RGBA" if is_clear else "RGB")

    def _emoji_cell(self, emoji: Image.Image, cell: Cell, paper: Rgb | None) -> Image.Image:
        image = Image.alpha_composite(Image.new("RGBA", emoji.size, paper or _CLEAR), emoji)
        style, (_, cursor) = cell.style, split_cursor(cell.char)
        self._draw_rules(image, self._ramp(style)[-1], style.underline, style.strike, cursor)
        return image.convert("RGB") if paper else image

    def _blend_ramp(self, style: Style) -> list[Rgb]:
        ink, paper = self._look.colours(style)
        return [blend(paper, ink, level / LEVELS) for level in range(LEVELS + 1)]

    def _draw(
        self, char: str, bold: bool, italic: bool, underline: bool, strike: bool
    ) -> Glyph | Image.Image:
        """Levels of ink, which serve in any colours, or the picture of a colour emoji."""
        if not char:
            return Glyph(b"", b"")
        char, cursor = split_cursor(char)
        image = self._character(char, bold, italic)
        if image.mode == "RGBA":
            return image
        self._draw_rules(image, 255, underline, strike, cursor)
        return _glyph(image.transpose(Image.Transpose.TRANSPOSE).tobytes().translate(_TO_LEVEL))

    def _character(self, char: str, bold: bool, italic: bool) -> Image.Image:
        page, size = self.page, self.page.size_of(char)
        if geometry := figure(char, page.cell_width, page.cell_height):
            return _figure_mask(geometry, size)
        if is_blank(char):
            return Image.new("L", size)
        composed = unicodedata.normalize("NFC", char)
        is_simple = len(composed) == 1 and size[0] == page.cell_width
        if is_simple and (mask := letter(composed, page, self._look, bold, italic)):
            return mask
        if found := self._fonts.find(char, bold, italic):
            shape, place = found
            return shape.pixels(size, place)
        mask = Image.new("L", size)
        box = (1, mask.height // 5, max(mask.width - 2, 1), page.baseline)
        ImageDraw.Draw(mask).rectangle(box, outline=255, width=line_width(page.cell_width))
        return mask

    def _draw_rules(
        self, image: Image.Image, ink: int | Rgb, underline: bool, strike: bool, cursor: str | None
    ) -> None:
        for left, top, width, height in self.page.rules(underline, strike, cursor, image.width):
            image.paste(ink, (left, top, left + width, top + height))


def colours_of(image: Image.Image) -> list[Rgb]:
    channels = image.getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))


def _glyph(levels: bytes) -> Glyph:
    return Glyph(levels, bytes(sorted(set(levels))))


def _quantised_tile(image: Image.Image, paper: Rgb) -> Tile:
    """The paper is level 0 and stays exact, or the cell would show as a square."""
    data = image.transpose(Image.Transpose.TRANSPOSE).tobytes()
    pixels = [data[start : start + 3] for start in range(0, len(data), 3)]
    inked = [pixel for pixel in pixels if pixel != bytes(paper)] or pixels
    swatches = Image.frombytes("RGB", (len(inked), 1), b"".join(inked))
    merged = swatches.quantize(min(image.height * 3 // 2, _MAX_EMOJI_COLOURS), kmeans=1)
    numbers = dict(zip(inked, merged.tobytes(), strict=True)) | {bytes(paper): -1}
    glyph = _glyph(bytes([numbers[pixel] + 1 for pixel in pixels]))
    colours = [paper, *colours_of(merged)]
    return Tile(glyph, tuple(map(colours.__getitem__, glyph.used)))


def _figure_mask(shape: Figure, size: tuple[int, int]) -> Image.Image:
    if shape.curves or shape.area:
        large = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
        draw = ImageDraw.Draw(large)
        for curve in shape.curves:
            draw.line(_enlarged(curve), 255, line_width(size[0]) * _OVERSAMPLING, joint="curve")
        if shape.area:
            draw.polygon(_enlarged(shape.area), 255)
        mask = large.reduce(_OVERSAMPLING)
    else:
        mask = Image.new("L", size)
    for left, top, width, height in shape.rects:
        mask.paste(round(255 * shape.strength), (left, top, left + width, top + height))
    return mask


def _enlarged(points: Polyline) -> list[tuple[float, float]]:
    return [(x * _OVERSAMPLING - 0.5, y * _OVERSAMPLING - 0.5) for x, y in points]


def _shadow_mask(shadow: Shadow, size: tuple[int, int]) -> Image.Image:
    from PIL import ImageFilter

    panel, blur, opacity = shadow
    mask = Image.new("L", size)
    mask.paste(round(255 * opacity), (panel.left, panel.top), _panel_mask(panel))
    return mask.filter(ImageFilter.GaussianBlur(blur))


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
