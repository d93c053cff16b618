"""Where the cells and the frame around them stand in a picture. Every picture format follows this.

From the outside in: the margin, with the shadow on it; the terminal's box, with its bar; the
padding; the cells.
"""

import math
from typing import NamedTuple

from ..errors import OptionError
from ..errors.messages import option_name
from ..frames.frame import Size
from ..frames.style import Row, Style
from ..frames.text import cell_columns, cells, shortened
from .font_family import default_family
from .look import Look
from .theme import Rgb, blend, to_hex

_MOST_PIXELS, _LONGEST_SIDE = 8192 * 8192, 65535
_BUTTONS = ((255, 95, 87), (254, 188, 46), (40, 200, 64))
_BASELINE = 0.76  # the share of a line of text that is above it
_CORNER_DEPTH = 1 - math.sqrt(0.5)  # how far a round corner reaches in, for a radius of 1
_SHADOW_REACH = 3.4  # in blurs, with its drop. Beyond that nothing of it shows


class Panel(NamedTuple):
    """A rounded rectangle of the frame."""

    left: int
    top: int
    width: int
    height: int
    radius: int
    colour: Rgb


class Shadow(NamedTuple):
    panel: Panel
    blur: float
    """The standard deviation, in pixels."""
    opacity: float


class Page(NamedTuple):
    """All in pixels."""

    cell_width: int
    cell_height: int
    baseline: int
    text_height: int
    """The height of a cell at a line height of 1."""
    margin: int
    bar: int
    colour: Rgb
    width: int = 0
    height: int = 0
    left: int = 0
    top: int = 0
    """With `left`, the corner of the first cell."""
    shadows: tuple[Shadow, ...] = ()
    panels: tuple[Panel, ...] = ()
    """From back to front."""
    body: tuple[Panel, ...] = ()
    """What lies under the padding and the cells."""
    title: Row = ()
    title_corner: tuple[int, int] = (0, 0)

    @property
    def colours(self) -> list[Rgb]:
        return [self.colour, *(panel.colour for panel in self.panels)]

    @property
    def text_top(self) -> int:
        """Where in a cell the line of text begins. It is 0 for the default font and line height."""
        return self.baseline - round(self.text_height * _BASELINE)

    def size_of(self, grapheme: str) -> tuple[int, int]:
        """In pixels, with both cells of a wide one."""
        return self.cell_width * max(cell_columns(grapheme), 1), self.cell_height


def page_for(size: Size, look: Look) -> Page:
    page = _measures(look)
    margin, bar = page.margin, page.bar
    grid_width, grid_height = size[0] * page.cell_width, size[1] * page.cell_height
    radius = page.cell_width * (look.window or look.shadow)
    padding = look.padding
    if look.border_radius is not None:
        shortest = min(grid_width, grid_height + bar) + 2 * padding
        radius = min(look.border_radius, shortest // 2, bar or shortest)
        padding = max(padding, math.ceil(radius * _CORNER_DEPTH))  # no cell sticks out of a corner
    width = look.width or grid_width + 2 * (padding + margin)
    height = look.height or grid_height + 2 * (padding + margin) + bar
    if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        raise OptionError(
            f"the picture would be {width}x{height} pixels, which is too large: the limit is the "
            f"area of 8192x8192, and {_LONGEST_SIDE} on each side; choose a smaller size, font "
            "size, padding or margin"
        )
    left, top = (width - grid_width) // 2, (height + bar - grid_height) // 2
    if min(left, top - bar) < margin:
        raise _no_room(page, look, f"{size[0]}x{size[1]} cells")
    page = page._replace(width=width, height=height, left=left, top=top)
    if look.is_framed:
        return _framed(page, radius, look)
    return page._replace(body=(Panel(0, 0, width, height, 0, page.colour),))


def padding_panels(page: Page, size: Size, look: Look, background: str | None) -> list[Panel]:
    """What gives the padding a program's `background`. The last is the paper of the cells.

    The bar and the margin keep their colours, and a padding that is clear stays so.
    """
    paper = look.theme.background
    if not background or look.is_clear(paper) or (colour := look.theme.rgb(background)) == paper:
        return []
    width, height = size[0] * page.cell_width, size[1] * page.cell_height
    cells = Panel(page.left, page.top, width, height, 0, paper)
    return [*(panel._replace(colour=colour) for panel in page.body), cells]


def check_longest_side(page: Page, pixels: int, kind: str) -> None:
    """For a `kind` of file that has a lower limit than ours."""
    if max(page.width, page.height) > pixels:
        raise OptionError(
            f"the picture would be {page.width}x{page.height} pixels, but {kind} can have at most "
            f"{pixels} on each side; choose a smaller size or font size, or another format"
        )


def grid_that_fits(look: Look, spare: tuple[int, int] = (0, 0)) -> Size:
    """The columns and rows within the look's `width` and `height`, less `spare` pixels each way."""
    page = _measures(look)
    corners = 2 * math.ceil((look.border_radius or 0) * _CORNER_DEPTH)
    across, down = (2 * page.margin + max(2 * look.padding + pixels, corners) for pixels in spare)
    columns = (page.width - across) // page.cell_width
    rows = (page.height - page.bar - down) // page.cell_height
    if min(columns, rows) < 1:
        raise _no_room(page, look, "a cell")
    return columns, rows


def _no_room(page: Page, look: Look, content: str) -> OptionError:
    return OptionError(
        f"a picture of {look.width or 'any'}x{look.height or 'any'} pixels has no room for "
        f"{content} of {page.cell_width}x{page.cell_height}, with a margin of {page.margin}, a "
        f"padding of {look.padding} and a bar of {page.bar}; make the picture larger, or "
        "make those smaller"
    )


def _measures(look: Look) -> Page:
    """The measures of the page that do not depend on the number of cells."""
    size = look.font_size
    if look.font_family or look.natural_cells:
        advance, ascent, descent = (look.font_family or default_family()).metrics
        width, baseline = math.ceil(round(size * advance, 3)), round(size * ascent)
        text_height = baseline + round(size * descent)
    else:  # twice as high as wide, so that half blocks are square
        width = round(size * 0.625)
        text_height = 2 * width
        baseline = round(text_height * _BASELINE)
    width += look.letter_spacing
    height = int(round(text_height * look.line_height, 3))
    if min(width, height) < 2:
        raise OptionError(
            f"a font size of {size} with a letter spacing of {look.letter_spacing} and a line "
            f"height of {look.line_height:g} leaves no room for a cell"
        )
    margin = look.margin
    if margin is None:
        margin = width * (4 if look.shadow else 2 if look.window or look.margin_fill else 0)
    has_bar = look.window or look.window_bar
    bar = (look.window_bar_size or max(4 * width, height)) if has_bar else 0
    baseline += (height - text_height) // 2
    page = Page(width, height, baseline, text_height, margin, bar, look.theme.background)
    return page._replace(width=look.width or 0, height=look.height or 0)


def _framed(page: Page, radius: int, look: Look) -> Page:
    """`page` with the terminal as a box on its margin."""
    paper, ink = look.theme.background, look.theme.foreground
    left = top = page.margin
    width, height, bar = page.width - 2 * left, page.height - 2 * top, page.bar
    box = Panel(left, top, width, height, radius := min(radius, width // 2), paper)
    bar_colour = blend(paper, ink, 0.07) if look.window else paper
    panels = [box._replace(colour=bar_colour)]
    if look.window or look.shadow:  # an outline, which sets it off from a page of its own colour
        edge = blend(paper, ink, 0.3)
        panels.insert(0, Panel(left - 1, top - 1, width + 2, height + 2, radius + 1, edge))
    body = [box]
    if bar:  # its upper corners are square
        lower = box._replace(top=top + bar, height=height - bar)
        lower = lower._replace(radius=min(radius, lower.height // 2))
        body = [lower, lower._replace(height=lower.radius, radius=0)]
    if look.window:
        panels += body
    fill = look.margin_fill
    page = page._replace(
        colour=fill if isinstance(fill, tuple) else blend(paper, ink, 0.16),
        shadows=_shadows(box, page.cell_width) if look.shadow else (),
        panels=(*panels, *(_buttons(box, bar, bar_colour, look) if bar else ())),
        body=tuple(body),
    )
    if bar < page.cell_height:
        return page
    columns = (width - 2 * look.padding - bar * 9 // 2) // page.cell_width  # between the buttons
    text = shortened(look.title or "", max(columns, 0))
    title = cells(text, Style(to_hex(blend(paper, ink, 0.7)), to_hex(bar_colour)))
    corner = left + (width - len(title) * page.cell_width) // 2, top + (bar - page.cell_height) // 2
    return page._replace(title=title, title_corner=corner)


def _buttons(box: Panel, bar: int, bar_colour: Rgb, look: Look) -> list[Panel]:
    kind, _, side = (look.window_bar or "colorful").partition("-")
    step, dot = bar // 2, max(round(bar * (0.18 if look.window_bar else 0.15)), 1)
    panels = []
    for number, colour in enumerate(_BUTTONS[: max(box.width // max(step, 1) - 1, 0)], 1):
        x = box.left + (box.width - number * step if side else number * step)
        discs = [(dot, colour)]
        if kind == "rings":
            grey = blend(bar_colour, look.theme.foreground, 0.35)
            discs = [(dot, grey), (dot - max(dot // 4, 1), bar_colour)]
        panels += [Panel(x - r, box.top + step - r, 2 * r, 2 * r, r, fill) for r, fill in discs]
    return panels


def _shadows(box: Panel, unit: int) -> tuple[Shadow, ...]:
    """A soft one and a close one, both of which fade out within the margin."""
    if box.left < _SHADOW_REACH:
        advice = f"try {option_name('margin', 40)}"
        raise OptionError(
            f"a margin of {box.left} has no room for a shadow; {advice}", option="margin"
        )
    soft = min(box.left / _SHADOW_REACH, 2 * unit)
    return tuple(
        Shadow(box._replace(top=box.top + round(blur * 0.6), colour=(0, 0, 0)), blur, opacity)
        for blur, opacity in ((round(soft, 1), 0.4), (round(soft / 4, 1), 0.2))
    )
