"""Animated WebP, lossless."""

import struct
from collections.abc import Iterable
from typing import BinaryIO

from ..frames.frame import Frame
from ..frames.timing import SHORTEST_FRAME_MS, at_most, distinct, thinned
from .options import ExportOptions
from .painting.true_colour import compressed, pictures

_LONGEST_FRAME_MS = 0xFFFFFF
_FILE_HEADER_BYTES = 12
_IS_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_DO_NOT_BLEND = b"\x02"


def write_webp(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = at_most(thinned(distinct(frames), SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    animation = []
    for image, (left, top, right, bottom), duration_ms in pictures(frames, options):
        # A frame's corner is stored halved, so it has to be even.
        patch = image.crop((left // 2 * 2, top // 2 * 2, right, bottom))
        place = _numbers(left // 2, top // 2, patch.width - 1, patch.height - 1, duration_ms)
        still = compressed(patch, ".webp", lossless=True)[_FILE_HEADER_BYTES:]
        animation.append(_chunk(b"ANMF", place + _DO_NOT_BLEND + still))
    flags = struct.pack("<I", _IS_ANIMATED | _HAS_ALPHA * options.transparent)
    canvas = _chunk(b"VP8X", flags + _numbers(image.width - 1, image.height - 1))
    paper = bytes(reversed(options.theme.background)) + (b"\0" if options.transparent else b"\xff")
    plays = _chunk(b"ANIM", paper + struct.pack("<H", 0 if options.loop else 1))
    stream.write(_chunk(b"RIFF", b"".join([b"WEBP", canvas, plays, *animation])))


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def _numbers(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
