"""Opens a font with Pillow, and asks which characters it has."""

import io
from functools import lru_cache

from PIL import ImageFont

_NONCHARACTER = "\uffff"

Font = ImageFont.FreeTypeFont


def open_font(data: bytes, size: int, index: int = 0) -> Font:
    return Font(io.BytesIO(data), size, index, layout_engine=ImageFont.Layout.BASIC)


def has_glyph(font: Font, char: str) -> bool:
    """Pillow cannot be asked, but a font draws the same placeholder for all that it lacks."""
    return char.isascii() or bytes(font.getmask(char)) != _placeholder(font)


@lru_cache(maxsize=32)
def _placeholder(font: Font) -> bytes:
    return bytes(font.getmask(_NONCHARACTER))
