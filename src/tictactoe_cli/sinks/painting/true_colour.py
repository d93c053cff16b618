"""Frames as whole pictures in true colour, each redrawn only where it changed."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Frame, with_size
from ...picture.raster import Rasteriser
from ..options import ExportOptions

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Picture(NamedTuple):
    image: Image.Image
    """The same image each time, so use it before asking for the next."""
    changed: Box
    duration_ms: int


def pictures(frames: Iterable[Frame], options: ExportOptions) -> Iterator[Picture]:
    size, frames = with_size(frames)
    raster = Rasteriser(size, options)
    page, image = raster.page, raster.backdrop()
    shown = blank_rows(size)
    boxes = [(0, 0, *image.size)]
    for frame in frames:
        for y, columns in changed_cells(shown, frame.rows):
            for x in columns:
                if (cell := frame.rows[y][x]).char:
                    tile = raster.picture(cell)
                    left, top = page.left + x * page.cell_width, page.top + y * page.cell_height
                    boxes.append((left, top, left + tile.width, top + tile.height))
                    image.paste(tile, boxes[-1])
        lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
        yield Picture(image, (min(lefts), min(tops), max(rights), max(bottoms)), frame.duration_ms)
        shown, boxes = frame.rows, []
    raster.warn_of_missing_glyphs()


def compressed(image: Image.Image, extension: str, **settings: Any) -> bytes:
    """One still, encoded by imageio.

    Animations are joined from these. Handed a whole animation, imageio would hold every picture
    in memory, at 1.5 MB each.
    """
    import imageio.v3
    import numpy

    pixels = numpy.asarray(image)
    data: bytes = imageio.v3.imwrite(
        "<bytes>", pixels, plugin="pillow", extension=extension, **settings
    )
    return data
