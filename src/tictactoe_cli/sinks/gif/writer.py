"""GIF: one palette, cached tiles, and for each frame only the rectangle that changed."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO

from ...frames.frame import Frame
from ...frames.style import Row
from ...frames.timing import SHORTEST_FRAME_MS, distinct, thinned
from ...picture.raster import Rasteriser
from ..options import ExportOptions
from .lzw import Block, compressed
from .painter import Painter
from .palette import PAPER, TRANSPARENT, bits_for

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_CONTROL = b"\x21\xf9\x04\x05"  # keep the frame beneath, and let it show through
_HAS_TABLE, _EIGHT_BITS_A_CHANNEL = 0x80, 0x70
_LONGEST_DELAY = 0xFFFF
_SHORTEST_DELAY = SHORTEST_FRAME_MS // 10


def write_gif(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = thinned(distinct(frames), SHORTEST_FRAME_MS)
    first = next(frames)
    raster = Rasteriser(first.size, options.look)
    painter = Painter(raster, first.size)

    # The palette stands first in the file, but is only known once every frame is painted.
    timed = _delays(chain([first], frames))
    blocks = list(compressed(_block(painter, rows, delay) for rows, delay in timed))

    page, palette = raster.page, painter.palette
    flags = _HAS_TABLE | _EIGHT_BITS_A_CHANNEL | palette.bits - 1
    header = b"GIF89a" + struct.pack("<HHBBx", page.width, page.height, flags, PAPER)
    stream.writelines([header, palette.table(), _LOOP_FOR_EVER * options.loop, *blocks, b";"])
    raster.warn_of_missing_glyphs()


def _delays(frames: Iterable[Frame]) -> Iterator[tuple[Sequence[Row], int]]:
    """Hundredths of a second. Rounding the running total keeps the length from drifting."""
    elapsed_ms = elapsed = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        delay = max((elapsed_ms + 5) // 10 - elapsed, _SHORTEST_DELAY)
        elapsed += delay
        while delay > _LONGEST_DELAY:
            yield frame.rows, _LONGEST_DELAY - _SHORTEST_DELAY
            delay -= _LONGEST_DELAY - _SHORTEST_DELAY
        yield frame.rows, delay


def _block(painter: Painter, rows: Sequence[Row], delay: int) -> Block:
    (left, top, image, highest), palette = painter.paint(rows)
    is_shared = palette is painter.palette
    flags = 0 if is_shared else _HAS_TABLE | palette.bits - 1
    head = _CONTROL + struct.pack(
        "<HBxc4HB", delay, TRANSPARENT, b",", left, top, *image.size, flags
    )
    return Block(head if is_shared else head + palette.table(), image, bits_for(highest))
