"""What stands behind the cells: the margin's fill, the shadow, the window and the padding."""

from ...frames.frame import Size
from ...picture.look import Look
from ...picture.margin_fill import ImageFill
from ...picture.page import Page, Panel, padding_panels
from ...picture.theme import to_hex
from .stylesheet import SCOPE
from .symbols import image_element


def backdrop(page: Page, look: Look) -> str:
    size = f'width="{page.width}" height="{page.height}"'
    if look.transparent:
        fill = ""
    elif page.panels and isinstance(look.margin_fill, ImageFill):
        image = look.margin_fill.covering((page.width, page.height), page.colour)
        fill = image_element(image, size, "jpeg", quality=90, subsampling=0)
    else:
        fill = f'<rect {size} fill="{to_hex(page.colour)}"/>'
    shadows = (
        _rect(shadow.panel, f' opacity="{shadow.opacity}" filter="url(#{SCOPE}-blur-{number})"')
        for number, shadow in enumerate(page.shadows)
    )
    return f"{fill}{''.join(shadows)}{''.join(map(_rect, page.panels))}\n"


def padding(page: Page, size: Size, look: Look, background: str | None) -> tuple[str, ...]:
    """Square panels are crisp, as the cells are. Smooth edges would show as a line."""
    return tuple(
        _rect(panel, "" if panel.radius else ' shape-rendering="crispEdges"')
        for panel in padding_panels(page, size, look, background)
    )


def shadow_filters(page: Page) -> str:
    return "".join(
        f'<filter id="{SCOPE}-blur-{number}" filterUnits="userSpaceOnUse">'
        f'<feGaussianBlur stdDeviation="{shadow.blur:g}"/></filter>'
        for number, shadow in enumerate(page.shadows)
    )


def _rect(panel: Panel, attributes: str = "") -> str:
    left, top, width, height, radius, colour = panel
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" '
        f'fill="{to_hex(colour)}"{attributes}/>'
    )
