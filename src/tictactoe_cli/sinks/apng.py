"""Animated PNG.

Three things are known only after the last frame: whether one palette holds all the colours, which
of them gets index 0, and how hard there is time to compress. So a frame is compressed as it comes,
and again at the end if these change it.

An index always has 8 bits: ffmpeg puts a frame with fewer in the wrong place.
"""

import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import BinaryIO, NamedTuple

import deflate
from PIL import Image

from ..base.storage.spool import SpooledList
from ..frames.frame import Frame
from ..timeline.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from .jobs import BackgroundThreads, Job, results
from .options import ExportOptions
from .painting.indexed_colour import PAPER, TRANSPARENT
from .painting.lossless import LosslessPatch, lossless_patches

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_DELAY = 0xFFFF
_COLOUR_TYPE_INDEXED, _COLOUR_TYPE_RGBA = 3, 6
_FRAMES_IN_MEMORY = 32
_PAPER_FIRST = bytes.maketrans(bytes([TRANSPARENT, PAPER]), bytes([PAPER, TRANSPARENT]))

# What libdeflate's levels get through on a terminal's pixels. 12 saves about a tenth over 9.
_BYTES_PER_MICROSECOND = {12: 4, 11: 8, 10: 16, 9: 100}
_MAX_EFFORT_MICROSECONDS = 200_000
_USUAL_LEVEL = 9


class _Compressed(NamedTuple):
    size: tuple[int, int]
    corner: tuple[int, int]
    blends: bool
    duration_ms: int
    palette: bytes
    """In RGBA. Empty in true colour."""
    data: bytes = b""


def write_apng(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = _with_16_bit_delays(thinned(distinct(frames), SHORTEST_FRAME_MS))
    stored = SpooledList[_Compressed](_FRAMES_IN_MEMORY)
    line_starts = Counter[int]()
    pixel_count = 0

    def compress(patch: LosslessPatch) -> Job[_Compressed]:
        nonlocal pixel_count
        corner, image, blends, duration_ms = patch
        pixels, palette = image.tobytes(), bytes(image.getpalette("RGBA") or ())
        pixel_count += image.width * image.height
        line_starts.update(pixels[:: image.width] if palette else ())
        frame = _Compressed(image.size, corner, blends, duration_ms, palette)
        return _with_pixels(frame, pixels, _USUAL_LEVEL, threads)

    def finish(frame: _Compressed) -> Job[_Compressed]:
        if bool(frame.palette) == bool(palette) and level == _USUAL_LEVEL and not paper_first:
            return Job(lambda: frame)
        pixels = _image_of(frame).convert("P" if palette else "RGBA").tobytes()
        pixels = pixels.translate(_PAPER_FIRST) if paper_first else pixels
        return _with_pixels(frame, pixels, level, threads)

    with BackgroundThreads() as threads:
        for last in results(map(compress, lossless_patches(frames, options))):
            stored.append(last)
        palette = last.palette
        level = _highest_level_for(pixel_count * (1 if palette else 4))
        # Each line begins with a zero, which breaks a run of any index but 0.
        if paper_first := bool(palette) and line_starts[PAPER] > line_starts[TRANSPARENT]:
            palette = palette[4:8] + palette[:4] + palette[8:]
        stream.write(_head(next(iter(stored)).size, len(stored), options.loop, palette))
        stream.writelines(_frame_chunks(results(map(finish, stored))))
    stream.write(_chunk(b"IEND", b""))


def _with_16_bit_delays(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Splits a frame too long to give in milliseconds into whole seconds, and the rest."""
    for frame in at_most(frames, _MAX_DELAY * 1000):
        if frame.duration_ms > _MAX_DELAY:
            rest_ms = 1000 + frame.duration_ms % 1000
            yield replace(frame, duration_ms=frame.duration_ms - rest_ms)
            frame = replace(frame, duration_ms=rest_ms)
        yield frame


def _highest_level_for(byte_count: int) -> int:
    """By an estimate of its time, and not by a clock, so that the bytes are always the same."""
    speeds, needed = _BYTES_PER_MICROSECOND, byte_count / _MAX_EFFORT_MICROSECONDS
    return max((level for level in speeds if speeds[level] >= needed), default=_USUAL_LEVEL)


def _with_pixels(
    frame: _Compressed, pixels: bytes, level: int, threads: BackgroundThreads
) -> Job[_Compressed]:
    view, length = memoryview(pixels), len(pixels) // frame.size[1]
    # Each line begins with the number of its filter, and text packs best with none.
    lines = b"\0".join([b"", *(view[n : n + length] for n in range(0, len(pixels), length))])
    microseconds = len(lines) // _BYTES_PER_MICROSECOND[level]
    job = threads.start(partial(deflate.zlib_compress, lines, level), microseconds)
    return job.then(lambda data: frame._replace(data=bytes(data)))


def _image_of(frame: _Compressed) -> Image.Image:
    mode = "P" if frame.palette else "RGBA"
    stride = 1 + frame.size[0] * len(mode)
    image = Image.frombytes(mode, frame.size, zlib.decompress(frame.data)[1:], "raw", mode, stride)
    if frame.palette:
        image.putpalette(frame.palette, "RGBA")
    return image


def _head(size: tuple[int, int], frame_count: int, loop: bool, palette: bytes) -> bytes:
    colour_type = _COLOUR_TYPE_INDEXED if palette else _COLOUR_TYPE_RGBA
    head = _SIGNATURE + _chunk(b"IHDR", struct.pack(">2I2B3x", *size, 8, colour_type))
    head += _chunk(b"acTL", struct.pack(">2I", frame_count, 0 if loop else 1))
    if colours := bytearray(palette):
        del colours[3::4]
        head += _chunk(b"PLTE", bytes(colours)) + _chunk(b"tRNS", palette[3::4].rstrip(b"\xff"))
    return head


def _frame_chunks(frames: Iterable[_Compressed]) -> Iterator[bytes]:
    sequence = count()
    for number, frame in enumerate(frames):
        ms = frame.duration_ms
        delay = (ms, 1000) if ms <= _MAX_DELAY else (ms // 1000, 1)
        control = next(sequence), *frame.size, *frame.corner, *delay, frame.blends
        yield _chunk(b"fcTL", struct.pack(">5I2HxB", *control))
        if number == 0:  # it is also the still that older viewers show
            yield _chunk(b"IDAT", frame.data)
        else:
            yield _chunk(b"fdAT", struct.pack(">I", next(sequence)) + frame.data)


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(kind + content)
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)
