"""A still PNG."""

from collections.abc import Iterable
from typing import BinaryIO

from PIL import PngImagePlugin

from ..frames.frame import Frame
from ..picture.raster import Rasteriser, quantised
from .options import ExportOptions
from .painting.true_colour import TrueColourPicture


def write_png(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    (frame,) = frames
    raster = Rasteriser(frame.size, options)
    picture = TrueColourPicture(raster, frame.size)
    picture.draw(frame.rows)
    image = picture.image
    # A palette is smaller, but Pillow makes an exact one only of opaque colours.
    if not options.transparent and (colours := image.getcolors()):
        image = quantised(image, len(colours))
    text_chunks = PngImagePlugin.PngInfo()
    for key, text in (("Title", options.title), ("Description", options.description)):
        if text:
            text_chunks.add_itxt(key, text)
    image.save(stream, "PNG", pnginfo=text_chunks)
    raster.report_fonts()
