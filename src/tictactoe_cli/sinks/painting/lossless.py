"""The patches of APNG and WebP, in exact colours.

They are painted as a GIF's are, in a palette, until the animation has more than 255 colours.
From then on each is cut from the picture in true colour.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from ...frames.background import BackgroundFinder
from ...frames.frame import Frame, with_size
from ...frames.style import BLANK, Row
from ...picture.look import Look
from ...picture.raster import Rasteriser
from .indexed_colour import ExactPalette, PaletteFullError
from .painter import Painter, changes, on_backdrop
from .true_colour import Box, TrueColourPicture

Placed = tuple[tuple[int, int], Image.Image]
"""The top left corner of an image, and the image."""


class LosslessPatch(NamedTuple):
    corner: tuple[int, int]
    image: Image.Image
    """In mode P, with a palette that begins with those of the earlier patches, or in RGBA."""
    blends: bool
    """What was there shows through its clear pixels. Otherwise they replace that too."""
    duration_ms: int


def lossless_patches(frames: Iterable[Frame], look: Look) -> Iterator[LosslessPatch]:
    """One for each frame. The first is the whole picture, and so is each with a new background."""
    size, frames = with_size(frames)
    raster = Rasteriser(size, look)
    palette = ExactPalette(raster)
    blank, background_of = palette[BLANK], BackgroundFinder()
    painter, background = Painter(raster, size, blank), None
    # A patch that blends cannot make a pixel clearer, as cells without a background need.
    blends = not raster.picture(BLANK).has_transparency_data
    picture = None if blends else TrueColourPicture(raster, size)
    everything = 0, 0, raster.page.width, raster.page.height
    shown: Sequence[Row] = ()

    def indexed(rows: Sequence[Row]) -> Placed:
        changed, cells = changes(shown, rows)
        patch = painter.paint(changed, list(map(palette.__getitem__, cells)))
        if not shown:
            patch = on_backdrop(patch, everything[2:], palette.indices(raster.backdrop(background)))
        image = patch.image.copy()
        image.putpalette(palette.table, "RGBA")
        return (patch.left, patch.top), image

    for frame in frames:
        if (found := background_of(frame.rows)) != background:
            painter, background, shown = Painter(raster, size, blank), found, ()
        if not picture:
            try:
                placed = indexed(frame.rows)
            except PaletteFullError:
                picture = TrueColourPicture(raster, size)
                picture.draw(shown or frame.rows)
        if picture:
            boxes = picture.draw(frame.rows)
            placed = _cut_out(picture.image, boxes if shown else [everything], blends)
        yield LosslessPatch(*placed, blends and bool(shown), frame.duration_ms)
        shown = frame.rows
    raster.report_fonts()


def _cut_out(whole: Image.Image, boxes: list[Box], only_boxes: bool) -> Placed:
    """The rectangle around `boxes`, with its corner at even numbers, as WebP needs."""
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
    left, top = min(lefts) // 2 * 2, min(tops) // 2 * 2
    image = whole.crop((left, top, min(max(rights), whole.width), max(bottoms))).convert("RGBA")
    if only_boxes:
        mask = Image.new("1", image.size, 1)
        for x, y, right, bottom in boxes:
            mask.paste(0, (x - left, y - top, right - left, bottom - top))
        image.paste((0, 0, 0, 0), mask=mask)
    return (left, top), image
