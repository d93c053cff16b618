"""The characters that JetBrains Mono has. Pillow draws these, hinted, so that text is crisp."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from .font_packages import jetbrains_mono
from .page import Page

_REGULAR_WEIGHT, _BOLD_WEIGHT = 400, 700
_NEVER_A_CHARACTER = "\uffff"
_TOO_WIDE = "⟵⟶⟷"

Font = ImageFont.FreeTypeFont


def letter(char: str, page: Page, size: int, bold: bool, italic: bool) -> Image.Image | None:
    """The ink of a narrow cell, or None if the font has no `char` that fits it."""
    font = _styled(size, bold, italic)
    if not has_glyph(font, char) or char in _TOO_WIDE:
        return None
    mask = Image.new("L", (page.cell_width, page.cell_height))
    origin = (mask.width - round(font.getlength(char))) // 2, page.baseline
    ImageDraw.Draw(mask).text(origin, char, 255, font, anchor="ls")
    return mask


def open_font(source: Path | io.BytesIO, size: int) -> Font:
    # Not `truetype`, which would search the system for a font of that name.
    return Font(source, size, layout_engine=ImageFont.Layout.BASIC)


def has_glyph(font: Font, char: str) -> bool:
    """Pillow cannot be asked, but a font draws the same placeholder for all that it lacks."""
    return char.isascii() or bytes(font.getmask(char)) != _placeholder(font)


@lru_cache(maxsize=16)
def _styled(size: int, bold: bool, italic: bool) -> Font:
    font = open_font(jetbrains_mono(italic), size)
    font.set_variation_by_axes([_BOLD_WEIGHT if bold else _REGULAR_WEIGHT])
    return font


@lru_cache(maxsize=32)
def _placeholder(font: Font) -> bytes:
    return bytes(font.getmask(_NEVER_A_CHARACTER))
