"""Shapes as images that say how much of each pixel they cover."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

from .block_elements import Rect
from .box_drawing import Figure, Polyline, line_width
from .decorations import underline_rects, wave
from .page import Page, Panel, Shadow
from .theme import Rgb

# The steps from paper to ink. They are smooth enough for text, include the three shades, and
# leave room for some thirty colours of text in one GIF palette.
LEVELS = 8

TO_LEVEL = bytes(round(value * LEVELS / 255) for value in range(256))
_ROUNDED = [round(level * 255 / LEVELS) for level in TO_LEVEL]
_OVERSAMPLING = 4


def fill(image: Image.Image, colour: int | Rgb, rects: Iterable[Rect]) -> None:
    for left, top, width, height in rects:
        image.paste(colour, (left, top, left + width, top + height))


def in_each_column(rects: list[Rect], page: Page, width: int) -> list[Rect]:
    """`rects`, repeated for each column of a grapheme of that `width`."""
    return [(x + a, b, c, d) for x in range(0, width, page.cell_width) for a, b, c, d in rects]


def underline_coverage(page: Page, kind: str, width: int) -> Image.Image:
    if kind == "curly":
        return _wave_coverage(page, width)
    mask = Image.new("L", (width, page.cell_height))
    fill(mask, 255, in_each_column(underline_rects(page, kind), page, width))
    return mask


def _wave_coverage(page: Page, width: int) -> Image.Image:
    """Each pixel is covered by how near its centre is to a sine curve."""
    middle, amplitude, thickness = wave(page)
    turn = math.tau / page.cell_width
    angles = [(x + 0.5) * turn for x in range(page.cell_width)]
    # Where the curve is steep, a pixel is nearer to it than its height alone says.
    curve = [
        (middle - amplitude * math.sin(angle), math.hypot(1, amplitude * turn * math.cos(angle)))
        for angle in angles
    ] * (width // page.cell_width)
    coverage = (
        (thickness + 1) / 2 - abs(y + 0.5 - height) / slant
        for y in range(page.cell_height)
        for height, slant in curve
    )
    pixels = bytes(round(255 * min(max(share, 0), 1)) for share in coverage)
    return Image.frombytes("L", (width, page.cell_height), pixels)


def figure_coverage(shape: Figure, size: tuple[int, int]) -> Image.Image:
    if shape.curves or shape.area:
        large = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
        draw = ImageDraw.Draw(large)
        for curve in shape.curves:
            draw.line(_enlarged(curve), 255, line_width(size[0]) * _OVERSAMPLING, joint="curve")
        if shape.area:
            draw.polygon(_enlarged(shape.area), 255)
        mask = large.reduce(_OVERSAMPLING)
    else:
        mask = Image.new("L", size)
    fill(mask, round(255 * shape.strength), shape.rects)
    return mask


def _enlarged(points: Polyline) -> list[tuple[float, float]]:
    return [(x * _OVERSAMPLING - 0.5, y * _OVERSAMPLING - 0.5) for x, y in points]


def shadow_coverage(shadow: Shadow, size: tuple[int, int]) -> Image.Image:
    from PIL import ImageFilter

    panel, blur, opacity = shadow
    mask = Image.new("L", size)
    mask.paste(round(255 * opacity), (panel.left, panel.top), panel_coverage(panel))
    return mask.filter(ImageFilter.GaussianBlur(blur))


def panel_coverage(panel: Panel) -> Image.Image:
    mask = Image.new("L", (panel.width, panel.height), 255)
    if radius := panel.radius:
        side = 2 * radius * _OVERSAMPLING
        disc = Image.new("L", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        disc = disc.reduce(_OVERSAMPLING).point(_ROUNDED)
        for x, left in ((0, 0), (radius, panel.width - radius)):
            for y, top in ((0, 0), (radius, panel.height - radius)):
                mask.paste(disc.crop((x, y, x + radius, y + radius)), (left, top))
    return mask
