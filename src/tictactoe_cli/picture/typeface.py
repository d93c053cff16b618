"""One font, and the shape that it has for a grapheme. HarfBuzz joins, places and draws glyphs.

Pillow is imported only for pixels: an SVG needs none, and would wait 20 ms for it.
"""

from __future__ import annotations

import io
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import uharfbuzz as hb  # type: ignore[import-untyped]

from ..errors import ExportError
from .font_family import BOLD_WEIGHT, LIGHTEST_BOLD, REGULAR_WEIGHT
from .glyph_outlines import Bitmap, GlyphShape, Outlines
from .glyph_placement import Bounds, is_emoji

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_MAX_FILE_BYTES = 200 * 1024 * 1024
_BITMAP_EM = 256
_REQUIRED_TABLES = {"cmap", "hmtx", "name", "post", "gvar", "CFF ", "CBLC", "COLR", "CPAL"}
_EMBOLDEN, _SLANT = 0.025, 0.2
_DARK = 0x50
_BLACK_EMOJI = "▪◼◾⚫⬛🌑🏴🖤"


class Typeface:
    def __init__(self, source: Path | bytes, index: int = 0) -> None:
        blob = hb.Blob.from_file_path(source) if isinstance(source, Path) else hb.Blob(source)
        self.face = face = hb.Face(blob, index)
        self.has_colour: bool = face.has_color_png or face.has_color_layers or face.has_color_paint
        self._font = cache(self._font_in_style)

    def shape(self, text: str, bold: bool, italic: bool, on_dark: bool) -> GlyphShape | None:
        """None unless the font has all of `text`."""
        font = self._font(bold and not self.has_colour, italic)
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.language = "und"  # or the locale would choose among a letter's forms
        buffer.guess_segment_properties()
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        hb.shape(font, buffer)
        glyphs: list[tuple[int, int, int]] = []
        advance = 0
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if not info.codepoint:
                return None
            x = advance + position.x_offset
            if glyphs and _is_loose_mark(font, info.codepoint, position):
                x = glyphs[-1][1]
            glyphs.append((info.codepoint, x, position.y_offset))
            advance += position.x_advance
        if not (outlines := Outlines.of(font, glyphs, advance)):
            return None
        if png := font.get_glyph_color_png(glyphs[0][0]).data:
            return _from_png(png, outlines)
        if self._is_black(glyphs[0][0]) and is_emoji(text) and text[0] not in _BLACK_EMOJI:
            return None  # it would vanish on dark paper, and the next font has it in the text's ink
        return outlines._replace(on_dark=on_dark)

    def _is_black(self, glyph: int) -> bool:
        numbers = {number for _, number in self.face.get_glyph_color_layers(glyph)}
        colours = self.face.get_color_palette(0).colors if numbers else []
        return bool(numbers) and all(
            n < len(colours) and max(colours[n][:3]) < _DARK for n in numbers
        )

    def _font_in_style(self, bold: bool, italic: bool) -> hb.Font:
        font = hb.Font(self.face)
        if any(axis.tag == "wght" for axis in self.face.axis_infos):
            font.set_variations({"wght": BOLD_WEIGHT if bold else REGULAR_WEIGHT})
        elif bold and font.get_style_value(hb.StyleTag.WEIGHT) < LIGHTEST_BOLD:
            font.synthetic_bold = _EMBOLDEN, _EMBOLDEN, True
        if italic and not is_slanted(font):
            font.synthetic_slant = _SLANT
        return font


def is_slanted(font: hb.Font) -> bool:
    return any(map(font.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))


def _is_loose_mark(font: hb.Font, glyph: int, position: hb.GlyphPosition) -> bool:
    """A monospaced font draws a mark for a cell of its own, and ties it to only some letters."""
    extents = font.get_glyph_extents(glyph)
    return bool(not any(position.position) and extents and extents.x_bearing > 0)


def _from_png(png: bytes, outlines: Outlines) -> Bitmap | None:
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return None
    return Bitmap(image, outlines.ink, outlines.advance)


class WebTypeface:
    """A font that only Pillow reads, such as WOFF. It gives pixels, in its one style."""

    def __init__(self, font: FreeTypeFont) -> None:
        self._font = font
        self.has_colour = False
        if smile := self._rendered("😀", "RGBA"):
            self.has_colour = smile.image.convert("HSV").getchannel("S").getbbox() is not None

    def shape(self, text: str, bold: bool, italic: bool, on_dark: bool) -> GlyphShape | None:
        from .pillow_font import has_glyph

        if len(text) > 1 or not has_glyph(self._font, text):
            return None
        return self._rendered(text, "RGBA" if self.has_colour else "L")

    def _rendered(self, char: str, mode: str) -> Bitmap | None:
        from PIL import Image, ImageDraw

        image = Image.new(mode, (3 * _BITMAP_EM, 3 * _BITMAP_EM))
        origin = _BITMAP_EM, 2 * _BITMAP_EM
        ImageDraw.Draw(image).text(
            origin, char, "white", self._font, anchor="ls", embedded_color=mode == "RGBA"
        )
        if not (box := image.getbbox()):
            return None
        ink = Bounds(*((edge - at) / _BITMAP_EM for edge, at in zip(box, origin * 2, strict=True)))
        return Bitmap(image.crop(box), ink, self._font.getlength(char) / _BITMAP_EM)


def read_typeface(path: Path) -> Typeface | WebTypeface:
    """A font that a user named."""
    from .pillow_font import open_font

    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES)
        typeface = Typeface(data)
        face = typeface.face
        if not all(face.reference_table(tag).data for tag in _REQUIRED_TABLES & {*face.table_tags}):
            raise ExportError(f"cannot read the font {path}: the file is cut short")
        if face.has_color_png:
            return typeface
        # HarfBuzz takes anything in silence. Pillow says what is wrong with a file.
        font = open_font(data, _BITMAP_EM)
    except UnicodeError:  # in the name of a table
        raise ExportError(f"cannot read the font {path}: the file is damaged") from None
    except OSError as error:
        cause = error.strerror or f"it is not a scalable TrueType or OpenType font ({error})"
        raise ExportError(f"cannot read the font {path}: {cause}") from None
    return typeface if face.glyph_count else WebTypeface(font)
