"""Pictures of square pixels, two to a character, drawn with half blocks."""

from collections.abc import Sequence
from itertools import zip_longest

_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def to_blocks(pixels: Sequence[Sequence[bool]]) -> list[str]:
    """Lines of half blocks, one for every two rows of `pixels`."""
    blank = [False] * len(pixels[0])
    return [
        "".join([_BLOCKS[pair] for pair in zip(upper, lower, strict=True)])
        for upper, lower in zip_longest(pixels[::2], pixels[1::2], fillvalue=blank)
    ]


def to_pixels(lines: Sequence[str]) -> list[list[bool]]:
    return [[char in half for char in line] for line in lines for half in ("▀█", "▄█")]


def lowered(lines: Sequence[str]) -> list[str]:
    """The same picture half a row further down. Letters cannot move by halves, and stay."""
    if "".join(lines).strip(" ▀▄█"):
        return list(lines)
    return to_blocks([[False] * len(lines[0]), *to_pixels(lines)])
