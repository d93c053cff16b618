"""The characters that the main font has. Pillow draws these, hinted, so that text is crisp."""

from functools import lru_cache

from PIL import Image, ImageDraw

from .font_family import BOLD_WEIGHT, REGULAR_WEIGHT, FontFile, default_family
from .look import Look
from .page import Page
from .pillow_font import Font, has_glyph, open_font

_TOO_WIDE = "⟵⟶⟷"  # the only ones that JetBrains Mono draws across several cells


def letter(char: str, page: Page, look: Look, bold: bool, italic: bool) -> Image.Image | None:
    """The ink of a narrow cell, or None if the font has no `char` in this style that fits it."""
    file = (look.font_family or default_family()).file_for(bold, italic)
    font = _font_in_style(file, look.font_size, bold)
    if not (file.has_style(bold, italic) and has_glyph(font, char)) or char in _TOO_WIDE:
        return None
    mask = Image.new("L", (page.cell_width, page.cell_height))
    x = (mask.width - _advance(font, "0" if char.isascii() else char)) // 2
    if look.font_family or look.natural_cells or look.letter_spacing:  # the cell may cut its ink
        ink, (offset, _) = font.getmask2(char, anchor="ls")
        left, _, right, _ = ink.getbbox() or (0, 0, 0, 0)
        if right - left > mask.width + 1:
            return None
        x = max(min(x, mask.width - right - offset), -left - offset)
    ImageDraw.Draw(mask).text((x, page.baseline), char, 255, font, anchor="ls")
    return mask


@lru_cache(maxsize=16)
def _font_in_style(file: FontFile, size: int, bold: bool) -> Font:
    font = open_font(file.data, size, file.index)
    if file.axes:
        weight = BOLD_WEIGHT if bold else REGULAR_WEIGHT
        font.set_variation_by_axes([weight if tag == "wght" else at for tag, at in file.axes])
    return font


@lru_cache(maxsize=32)
def _advance(font: Font, char: str) -> int:
    """Measuring costs as much as drawing, and a monospaced font has one width for all of ASCII."""
    return round(font.getlength(char))
