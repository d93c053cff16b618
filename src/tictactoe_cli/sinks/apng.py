"""Animated PNG.

Its frames share one palette, or else are all in true colour. So if the palette runs full, the
frames before are compressed again at the end. An index always has 8 bits: ffmpeg puts a frame with
fewer in the wrong place.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import count
from typing import BinaryIO, NamedTuple

from PIL import Image

from ..frames.frame import Frame
from ..frames.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from ..storage.spool import SpooledList
from .jobs import Job, background_threads, results, start
from .options import ExportOptions
from .painting.lossless import LosslessPatch, lossless_patches

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_DELAY = 0xFFFF
_COLOUR_TYPE_INDEXED, _COLOUR_TYPE_RGBA = 3, 6
_ZLIB_LEVELS = {"P": 8, "RGBA": 6}  # a higher one takes twice the time for a few percent
_BYTES_PER_MICROSECOND = 100
_FRAMES_IN_MEMORY = 32


class _Compressed(NamedTuple):
    size: tuple[int, int]
    corner: tuple[int, int]
    blends: bool
    duration_ms: int
    palette: bytes
    """Empty in true colour."""
    data: bytes


def write_apng(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = _with_16_bit_delays(thinned(distinct(frames), SHORTEST_FRAME_MS))
    stored = SpooledList[_Compressed](_FRAMES_IN_MEMORY)
    with background_threads() as threads:
        for last in results(_compress(p, threads) for p in lossless_patches(frames, options)):
            stored.append(last)
        colour_type = _COLOUR_TYPE_INDEXED if last.palette else _COLOUR_TYPE_RGBA
        header = struct.pack(">2I2B3x", *next(iter(stored)).size, 8, colour_type)
        plays = struct.pack(">2I", len(stored), 0 if options.loop else 1)
        stream.write(_SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"acTL", plays))
        if colours := bytearray(last.palette):
            del colours[3::4]
            opacities = last.palette[3::4].rstrip(b"\xff")
            stream.write(_chunk(b"PLTE", bytes(colours)) + _chunk(b"tRNS", opacities))
            stream.writelines(_frame_chunks(stored))
        else:
            stream.writelines(_frame_chunks(results(_in_true_colour(f, threads) for f in stored)))
    stream.write(_chunk(b"IEND", b""))


def _with_16_bit_delays(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Splits a frame too long to give in milliseconds into whole seconds, and the rest."""
    for frame in at_most(frames, _MAX_DELAY * 1000):
        if frame.duration_ms > _MAX_DELAY:
            rest_ms = 1000 + frame.duration_ms % 1000
            yield replace(frame, duration_ms=frame.duration_ms - rest_ms)
            frame = replace(frame, duration_ms=rest_ms)
        yield frame


def _compress(patch: LosslessPatch, threads: Executor | None) -> Job[_Compressed]:
    corner, image, blends, duration_ms = patch
    pixels = memoryview(image.tobytes())
    length = len(pixels) // image.height
    # Each line begins with the number of its filter, and text packs best with none.
    lines = b"\0".join([b"", *(pixels[n : n + length] for n in range(0, len(pixels), length))])
    compress = partial(zlib.compress, lines, _ZLIB_LEVELS[image.mode])
    facts = image.size, corner, blends, duration_ms, bytes(image.getpalette("RGBA") or ())
    job = start(compress, len(lines) // _BYTES_PER_MICROSECOND, threads)
    return job.then(lambda data: _Compressed(*facts, data))


def _in_true_colour(frame: _Compressed, threads: Executor | None) -> Job[_Compressed]:
    if not frame.palette:
        return Job(lambda: frame)
    width, height = frame.size
    with_filters = Image.frombytes("P", (1 + width, height), zlib.decompress(frame.data))
    with_filters.putpalette(frame.palette, "RGBA")
    image = with_filters.crop((1, 0, 1 + width, height)).convert("RGBA")
    return _compress(LosslessPatch(frame.corner, image, frame.blends, frame.duration_ms), threads)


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
