"""Where the cells and the window stand in a picture. Every picture format follows this."""

from typing import NamedTuple

from ..errors import OptionError
from ..frames.frame import Size
from ..frames.style import Row, Style
from ..frames.text import cell_columns, cells, shortened
from .look import Look
from .theme import Rgb, blend, to_hex

LARGEST_PICTURE = 8192

_BUTTONS = ((255, 95, 87), (254, 188, 46), (40, 200, 64))
_BUTTON_COLUMNS = 9


class Panel(NamedTuple):
    """A rounded rectangle of the window."""

    left: int
    top: int
    width: int
    height: int
    radius: int
    colour: Rgb


class Page(NamedTuple):
    width: int
    height: int
    cell_width: int
    cell_height: int
    left: int
    top: int
    """With `left`, the corner of the first cell."""
    colour: Rgb
    panels: tuple[Panel, ...] = ()
    """From back to front."""
    title: Row = ()
    title_corner: tuple[int, int] = (0, 0)

    @property
    def colours(self) -> list[Rgb]:
        return [self.colour, *(panel.colour for panel in self.panels)]

    @property
    def baseline(self) -> int:
        return round(self.cell_height * 0.76)

    def size_of(self, grapheme: str) -> tuple[int, int]:
        """In pixels, with both cells of a wide one."""
        return self.cell_width * max(cell_columns(grapheme), 1), self.cell_height


def page_for(size: Size, look: Look) -> Page:
    # Twice as high as wide, so that half blocks are square.
    unit = round(look.font_size * 0.625)
    padding = look.padding
    width, height = size[0] * unit + 2 * padding, size[1] * 2 * unit + 2 * padding
    page = Page(width, height, unit, 2 * unit, padding, padding, look.theme.background)
    if look.window:
        page = _in_window(page, size[0], look)
    if max(page.width, page.height) > LARGEST_PICTURE:
        raise OptionError(
            f"the picture would be {page.width}x{page.height} pixels, and the limit is "
            f"{LARGEST_PICTURE} a side; choose a smaller size, font size or padding"
        )
    return page


def _in_window(page: Page, columns: int, look: Look) -> Page:
    unit = page.cell_width
    margin, bar, radius = 2 * unit, 4 * unit, min(unit, page.width // 2)
    paper, ink = look.theme.background, look.theme.foreground
    bar_colour = blend(paper, ink, 0.07)
    width, height = page.width, page.height + bar
    dot = max(round(unit * 0.6), 1)
    buttons = [
        Panel(margin + 2 * unit * n - dot, margin + bar // 2 - dot, 2 * dot, 2 * dot, dot, colour)
        for n, colour in enumerate(_BUTTONS, 1)
        if 2 * unit * (n + 1) <= width
    ]
    panels = (
        Panel(margin - 1, margin - 1, width + 2, height + 2, radius + 1, blend(paper, ink, 0.3)),
        Panel(margin, margin, width, height, radius, bar_colour),
        Panel(margin, margin + bar, width, page.height, radius, paper),
        Panel(margin, margin + bar, width, radius, 0, paper),
        *buttons,
    )
    text = shortened(look.title or "", max(columns - 2 * _BUTTON_COLUMNS, 0))
    title = cells(text, Style(to_hex(blend(paper, ink, 0.7)), to_hex(bar_colour)))
    return page._replace(
        width=width + 2 * margin,
        height=height + 2 * margin,
        left=page.left + margin,
        top=page.top + margin + bar,
        colour=blend(paper, ink, 0.16),
        panels=panels,
        title=title,
        title_corner=(margin + (width - len(title) * unit) // 2, margin + unit),
    )
