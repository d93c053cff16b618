"""GIF: each frame gets a palette, is painted where it changed, and is compressed."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import BinaryIO

from PIL import Image

from ...base.storage.spool import Spool
from ...frames.background import BackgroundFinder
from ...frames.frame import Frame, with_size
from ...frames.style import BLANK, Row
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb
from ...timeline.timing import SHORTEST_FRAME_MS, distinct, thinned
from ..options import ExportOptions
from ..painting.indexed_colour import PAPER, TRANSPARENT, ColourTable
from ..painting.painter import Painter, on_backdrop
from ..painting.patch import Patch
from .palette_choice import with_palettes

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_CONTROL = b"\x21\xf9\x04\x05"  # keep the frame beneath, and let it show through
_HAS_TABLE, _EIGHT_BITS_A_CHANNEL = 0x80, 0x70
_BACKDROP_COLOURS, _BACKDROPS_KEPT = 128, 4
_LONGEST_DELAY = 0xFFFF
_SHORTEST_DELAY = SHORTEST_FRAME_MS // 10


def write_gif(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(thinned(distinct(frames), SHORTEST_FRAME_MS))
    raster = Rasteriser(size, options)
    page, palette = raster.page, ColourTable(raster)
    blank, background_of = palette[BLANK], BackgroundFinder()
    backdrop_for = lru_cache(_BACKDROPS_KEPT)(partial(_indexed_backdrop, raster))

    def blocks(background: str | None, run: Iterable[tuple[Sequence[Row], int]]) -> Iterator[bytes]:
        """Of frames with one background. The first is a whole picture."""
        painter = Painter(raster, size, blank)
        backdrop, colours = backdrop_for(background)
        for number, frame in enumerate(with_palettes(run, raster, palette, colours)):
            local = None if frame.palette is palette else frame.palette
            patch = painter.paint(frame.changed, frame.tiles, is_local=local is not None)
            if number == 0:
                indices = bytes(map(frame.palette.index, colours)).ljust(256, b"\0")
                patch = on_backdrop(patch, (page.width, page.height), backdrop.translate(indices))
            yield _head(patch, frame.delay, local) + _compressed(patch)

    # The global palette stands first in the file, but is known only after the last frame.
    with Spool() as body:
        for background, run in groupby(_delays(frames), lambda each: background_of(each[0])):
            body.writelines(blocks(background, run))
        flags = _HAS_TABLE | _EIGHT_BITS_A_CHANNEL | palette.bits - 1
        header = b"GIF89a" + struct.pack("<HHBBx", page.width, page.height, flags, PAPER)
        stream.write(header + palette.table() + _LOOP_FOR_EVER * options.loop)
        stream.writelines(body.pieces())
        stream.write(b";")
    raster.report_fonts()


def _indexed_backdrop(raster: Rasteriser, background: str | None) -> tuple[bytes, list[Rgb]]:
    """An index for each pixel of what lies around the cells, and the colours."""
    page = raster.page
    if not page.panels:  # so there are only flat rectangles
        image, panels = Image.new("L", (page.width, page.height)), raster.padding(background)
        for index, (left, top, width, height, _, _) in enumerate(panels, 1):
            image.paste(index, (left, top, left + width, top + height))
        return image.tobytes(), [page.colour, *(panel.colour for panel in panels)]
    image = raster.indexed_backdrop(_BACKDROP_COLOURS, background)
    return image.tobytes(), colours_of(image)


def _delays(frames: Iterable[Frame]) -> Iterator[tuple[Sequence[Row], int]]:
    """Each picture, with its time in hundredths of a second.

    Rounding the running total keeps the length from drifting.
    """
    elapsed_ms = elapsed = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        delay = max((elapsed_ms + 5) // 10 - elapsed, _SHORTEST_DELAY)
        elapsed += delay
        while delay > _LONGEST_DELAY:
            yield frame.rows, _LONGEST_DELAY - _SHORTEST_DELAY
            delay -= _LONGEST_DELAY - _SHORTEST_DELAY
        yield frame.rows, delay


def _head(patch: Patch, delay: int, local: ColourTable | None) -> bytes:
    """What stands before the pixels of a frame."""
    flags, table = (0, b"") if local is None else (_HAS_TABLE | local.bits - 1, local.table())
    control = _CONTROL + struct.pack("<HBx", delay, TRANSPARENT)
    descriptor = struct.pack("<c4HB", b",", patch.left, patch.top, *patch.image.size, flags)
    return control + descriptor + table


def _compressed(patch: Patch) -> bytes:
    """The pixels as LZW. A thread would mostly wait for the interpreter, so there is none."""
    info = patch.image.info
    if "lzw" not in info:  # a patch that comes again has the same image
        info["lzw"] = patch.image.tobytes("gif", "L", patch.bits)
    return b"".join([bytes([patch.bits]), info["lzw"], b"\0"])
