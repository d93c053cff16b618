"""What stands behind the cells: the margin's fill, the shadow and the window."""

import base64
import io

from ...picture.look import Look
from ...picture.margin_fill import ImageFill
from ...picture.page import Page, Panel
from ...picture.theme import to_hex
from .stylesheet import SCOPE


def backdrop(page: Page, look: Look) -> str:
    size = f'width="{page.width}" height="{page.height}"'
    if look.transparent:
        fill = ""
    elif page.panels and isinstance(look.margin_fill, ImageFill):
        jpeg = io.BytesIO()
        image = look.margin_fill.covering((page.width, page.height), page.colour)
        image.save(jpeg, "JPEG", quality=90, subsampling=0)
        data = base64.b64encode(jpeg.getvalue()).decode()
        fill = f'<image {size} href="data:image/jpeg;base64,{data}"/>'
    else:
        fill = f'<rect {size} fill="{to_hex(page.colour)}"/>'
    shadows = (
        _rect(shadow.panel, f' opacity="{shadow.opacity}" filter="url(#{SCOPE}-blur-{number})"')
        for number, shadow in enumerate(page.shadows)
    )
    return f"{fill}{''.join(shadows)}{''.join(map(_rect, page.panels))}\n"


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
