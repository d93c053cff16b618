"""Characters that a viewer's fonts may lack, drawn once from ours and then referred to."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from ...picture.font_fallback import Fonts
from ...picture.look import Look
from ...picture.page import Page
from ...picture.theme import to_hex
from .stylesheet import SCOPE, decimal, short_name
from .text import escaped

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...picture.glyph_outlines import Layer, PathCommand

_UNITS_PER_COLUMN = 200
_BITMAP_HEIGHT = 64  # at least, so that it stays sharp on a dense screen


class Symbols:
    """A symbol's origin is that of a letter: the middle of its first column, on the baseline."""

    def __init__(self, page: Page, look: Look) -> None:
        self.fonts = Fonts(page, look)
        self.name = cache(self._define)
        self._page = page
        self._definitions: list[str] = []

    def element(self) -> str:
        return f"<defs>{''.join(self._definitions)}</defs>\n" if self._definitions else ""

    def _define(self, grapheme: str, bold: bool, italic: bool, on_dark: bool) -> str | None:
        if not (found := self.fonts.find(grapheme, bold, italic, on_dark)):
            return None
        shape, place = found
        page = self._page
        name = f"{SCOPE}-{short_name(len(self._definitions))}"
        width, height = page.size_of(grapheme)
        steps = _UNITS_PER_COLUMN / page.cell_width
        layers = shape.layers(place.zoomed(steps))
        if layers is None:
            zoom = -(-_BITMAP_HEIGHT // height)
            image = shape.pixels((width * zoom, height * zoom), place.zoomed(zoom))
            content = _bitmap(image, name, width * steps, height * steps)
        else:
            content = _for_dark_paper(layers, name) if on_dark else "".join(map(_path, layers))
        scale, rise = decimal(1 / _UNITS_PER_COLUMN), decimal(page.baseline / page.cell_width)
        transform = f"matrix({scale} 0 0 {scale} -.5 -{rise})"
        # The player copies the text of a paused picture, and reads it here.
        text = f'data-{"wide" if width > page.cell_width else "char"}="{escaped(grapheme, True)}"'
        self._definitions.append(f'<g id="{name}" {text} transform="{transform}">{content}</g>')
        return name


def _for_dark_paper(layers: list[Layer], name: str) -> str:
    """Black layers are light at the back, and black only where they lie on another layer."""
    from ...picture.glyph_outlines import LINE_ON_DARK, is_black

    if not any(is_black(layer.colour) for layer in layers):
        return "".join(map(_path, layers))
    light: list[str] = []
    clip: list[str] = []
    paths, front = [], []
    for number, (steps, colour) in enumerate(layers):
        paths.append(f'<path id="{name}-{number}" d="{_path_data(steps)}"/>')
        use = f'<use href="#{name}-{number}"'
        (light if is_black(colour) else clip).append(f"{use}/>")
        front.append(f"{use}{_fill(colour)}/>")
    return (
        f'<defs>{"".join(paths)}</defs><clipPath id="{name}-c">{"".join(clip)}</clipPath>'
        f'<g fill="{to_hex(LINE_ON_DARK)}">{"".join(light)}</g>'
        f'<g clip-path="url(#{name}-c)">{"".join(front)}</g>'
    )


def _path(layer: Layer) -> str:
    return f'<path{_fill(layer.colour)} d="{_path_data(layer.steps)}"/>'


def _fill(colour: Sequence[int] | None) -> str:
    fill = f' fill="#{bytes(colour[:3]).hex()}"' if colour else ""
    if colour and colour[3] < 255:
        fill += f' opacity="{decimal(colour[3] / 255, 2)}"'
    return fill


def _path_data(steps: list[PathCommand]) -> str:
    """In whole numbers, each counted from where the pen is."""
    parts = []
    pen = start = 0, 0
    previous = ""
    for command, exact in steps:
        points = [(round(x), round(y)) for x, y in exact]
        parts.append(" " if command == previous != "m" else command)
        parts.append(" ".join(f"{x - pen[0]} {y - pen[1]}" for x, y in points))
        start = points[0] if command == "m" else start
        pen, previous = points[-1] if points else start, command
    return "".join(parts).replace(" -", "-")


def image_element(image: Image, attributes: str, format: str, **settings: int) -> str:
    from base64 import b64encode

    image.save(file := io.BytesIO(), format, **settings)
    data = b64encode(file.getvalue()).decode()
    return f'<image {attributes} href="data:image/{format};base64,{data}"/>'


def _bitmap(image: Image, name: str, width: float, height: float) -> str:
    size = f'width="{width:g}" height="{height:g}"'
    picture = image_element(image, size, "png")
    if image.mode == "RGBA":
        return picture
    return f'<mask id="{name}-m">{picture}</mask><rect {size} mask="url(#{name}-m)"/>'
