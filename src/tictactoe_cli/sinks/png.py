"""PNG: a still, or with the suffix .apng an animation."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import BinaryIO

from PIL import PngImagePlugin

from ..frames.frame import Frame
from ..frames.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from .options import ExportOptions
from .painting.true_colour import compressed, pictures

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_DELAY = 0xFFFF


def write_png(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    ((image, _, _),) = pictures(frames, options)
    # A palette is smaller, but Pillow makes an exact one only of opaque colours.
    if not options.transparent and (colours := image.getcolors()):
        image = image.quantize(len(colours))
    text_chunks = PngImagePlugin.PngInfo()
    for key, text in (("Title", options.title), ("Description", options.description)):
        if text:
            text_chunks.add_itxt(key, text)
    image.save(stream, "PNG", pnginfo=text_chunks)


def write_apng(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = _with_16_bit_delays(thinned(distinct(frames), SHORTEST_FRAME_MS))
    sequence = count()
    header = b""
    animation = []
    for image, box, duration_ms in pictures(frames, options):
        patch = image.crop(box)
        still = list(_chunks(compressed(patch, ".png")))
        data = b"".join(content for kind, content in still if kind == b"IDAT")
        delay = (duration_ms, 1000) if duration_ms <= _MAX_DELAY else (duration_ms // 1000, 1)
        control = struct.pack(">5I2H2x", next(sequence), *patch.size, *box[:2], *delay)
        if header:
            pixels = _chunk(b"fdAT", struct.pack(">I", next(sequence)) + data)
        else:  # the first frame is also the still that older viewers show
            header, pixels = _chunk(*still[0]), _chunk(b"IDAT", data)
        animation.append(_chunk(b"fcTL", control) + pixels)
    plays = _chunk(b"acTL", struct.pack(">2I", len(animation), 0 if options.loop else 1))
    stream.writelines([_SIGNATURE, header, plays, *animation, _chunk(b"IEND", b"")])


def _with_16_bit_delays(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A delay has 16 bits, so a long one is said in whole seconds, and the rest after it."""
    for frame in at_most(frames, _MAX_DELAY * 1000):
        if frame.duration_ms > _MAX_DELAY:
            rest_ms = 1000 + frame.duration_ms % 1000
            yield replace(frame, duration_ms=frame.duration_ms - rest_ms)
            frame = replace(frame, duration_ms=rest_ms)
        yield frame


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(kind + content)
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_SIGNATURE)
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield kind, png[start + 8 : start + 8 + length]
        start += length + 12
