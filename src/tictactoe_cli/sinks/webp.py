"""Animated WebP, lossless.

It is joined from stills that imageio encodes. Handed a whole animation, imageio would hold every
picture in memory, at 1.5 MB each.
"""

import struct
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

import imageio.v3
import numpy
from PIL import Image

from ..base.storage.spool import Spool
from ..frames.frame import Frame, with_size
from ..picture.page import check_longest_side, page_for
from ..timeline.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from .jobs import BackgroundThreads, Job, results
from .options import ExportOptions
from .painting.lossless import LosslessPatch, lossless_patches

_LONGEST_FRAME_MS = 0xFFFFFF
_LONGEST_SIDE = 16383
_FILE_HEADER_BYTES = 12
_IS_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_BLEND, _REPLACE = b"\0", b"\x02"
_PIXELS_PER_MICROSECOND = 40


def write_webp(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = at_most(thinned(distinct(frames), SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    size, frames = with_size(frames)
    page = page_for(size, options)
    check_longest_side(page, _LONGEST_SIDE, "a WebP")
    flags = struct.pack("<I", _IS_ANIMATED | _HAS_ALPHA)
    paper = bytes(reversed(options.theme.background)) + (b"\0" if options.transparent else b"\xff")
    with Spool() as body, BackgroundThreads() as threads:
        body.write(b"WEBP" + _chunk(b"VP8X", flags + _numbers(page.width - 1, page.height - 1)))
        body.write(_chunk(b"ANIM", paper + struct.pack("<H", 0 if options.loop else 1)))
        chunks = results(_frame(patch, threads) for patch in lossless_patches(frames, options))
        body.writelines(chunks)
        stream.write(b"RIFF" + struct.pack("<I", body.size))
        stream.writelines(body.pieces())


def _frame(patch: LosslessPatch, threads: BackgroundThreads) -> Job[bytes]:
    # The corner is stored halved, so at an odd place the patch grows by a line of clear pixels.
    (left, odd_x), (top, odd_y) = (divmod(pixels, 2) for pixels in patch.corner)
    image = patch.image.convert("RGBA")
    if odd_x or odd_y:
        image = image.crop((-odd_x, -odd_y, *image.size))
    head = _numbers(left, top, image.width - 1, image.height - 1, patch.duration_ms)
    head += _BLEND if patch.blends else _REPLACE
    microseconds = image.width * image.height // _PIXELS_PER_MICROSECOND
    job = threads.start(partial(_still, image), microseconds)
    return job.then(lambda still: _chunk(b"ANMF", head + still[_FILE_HEADER_BYTES:]))


def _still(image: Image.Image) -> bytes:
    """`method` and `quality` are effort. More takes far longer, for a few percent."""
    pixels = numpy.asarray(image)
    return imageio.v3.imwrite(
        "<bytes>", pixels, plugin="pillow", extension=".webp", lossless=True, method=1, quality=25
    )


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def _numbers(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
