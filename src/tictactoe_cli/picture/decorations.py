"""The lines under, through and over text, and the cursor, as shapes for every picture format.

Each pattern repeats a whole number of times in a column. So a cell is drawn without knowing its
neighbours, and a line that runs through many cells has no seams.
"""

from typing import NamedTuple

from ..frames.style import Style
from .block_elements import Rect
from .box_drawing import line_width
from .page import Page

# Shares of a line of text, from its top.
_STRIKE, _UNDERLINE = 0.52, 0.85
# Shares of a column's width.
_WAVE_HEIGHT, _HALF_GAP = 0.38, 0.17


class Wave(NamedTuple):
    """A curly underline, in pixels. In each column it starts at its middle, rises and falls."""

    middle: float
    amplitude: float
    thickness: int


def underline_of(style: Style) -> str | None:
    """The style of the underline, "single" for a plain one, or None."""
    return (style.underline_style or "single") if style.underline else None


def underline_rects(page: Page, kind: str | None) -> list[Rect]:
    """An underline in one column. A curly one has no rectangles: see `wave`."""
    width, line = page.cell_width, line_width(page.cell_width)
    top = _top(page, _UNDERLINE)
    match kind:
        case "single":
            return [(0, top, width, line)]
        case "double":
            lower = min(top + line, page.cell_height - line)
            return [(0, max(lower - 2 * line, 0), width, line), (0, lower, width, line)]
        case "dotted":
            dots = _dots_in_a_column(width, line)
            return [(number * width // dots, top, line, line) for number in range(dots)]
        case "dashed":
            gap = max(round(width * _HALF_GAP), 1)
            return [(gap, top, max(width - 2 * gap, 1), line)]
    return []


def wave(page: Page) -> Wave:
    """It stays clear of the letters' baseline where the cell has room, and within the cell."""
    line = line_width(page.cell_width)
    height = min(max(round(page.cell_width * _WAVE_HEIGHT), 3), page.cell_height)
    top = min(page.baseline + line, page.cell_height - height)
    return Wave(top + height / 2, (height - line) / 2, line)


def strike_and_overline(page: Page, strike: bool, overline: bool) -> list[Rect]:
    """In one column. They have the colour of the text."""
    shares = [_STRIKE] * strike + [0.0] * overline
    return [(0, _top(page, at), page.cell_width, line_width(page.cell_width)) for at in shares]


def cursor_rects(page: Page, shape: str | None, width: int) -> list[Rect]:
    """A cursor that is a line, on a grapheme of that `width`."""
    thickness = 2 * line_width(page.cell_width)
    if shape == "bar":
        return [(0, 0, thickness, page.cell_height)]
    return [(0, page.cell_height - thickness, width, thickness)] * (shape == "underline")


def _top(page: Page, share: float) -> int:
    top = page.text_top + round(page.text_height * share)
    return max(min(top, page.cell_height - line_width(page.cell_width)), 0)


def _dots_in_a_column(width: int, line: int) -> int:
    """Evenly spaced if the width allows it. Otherwise far apart, where a pixel more is not seen."""
    even = (width // step for step in range(2 * line, 3 * line + 1) if width % step == 0)
    return next(even, max(round(width / (3 * line)), 1))
