"""Cells as tiles of pixels, for every format that is made of pixels."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial, reduce
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from ..frames.cursor import split_cursor
from ..frames.frame import Size
from ..frames.style import Cell, Style
from .block_elements import Rect
from .box_drawing import figure, line_width
from .cell_colours import CellColours, cell_colours
from .coverage import (
    LEVELS,
    TO_LEVEL,
    figure_coverage,
    fill,
    in_each_column,
    panel_coverage,
    shadow_coverage,
    underline_coverage,
)
from .decorations import cursor_rects, strike_and_overline, underline_of
from .font_fallback import Fonts
from .glyph_placement import is_blank, is_emoji
from .hinted_text import letter
from .look import Look
from .margin_fill import ImageFill
from .page import Panel, padding_panels, page_for
from .theme import Rgb, blend

_ONLY_ZERO = [255] + [0] * 255
_ALL_BUT_ZERO = [0] + [255] * 255
_MAX_EMOJI_COLOURS = 96
_MAX_CACHED_TILES = 8192
_MAX_CACHED_BYTES = 32 * 1024 * 1024
_CLEAR = (0, 0, 0, 0)
# After the levels of the text come those of an underline in a colour of its own, and the cursor's.
_AS_UNDERLINE = [min(level + LEVELS, 255) for level in range(256)]
_CURSOR_LEVEL = 2 * LEVELS + 1


class Glyph(NamedTuple):
    levels: bytes
    """Column by column: then tiles side by side simply join.

    They number the colours of a `_Pen`, from 0 (paper) to LEVELS (ink) and beyond, or of an emoji.
    """
    used: bytes
    """The levels that occur, in order."""


class Tile(NamedTuple):
    glyph: Glyph
    colours: tuple[Rgb, ...]
    """One for each level that the glyph uses."""


class _Form(NamedTuple):
    """All of a style that decides the levels of a cell, so that one drawing serves many colours."""

    bold: bool
    italic: bool
    underline: str | None
    underline_has_colour: bool
    strike: bool
    overline: bool
    cursor: str | None
    cursor_has_colour: bool


class _Pen(NamedTuple):
    form: _Form
    colours: CellColours
    ramp: list[Rgb]
    """The colour of each level."""


class Rasteriser:
    """A wide grapheme's tile covers both of its cells, and the second cell's is empty."""

    def __init__(self, size: Size, look: Look) -> None:
        self.page = page = page_for(size, look)
        self._size = size
        self._look = look
        self._fonts = Fonts(page, look)
        self.report_fonts = self._fonts.report
        self.tiles_kept = min(
            _MAX_CACHED_BYTES // (4 * page.cell_width * page.cell_height), _MAX_CACHED_TILES
        )
        """How many tiles a cache may hold: the larger they are, the fewer."""
        self.tile = lru_cache(self.tiles_kept)(self._tile)
        self._drawing = lru_cache(self.tiles_kept)(self._draw)
        self._pen = lru_cache(_MAX_CACHED_TILES)(self._make_pen)
        self._underline = lru_cache(None)(partial(underline_coverage, page))

    def padding(self, background: str | None) -> list[Panel]:
        return padding_panels(self.page, self._size, self._look, background)

    def backdrop(self, background: str | None = None) -> Image.Image:
        """The whole picture before any cell is drawn, with a program's `background` as padding."""
        image = self._frame.copy()
        _paste(image, self.padding(background))
        return image

    @cached_property
    def _frame(self) -> Image.Image:
        page = self.page
        size = page.width, page.height
        margin = self._look.margin_fill
        if self._look.transparent:
            image = Image.new("RGBA", size)
        elif page.panels and isinstance(margin, ImageFill):
            image = margin.covering(size, page.colour)
        else:
            image = Image.new("RGB", size, page.colour)
        for shadow in page.shadows:
            image.paste(shadow.panel.colour, mask=shadow_coverage(shadow, size))
        _paste(image, page.panels)
        left, top = page.title_corner
        for index, cell in enumerate(page.title):
            if cell.char:
                image.paste(self.picture(cell), (left + index * page.cell_width, top))
        return image

    def indexed_backdrop(self, most_colours: int, background: str | None = None) -> Image.Image:
        """`backdrop` with a palette. Flat colours stay exact, or the cells would show as a box."""
        image = self.backdrop(background)
        if image.getcolors(most_colours):
            return quantised(image, most_colours)
        padding = [panel.colour for panel in self.padding(background)]
        flat = list(dict.fromkeys(self.page.colours + padding))
        indexed = quantised(image, most_colours - len(flat), kmeans=1)
        colours = colours_of(indexed)
        indexed.putpalette(bytes(chain(*colours, *flat)))
        for number, colour in enumerate(flat, len(colours)):
            distance = ImageChops.difference(image, Image.new("RGB", image.size, colour))
            same = distance.point(lambda value: 255 * bool(value)).convert("L").point(_ONLY_ZERO)
            indexed.paste(number, mask=same)
        return indexed

    def _tile(self, cell: Cell) -> Tile:
        """A cell in few colours, for a palette."""
        char, cursor = split_cursor(cell.char)
        form, colours, ramp = self._pen(cell.style, cursor)
        glyph = self._drawing(char, form, is_emoji(char) and colours.is_on_dark)
        if isinstance(glyph, Glyph):
            return Tile(glyph, tuple(map(ramp.__getitem__, glyph.used)))
        return _quantised_tile(self._emoji_cell(glyph, form, colours, colours.paper), colours.paper)

    def picture(self, cell: Cell) -> Image.Image:
        """A cell in true colour."""
        char, cursor = split_cursor(cell.char)
        form, colours, ramp = self._pen(cell.style, cursor)
        glyph = self._drawing(char, form, is_emoji(char) and colours.is_on_dark)
        is_clear = self._look.is_clear(colours.paper)
        if not isinstance(glyph, Glyph):
            return self._emoji_cell(glyph, form, colours, None if is_clear else colours.paper)
        height = self.page.cell_height
        image = Image.frombytes("P", (height, len(glyph.levels) // height), glyph.levels)
        if is_clear:
            image.putpalette(bytes(chain(*_clear_ramp(colours))), "RGBA")
        else:
            image.putpalette(bytes(chain(*ramp)))
        return image.transpose(Image.Transpose.TRANSPOSE).convert("RGBA" if is_clear else "RGB")

    def _make_pen(self, style: Style, cursor: str | None) -> _Pen:
        ink, paper, underline, cursor_ink = colours = cell_colours(self._look, style, cursor)
        ramp = [blend(paper, ink, level / LEVELS) for level in range(LEVELS + 1)]
        if not ink == underline == cursor_ink:
            ramp += [blend(paper, underline, level / LEVELS) for level in range(1, LEVELS + 1)]
            ramp.append(cursor_ink)
        lines = underline_of(style), underline != ink, style.strike, style.overline
        return _Pen(
            _Form(style.bold, style.italic, *lines, cursor, cursor_ink != ink), colours, ramp
        )

    def _emoji_cell(
        self, emoji: Image.Image, form: _Form, colours: CellColours, paper: Rgb | None
    ) -> Image.Image:
        layers = [emoji]
        if form.underline:
            line = Image.new("RGBA", emoji.size, colours.underline)
            line.putalpha(self._underline(form.underline, emoji.width))
            layers = [line, emoji] if form.underline_has_colour else [emoji, line]
        image = reduce(
            Image.alpha_composite, layers, Image.new("RGBA", emoji.size, paper or _CLEAR)
        )
        fill(image, colours.ink, self._other_lines(form, emoji.width))
        fill(image, colours.cursor, cursor_rects(self.page, form.cursor, emoji.width))
        return image.convert("RGB") if paper else image

    def _draw(self, char: str, form: _Form, is_emoji_on_dark: bool) -> Glyph | Image.Image:
        """Levels of ink, which serve in any colours, or the picture of a colour emoji."""
        if not char:
            return Glyph(b"", b"")
        image = self._character(char, form.bold, form.italic, is_emoji_on_dark)
        if image.mode == "RGBA":
            return image
        if form.underline or form.strike or form.overline or form.cursor:
            levels = self._decorated(image, form).transpose(Image.Transpose.TRANSPOSE).tobytes()
        else:
            levels = image.transpose(Image.Transpose.TRANSPOSE).tobytes().translate(TO_LEVEL)
        return _glyph(levels)

    def _decorated(self, mask: Image.Image, form: _Form) -> Image.Image:
        """The levels of a character with its lines. A letter's tail crosses over the underline."""
        levels = mask.point(TO_LEVEL)
        fill(levels, LEVELS, self._other_lines(form, mask.width))
        if form.underline:
            line = self._underline(form.underline, mask.width).point(TO_LEVEL)
            stronger = ImageChops.subtract(line, levels).point(_ALL_BUT_ZERO)
            levels.paste(line.point(_AS_UNDERLINE) if form.underline_has_colour else line, stronger)
        cursor = _CURSOR_LEVEL if form.cursor_has_colour else LEVELS
        fill(levels, cursor, cursor_rects(self.page, form.cursor, mask.width))
        return levels

    def _other_lines(self, form: _Form, width: int) -> list[Rect]:
        rects = strike_and_overline(self.page, form.strike, form.overline)
        return in_each_column(rects, self.page, width)

    def _character(self, char: str, bold: bool, italic: bool, on_dark: bool) -> Image.Image:
        page, size = self.page, self.page.size_of(char)
        if geometry := figure(char, page.cell_width, page.cell_height):
            return figure_coverage(geometry, size)
        if is_blank(char):
            return Image.new("L", size)
        composed = unicodedata.normalize("NFC", char)
        is_simple = len(composed) == 1 and size[0] == page.cell_width
        if is_simple and (mask := letter(composed, page, self._look, bold, italic)):
            return mask
        if found := self._fonts.find(char, bold, italic, on_dark):
            shape, place = found
            return shape.pixels(size, place)
        mask = Image.new("L", size)
        box = (1, mask.height // 5, max(mask.width - 2, 1), page.baseline)
        ImageDraw.Draw(mask).rectangle(box, outline=255, width=line_width(page.cell_width))
        return mask


def _paste(image: Image.Image, panels: Iterable[Panel]) -> None:
    for panel in panels:
        image.paste(panel.colour, (panel.left, panel.top), panel_coverage(panel))


def quantised(image: Image.Image, most_colours: int, kmeans: int = 0) -> Image.Image:
    """An RGB image with a palette, which is exact if all its colours fit.

    Pillow's default method, from 13.1 on, merges similar colours even where there is room.
    """
    return image.quantize(most_colours, Image.Quantize.MEDIANCUT, kmeans)


def colours_of(image: Image.Image) -> list[Rgb]:
    channels = image.getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))


def _clear_ramp(colours: CellColours) -> Iterator[tuple[int, ...]]:
    """The RGBA of each level. What has the paper's colour is meant to be unseen, on any page."""
    every = range(1, LEVELS + 1)
    yield _CLEAR
    for ink, levels in (colours.ink, every), (colours.underline, every), (colours.cursor, [LEVELS]):
        for level in levels:
            yield _CLEAR if ink == colours.paper else (*ink, round(255 * level / LEVELS))


def _glyph(levels: bytes) -> Glyph:
    return Glyph(levels, bytes(sorted(set(levels))))


def _quantised_tile(image: Image.Image, paper: Rgb) -> Tile:
    """The paper is level 0 and stays exact, or the cell would show as a square."""
    data = image.transpose(Image.Transpose.TRANSPOSE).tobytes()
    pixels = [data[start : start + 3] for start in range(0, len(data), 3)]
    inked = [pixel for pixel in pixels if pixel != bytes(paper)] or pixels
    swatches = Image.frombytes("RGB", (len(inked), 1), b"".join(inked))
    merged = quantised(swatches, min(image.height * 3 // 2, _MAX_EMOJI_COLOURS), kmeans=1)
    numbers = dict(zip(inked, merged.tobytes(), strict=True)) | {bytes(paper): -1}
    glyph = _glyph(bytes([numbers[pixel] + 1 for pixel in pixels]))
    colours = [paper, *colours_of(merged)]
    return Tile(glyph, tuple(map(colours.__getitem__, glyph.used)))
