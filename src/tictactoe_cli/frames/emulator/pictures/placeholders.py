"""kitty's Unicode placeholders: text that stands for the cells of a picture.

The colour of the text is the picture's id. Up to three marks after the character give the row, the
column, and the highest byte of the id. Of several placements of one picture, the newest is used.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...style import COLOUR_NUMBERS, Row
from ..screen import PLACEHOLDER

# The marks that stand for 0, 1, 2 and so on, as the protocol lists them.
_MARK_RANGES = """
    305 30d-30e 310 312 33d-33f 346 34a-34c 350-352 357 35b 363-36f 483-487 592-595 597-599 59c-5a1
    5a8-5a9 5ab-5ac 5af 5c4 610-617 657-65b 65d-65e 6d6-6dc 6df-6e2 6e4 6e7-6e8 6eb-6ec 730 732-733
    735-736 73a 73d 73f-741 743 745 747 749-74a 7eb-7f1 7f3 816-819 81b-823 825-827 829-82d 951
    953-954 f82-f83 f86-f87 135d-135f 17dd 193a 1a17 1a75-1a7c 1b6b 1b6d-1b73 1cd0-1cd2 1cda-1cdb
    1ce0 1dc0-1dc1 1dc3-1dc9 1dcb-1dcc 1dd1-1de6 1dfe 20d0-20d1 20d4-20d7 20db-20dc 20e1 20e7 20e9
    20f0 2cef-2cf1 2de0-2dff a66f a67c-a67d a6f0-a6f1 a8e0-a8f1 aab0 aab2-aab3 aab7-aab8 aabe-aabf
    aac1 fe20-fe26 10a0f 10a38 1d185-1d189 1d1aa-1d1ad 1d242-1d244
"""
MARKS = [
    chr(code)
    for ends in (span.split("-") for span in _MARK_RANGES.split())
    for code in range(int(ends[0], 16), int(ends[-1], 16) + 1)
]
_NUMBERS = {mark: number for number, mark in enumerate(MARKS)}


class Placeholder(NamedTuple):
    x: int
    """Its column on the screen."""
    image: int
    row: int
    column: int


def placeholders_in(row: Row) -> Iterator[Placeholder]:
    """What the marks leave out follows from the placeholder to the left, if that one fits."""
    before = None
    for x, (char, style) in enumerate(row):
        if not char.startswith(PLACEHOLDER):
            before = None
            continue
        low_bytes = _id_of(style.fg)
        given = [_NUMBERS[mark] for mark in char[1:4] if mark in _NUMBERS]
        numbers = [0, 0, 0]
        if before and before.image & 0xFFFFFF == low_bytes:
            following = [before.row, before.column + 1, before.image >> 24]
            numbers = following if following[: len(given)] == given else numbers
        numbers[: len(given)] = given
        yield (before := Placeholder(x, numbers[2] << 24 | low_bytes, *numbers[:2]))


def _id_of(colour: str | None) -> int:
    if colour is None:
        return 0
    return COLOUR_NUMBERS[colour] if colour in COLOUR_NUMBERS else int(colour[1:], 16)
