"""The colours of one cell in a picture."""

from typing import NamedTuple

from ..frames.style import Style
from .look import Look
from .theme import Rgb, lightness

_DARK = 0.3  # the lightness below which a black line is hard to see


class CellColours(NamedTuple):
    ink: Rgb
    paper: Rgb
    underline: Rgb
    cursor: Rgb
    """Of a cursor that is a bar or an underline."""

    @property
    def is_on_dark(self) -> bool:
        return lightness(self.paper) < _DARK


def cell_colours(look: Look, style: Style, cursor: str | None) -> CellColours:
    """`cursor` is the shape of the cursor on this cell, as `split_cursor` gives it."""
    ink, paper = look.colours(style)
    cursor_ink = underline = ink
    if cursor and look.themed_cursor:
        under_block, cursor_ink = look.theme.cursor_colours()
        if cursor == "block":
            is_hidden = ink == paper  # text that is hidden stays so
            ink = underline = cursor_ink if is_hidden else under_block
            paper = cursor_ink
    if style.underline and style.underline_colour:
        underline = look.theme.rgb(style.underline_colour)
    return CellColours(ink, paper, underline, cursor_ink)
