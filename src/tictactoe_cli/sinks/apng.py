"""Animated PNG.

The patches are first only stored, because three things depend on all of them: whether one palette
holds their colours, which colour gets index 0, and how hard there is time to compress them.
An index always has 8 bits: ffmpeg puts a frame with fewer in the wrong place.
"""

import struct
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import count
from typing import BinaryIO, NamedTuple

import deflate
from PIL import Image

from ..frames.frame import Frame
from ..frames.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from ..storage.spool import SpooledList
from .jobs import Job, background_threads, results, start
from .options import ExportOptions
from .painting.indexed_colour import PAPER, TRANSPARENT
from .painting.lossless import LosslessPatch, lossless_patches

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_DELAY = 0xFFFF
_COLOUR_TYPE_INDEXED, _COLOUR_TYPE_RGBA = 3, 6
_FRAMES_IN_MEMORY = 32
_PAPER_FIRST = bytes.maketrans(bytes([TRANSPARENT, PAPER]), bytes([PAPER, TRANSPARENT]))

# What libdeflate's levels get through on a terminal's pixels. 12 saves about a tenth over 9.
_BYTES_PER_MICROSECOND = {12: 4, 11: 8, 10: 16, 9: 100, 1: 600}
_MAX_EFFORT_MICROSECONDS = 200_000
_LOWEST_LEVEL, _STORING_LEVEL = 9, 1


class _Packed(NamedTuple):
    size: tuple[int, int]
    corner: tuple[int, int]
    blends: bool
    duration_ms: int
    palette: bytes
    """In RGBA. Empty in true colour."""
    data: bytearray


def write_apng(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = _with_16_bit_delays(thinned(distinct(frames), SHORTEST_FRAME_MS))
    stored = SpooledList[_Packed](_FRAMES_IN_MEMORY)
    line_starts = Counter[int]()
    pixel_count = 0

    def store(patch: LosslessPatch) -> Job[_Packed]:
        nonlocal pixel_count
        corner, image, blends, duration_ms = patch
        pixels, palette = image.tobytes(), bytes(image.getpalette("RGBA") or ())
        pixel_count += image.width * image.height
        line_starts.update(pixels[:: image.width] if palette else ())
        packed = partial(_Packed, image.size, corner, blends, duration_ms, palette)
        return _compress(pixels, _STORING_LEVEL, threads).then(packed)

    def finish(frame: _Packed) -> Job[_Packed]:
        pixels = _unpacked(frame, in_true_colour=not palette)
        lines = _lines(pixels.translate(_PAPER_FIRST) if paper_first else pixels, frame.size[1])
        return _compress(lines, level, threads).then(lambda data: frame._replace(data=data))

    with background_threads() as threads:
        for last in results(map(store, lossless_patches(frames, options))):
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
    return max([_LOWEST_LEVEL, *(level for level in speeds if speeds[level] >= needed)])


def _compress(data: bytes | bytearray, level: int, threads: Executor | None) -> Job[bytearray]:
    microseconds = len(data) // _BYTES_PER_MICROSECOND[level]
    return start(partial(deflate.zlib_compress, data, level), microseconds, threads)


def _unpacked(frame: _Packed, in_true_colour: bool) -> bytes | bytearray:
    width, height = frame.size
    pixels = deflate.zlib_decompress(frame.data, width * height * (1 if frame.palette else 4))
    if not (in_true_colour and frame.palette):
        return pixels
    image = Image.frombytes("P", frame.size, bytes(pixels))
    image.putpalette(frame.palette, "RGBA")
    return image.convert("RGBA").tobytes()


def _lines(pixels: bytes | bytearray, height: int) -> bytes:
    """Each line begins with the number of its filter, and text packs best with none."""
    view, length = memoryview(pixels), len(pixels) // height
    return b"\0".join([b"", *(view[n : n + length] for n in range(0, len(pixels), length))])


def _head(size: tuple[int, int], frame_count: int, loop: bool, palette: bytes) -> bytes:
    colour_type = _COLOUR_TYPE_INDEXED if palette else _COLOUR_TYPE_RGBA
    head = _SIGNATURE + _chunk(b"IHDR", struct.pack(">2I2B3x", *size, 8, colour_type))
    head += _chunk(b"acTL", struct.pack(">2I", frame_count, 0 if loop else 1))
    if colours := bytearray(palette):
        del colours[3::4]
        head += _chunk(b"PLTE", bytes(colours)) + _chunk(b"tRNS", palette[3::4].rstrip(b"\xff"))
    return head


def _frame_chunks(frames: Iterable[_Packed]) -> Iterator[bytes]:
    sequence = count()
    for number, frame in enumerate(frames):
        ms = frame.duration_ms
        delay = (ms, 1000) if ms <= _MAX_DELAY else (ms // 1000, 1)
        control = next(sequence), *frame.size, *frame.corner, *delay, frame.blends
        yield _chunk(b"fcTL", struct.pack(">5I2HxB", *control))
        if number == 0:  # it is also the still that older viewers show
            yield _chunk(b"IDAT", bytes(frame.data))
        else:
            yield _chunk(b"fdAT", struct.pack(">I", next(sequence)) + frame.data)


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = deflate.crc32(kind + content)
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)
