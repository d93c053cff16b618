"""The pixels of one GIF frame: the rectangle that changed, clear wherever that packs better.

Most scanlines of a row of cells repeat the one above, so all the work here is done on one
scanline of each such band. They are multiplied out at the very end.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

from PIL import Image, ImageChops

from .palette import TRANSPARENT


class Strip(NamedTuple):
    """A row of cells as pixels, column by column, and the scanlines at which its bands begin."""

    tiles: list[bytes]
    pixels: bytes
    bands: frozenset[int]

    @classmethod
    def of(cls, tiles: list[bytes], height: int) -> "Strip":
        bands = frozenset([0]).union(*map(_bands, set(tiles), repeat(height)))
        return cls(tiles, b"".join(tiles), bands)


Changes = Mapping[int, tuple[Strip, Strip]]
"""For some rows, the strip before and the strip after."""


class Patch(NamedTuple):
    left: int
    top: int
    image: Image.Image
    highest: int
    """The highest number of a colour in it."""


NOTHING = Patch(0, 0, Image.new("L", (1, 1), TRANSPARENT), TRANSPARENT)


def patch_between(changes: Changes, height: int, across: range) -> Patch:
    """What makes `changes`, which lie within the pixels `across`. Rows are `height` pixels high."""
    old_lines, new_lines, spans = [], [], []
    for row, (old, new) in changes.items():
        for start, end in pairwise([*sorted(old.bands | new.bands), height]):
            line = slice(across.start * height + start, across.stop * height, height)
            old_line, new_line = old.pixels[line], new.pixels[line]
            if old_line != new_line:
                old_lines.append(old_line)
                new_lines.append(new_line)
                spans.append((row * height + start, row * height + end))
    if not spans:
        return NOTHING

    target = _image(new_lines)
    difference = ImageChops.difference(_image(old_lines), target)
    box = difference.getbbox() or (0, 0, *target.size)
    bands = _painted(target.crop(box), difference.crop(box))

    width, pixels = bands.width, bands.tobytes()
    lines, bottom = [], spans[0][0]
    for index, (start, end) in enumerate(spans):
        lines.append(bytes(width * (start - bottom)))
        lines.append(pixels[index * width : (index + 1) * width] * (end - start))
        bottom = end
    top = spans[0][0]
    image = Image.frombuffer("L", (width, bottom - top), b"".join(lines), "raw", "L", 0, 1)
    highest: int = bands.getextrema()[1]  # type: ignore[assignment]
    return Patch(across.start + box[0], top, image, highest)


def _painted(target: Image.Image, difference: Image.Image) -> Image.Image:
    """Paint from each changed pixel to the end of its run of one colour. The rest is clear.

    LZW pays for each change of colour, and this makes as few as possible. With a bit for each
    pixel, one addition does it for the whole picture: the carry ripples to the end of the run.
    """
    changed = _bits(difference)
    every = (1 << 8 * (size := (target.width + 7) // 8 * target.height)) - 1
    repeats = every ^ _bits(ImageChops.difference(target, ImageChops.offset(target, 1, 0)))
    runs = changed | repeats
    painted = changed | runs & ~(runs + changed)
    mask = Image.frombytes("1", target.size, painted.to_bytes(size, "little"), "raw", "1;R")
    result = Image.new("L", target.size, TRANSPARENT)
    result.paste(target, mask=mask)
    return result


def _bits(image: Image.Image) -> int:
    """A bit for each pixel that is not 0, from the lowest up."""
    bilevel = Image.frombytes("1", image.size, image.tobytes(), "raw", "1;8")
    return int.from_bytes(bilevel.tobytes("raw", "1;R"), "little")


def _image(lines: list[bytes]) -> Image.Image:
    return Image.frombuffer("L", (len(lines[0]), len(lines)), b"".join(lines), "raw", "L", 0, 1)


@lru_cache(maxsize=4096)
def _bands(tile: bytes, height: int) -> frozenset[int]:
    return frozenset(y for y in range(1, height) if tile[y::height] != tile[y - 1 :: height])
