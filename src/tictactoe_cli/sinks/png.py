"""PNG: a still, or with the suffix .apng an animation."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from itertools import count
from typing import BinaryIO

from PIL import PngImagePlugin

from ..frames.frame import Frame
from ..frames.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from .options import ExportOptions
from .pictures import compressed, pictures

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LONGEST_FRAME_MS = 0xFFFF


def write_png(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    ((image, _, _),) = pictures(frames, options)
    if colours := image.getcolors():  # a palette holds them all, and is smaller
        image = image.quantize(len(colours))
    words = PngImagePlugin.PngInfo()
    for key, text in (("Title", options.title), ("Description", options.description)):
        if text:
            words.add_itxt(key, text)
    image.save(stream, "PNG", pnginfo=words)


def write_apng(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = at_most(thinned(distinct(frames), SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    sequence = count()
    header = b""
    animation = []
    for image, box, duration_ms in pictures(frames, options):
        patch = image.crop(box)
        still = list(_chunks(compressed(patch, ".png")))
        data = b"".join(content for kind, content in still if kind == b"IDAT")
        control = struct.pack(">5I2H2x", next(sequence), *patch.size, *box[:2], duration_ms, 1000)
        if header:
            pixels = _chunk(b"fdAT", struct.pack(">I", next(sequence)) + data)
        else:  # the first frame is also the still that older viewers show
            header, pixels = _chunk(*still[0]), _chunk(b"IDAT", data)
        animation.append(_chunk(b"fcTL", control) + pixels)
    plays = _chunk(b"acTL", struct.pack(">2I", len(animation), 0 if options.loop else 1))
    stream.writelines([_SIGNATURE, header, plays, *animation, _chunk(b"IEND", b"")])


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(kind + content)
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_SIGNATURE)
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield kind, png[start + 8 : start + 8 + length]
        start += length + 12
