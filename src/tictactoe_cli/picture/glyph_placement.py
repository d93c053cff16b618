"""Where a glyph stands in its cell. Fonts that are not monospaced know nothing of cells."""

import unicodedata
from typing import NamedTuple

from ..frames.text import cell_columns

_MAX_FILL = 0.96  # so that neighbours do not touch
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\u115f\u1160\u3164\uffa0\xad"
_MIDDLE = 0.51  # of a line of text, from the top of the cell


class Bounds(NamedTuple):
    """In ems from a glyph's origin, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float


class GlyphPlacement(NamedTuple):
    """The pixels that an em takes each way, and where in the cell the glyph's origin is."""

    across: float
    down: float
    x: float
    y: float

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.x + x * self.across, self.y + y * self.down

    def zoomed(self, zoom: float) -> "GlyphPlacement":
        return GlyphPlacement(*(number * zoom for number in self))


def is_blank(grapheme: str) -> bool:
    return not grapheme.strip(_INVISIBLE).strip()


def is_emoji(grapheme: str) -> bool:
    first = grapheme[:1]
    return (
        not grapheme.isascii()
        and cell_columns(grapheme) == 2
        and (
            "\u2300" <= first <= "\u2bff"
            or "\U0001f000" <= first <= "\U0001faff"
            or "\ufe0f" in grapheme
        )
    )


def is_icon(grapheme: str) -> bool:
    return unicodedata.category(grapheme[0]) == "Co"


def is_nerd_icon(grapheme: str) -> bool:
    """Whether it is in one of the two private ranges where the Nerd Fonts have their icons."""
    return "\ue000" <= grapheme[0] < "\uf8ff" or "\U000f0001" <= grapheme[0] <= "\U000f1fff"


def is_letter(grapheme: str) -> bool:
    return unicodedata.category(grapheme[0])[0] == "L"


def fitted(
    grapheme: str, ink: Bounds, advance: float, room: tuple[int, int], baseline: int, font_size: int
) -> GlyphPlacement:
    """`room` is the width and the height of the grapheme's cells, in pixels."""
    width, height = room
    widest = _MAX_FILL * width / (ink.right - ink.left)
    tallest = _MAX_FILL * height / (ink.bottom - ink.top)
    middle_x, middle_y = (ink.left + ink.right) / 2, (ink.top + ink.bottom) / 2

    if is_emoji(grapheme) or is_icon(grapheme):
        # Their fonts leave margins of all sizes, so they grow too, though a dot stays a dot.
        scale = min(1.4 * font_size, widest, tallest)
        return GlyphPlacement(
            scale, scale, width / 2 - middle_x * scale, height * _MIDDLE - middle_y * scale
        )

    # Two cells are wider than an em, and Chinese would look spaced out.
    size = font_size * (1.1 if cell_columns(grapheme) > 1 else 1)
    across = min(size, widest, tallest)
    if is_letter(grapheme):  # it gets narrower, and keeps its height and its line
        down, y = min(size, tallest), float(baseline)
    else:  # it shrinks towards its middle
        down, y = across, baseline + middle_y * (size - across)
    x = (width - advance * across) / 2
    x = min(max(x, -ink.left * across), width - ink.right * across)
    y = min(max(y, -ink.top * down), height - ink.bottom * down)
    return GlyphPlacement(across, down, x, y)
