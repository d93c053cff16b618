"""GIF: each frame gets a palette, is painted where it changed, and is compressed."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import BinaryIO

from ...frames.frame import Frame, with_size
from ...frames.style import Row
from ...frames.timing import SHORTEST_FRAME_MS, distinct, thinned
from ...picture.raster import Rasteriser
from ..jobs import Job, background_thread, results
from ..options import ExportOptions
from ..painting.painter import Painter
from ..painting.palette import PAPER, TRANSPARENT
from .lzw import Compressor
from .palette_choice import Step, steps

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_CONTROL = b"\x21\xf9\x04\x05"  # keep the frame beneath, and let it show through
_HAS_TABLE, _EIGHT_BITS_A_CHANNEL = 0x80, 0x70
_LONGEST_DELAY = 0xFFFF
_SHORTEST_DELAY = SHORTEST_FRAME_MS // 10


def write_gif(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(thinned(distinct(frames), SHORTEST_FRAME_MS))
    raster = Rasteriser(size, options)
    painter = Painter(raster, size)

    pictures = _delays(frames)
    with closing(Compressor()) as lzw, background_thread() as thread:
        planned = steps(pictures, raster, painter.shared, painter.backdrop_colours, thread)
        blocks = list(results(_block(step, painter, lzw, thread) for step in results(planned)))

    # The shared palette stands first in the file, but is only known now.
    page, palette = raster.page, painter.shared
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


def _block(step: Step, painter: Painter, lzw: Compressor, thread: Executor | None) -> Job[bytes]:
    left, top, image, bits = painter.paint(step)
    flags, table = 0, b""
    if step.palette is not painter.shared:
        flags, table = _HAS_TABLE | step.palette.bits - 1, step.palette.table()
    control = _CONTROL + struct.pack("<HBx", step.delay, TRANSPARENT)
    descriptor = struct.pack("<c4HB", b",", left, top, *image.size, flags)
    return lzw.start(control + descriptor + table, image, bits, thread)
