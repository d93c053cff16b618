"""Block letters for the banner, in two sizes. They cover the results in every language."""

from itertools import pairwise
from typing import NamedTuple

from .pixels import to_blocks

# Each sheet has its letters side by side, in the order of its first line.
_LARGE = """
X        O        W          I  N         S       !  D       R       A
##   ##  .######. ##      ## ## ###    ## .###### ## ######. ######. .#####.
.## ##.  ##    ## ##  ##  ## ## ####   ## ##      ## ##   ## ##   ## ##   ##
..###..  ##    ## ##  ##  ## ## ## ##  ## .#####. ## ##   ## ######. #######
.## ##.  ##    ## ## #### ## ## ##  ## ##      ## .. ##   ## ##  ##. ##   ##
##   ##  .######. .###  ###. ## ##   #### ######. ## ######. ##   ## ##   ##

П       Е       Р       М          І  Г       Н       Ч       И         Я
####### ####### ######. ###    ### ## ####### ##   ## ##   ## ##   #### .######
##   ## ##      ##   ## ####  #### ## ##      ##   ## ##   ## ##  ## ## ##   ##
##   ## #####   ######. ## #### ## ## ##      ####### .###### ## ##  ## .######
##   ## ##      ##      ##  ##  ## ## ##      ##   ##      ## ####   ## .##  ##
##   ## ####### ##      ##      ## ## ##      ##   ##      ## ###    ## ##   ##

Y        U       L       E       О        А       З       К
##    ## ##   ## ##      ####### .######. .#####. ######. ##   ##
.##  ##. ##   ## ##      ##      ##    ## ##   ##      ## ##  ##.
..####.. ##   ## ##      #####   ##    ## ####### .#####. #####..
...##... ##   ## ##      ##      ##    ## ##   ##      ## ##  ##.
...##... .#####. ####### ####### .######. ##   ## ######. ##   ##
"""
_SMALL = """
X   O    W     I N    S   ! D    R   A   П   Е   Р   М     І Г   Н   Ч   И    Я
# # .##. #   # # #  # .## # ###. ##. .#. ### ### ##. #   # # ### # # # # #  # .##
# # #  # #   # # ## # #   # #  # # # # # # # #   # # ## ## # #   # # # # #  # # #
.#. #  # # # # # # ## .#. # #  # ##. ### # # ##  ##. # # # # #   ### .## # ## .##
# # #  # # # # # #  #   # . #  # # # # # # # #   #   #   # # #   # #   # ## # # #
# # .##. .# #. # #  # ##. # ###. # # # # # # ### #   #   # # #   # #   # #  # # #

Y   U   L   E   О    А   З   К
# # # # #   ### .##. .#. ##. # #
# # # # #   #   #  # # #   # # #
.#. # # #   ##  #  # ### .#. ##.
.#. # # #   #   #  # # #   # # #
.#. ### ### ### .##. # # ##. # #
"""
# The line that leaves a point upwards, leftwards, rightwards and downwards.
_OUTLINES = {"0110": "═", "1001": "║", "0011": "╔", "0101": "╗", "1010": "╚", "1100": "╝"}

Dots = list[list[bool]]


class Letter(NamedTuple):
    """A letter and its shadow, both drawn from column `x` of the banner."""

    x: int
    face: list[str]
    shadow: list[str]


class Lettering(NamedTuple):
    letters: list[Letter]
    width: int
    height: int


def letterings(text: str, shadows: bool = True) -> list[Lettering]:
    """`text` in each size, the largest first."""
    large, large_width = _typeset(text.upper(), _LARGE, space=4)
    small, small_width = _typeset(text.upper(), _SMALL, space=2)
    full = [Letter(x, _in_full_blocks(dots), _shadow(dots) if shadows else []) for x, dots in large]
    halved = [Letter(x, to_blocks(dots), []) for x, dots in small]
    return [Lettering(full, large_width + 1, height=6), Lettering(halved, small_width, height=3)]


def _in_full_blocks(bitmap: Dots) -> list[str]:
    return ["".join(" █"[ink] for ink in row) for row in bitmap]


def _typeset(text: str, sheet: str, space: int) -> tuple[list[tuple[int, Dots]], int]:
    font = _font(sheet)
    placed = []
    x = 0
    for char in text:
        if char == " ":
            x += space
        else:
            placed.append((x, font[char]))
            x += len(font[char][0]) + 1
    return placed, x - 1


def _font(sheet: str) -> dict[str, Dots]:
    font = {}
    for block in sheet.strip().split("\n\n"):
        names, *lines = block.split("\n")
        starts = [x for x, name in enumerate(names) if name != " "]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            rows = [line[start:end].rstrip() for line in lines]
            width = max(map(len, rows))
            font[names[start]] = [[sign == "#" for sign in row.ljust(width)] for row in rows]
    return font


def _shadow(bitmap: Dots) -> list[str]:
    """The letter's outline, half a cell further right and down, in the board's double lines."""
    blank = [False] * (len(bitmap[0]) + 2)
    rows = [blank, *([False, *row, False] for row in bitmap), blank]
    lines = []
    for above, below in pairwise(rows):
        corners = zip(above, above[1:], below, below[1:], strict=False)
        arms = (f"{a != b:d}{a != c:d}{b != d:d}{c != d:d}" for a, b, c, d in corners)
        lines.append("".join(_OUTLINES.get(arm, " ") for arm in arms))
    return lines
