"""Draws a grapheme with the first font that has it. No system font is ever asked."""

import io
import unicodedata
from functools import lru_cache
from pathlib import Path

import fontpkg_jetbrains_mono
from PIL import Image, ImageDraw, ImageFont

from ..errors import ExportError

_EMBEDDED = fontpkg_jetbrains_mono.ROOT / "files"
_REGULAR_WEIGHT, _BOLD_WEIGHT = 400, 700
_SLANT = 0.2
_NEVER_A_CHARACTER = "\uffff"
_LARGEST_FILE = 200 * 1024 * 1024

Font = ImageFont.FreeTypeFont


def _open(source: Path | io.BytesIO, size: int) -> Font:
    # Not `truetype`, which would search the system for a font of that name.
    return Font(source, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=16)
def _embedded(size: int, bold: bool, italic: bool) -> Font:
    font = _open(_EMBEDDED / f"JetBrainsMono{'-Italic' if italic else ''}[wght].ttf", size)
    font.set_variation_by_axes([_BOLD_WEIGHT if bold else _REGULAR_WEIGHT])
    return font


def load_font(path: Path, size: int) -> Font:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE)
        return _open(io.BytesIO(data), size)
    except OSError as error:
        cause = error.strerror or f"it is no scalable TrueType or OpenType font ({error})"
        raise ExportError(f"cannot read the font {path}: {cause}") from None


def draw_grapheme(
    mask: Image.Image,
    grapheme: str,
    baseline: int,
    *,
    size: int,
    bold: bool,
    italic: bool,
    fallbacks: tuple[Font, ...],
) -> bool:
    """Draw in white on `mask`, centred. Returns False if no font has the character."""
    own = _embedded(size, bold, italic)
    composed = unicodedata.normalize("NFC", grapheme)
    base, marks = composed[0], composed[1:]
    font = next((font for font in (own, *fallbacks) if _has(font, base)), None)
    if font is None:
        return False
    draw = ImageDraw.Draw(mask)
    origin = (mask.width - round(font.getlength(base))) // 2, baseline
    draw.text(origin, base, 255, font, anchor="ls")

    # The basic layout does not place combining marks, so centre each one.
    for mark in marks:
        if unicodedata.category(mark) in ("Mn", "Me") and not _is_selector(mark):
            mark_font = next((font for font in (font, own, *fallbacks) if _has(font, mark)), None)
            if mark_font is None:  # the letter alone is more use than a box over it
                continue
            left, top, right, _ = mark_font.getbbox(mark, anchor="ls")
            lift = min(font.getbbox(base, anchor="ls")[1] + round(size * 0.56), 0) if top < 0 else 0
            origin = int(mask.width - left - right) // 2, baseline + int(lift)
            draw.text(origin, mark, 255, mark_font, anchor="ls")

    if font is not own:
        _imitate(mask, baseline, bold, italic)
    return True


def _is_selector(char: str) -> bool:
    return "VARIATION SELECTOR" in unicodedata.name(char, "")


@lru_cache(maxsize=32)
def _placeholder(font: Font) -> bytes:
    return bytes(font.getmask(_NEVER_A_CHARACTER))


def _has(font: Font, char: str) -> bool:
    """Pillow cannot be asked, but a font draws the same placeholder for all that it lacks."""
    return char.isascii() or bytes(font.getmask(char)) != _placeholder(font)


def _imitate(mask: Image.Image, baseline: int, bold: bool, italic: bool) -> None:
    """An added font is one face, so its bold and italic are made from that."""
    if bold:
        mask.paste(255, (1, 0), mask.crop((0, 0, mask.width - 1, mask.height)))
    if italic:
        shear = (1, _SLANT, -_SLANT * baseline * 0.6, 0, 1, 0)
        mask.paste(
            mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
        )
