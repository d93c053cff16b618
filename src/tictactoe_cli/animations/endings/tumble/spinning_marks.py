"""The pictures of a mark in the air.

It is smaller than at rest, so that it fits between the pegs however it is turned. It is drawn in
quarter blocks, which are half as wide as a pixel, so that it turns in finer steps. The two smallest
boards have no pixels to spare for that, and use the pictures of `fall`.
"""

from collections import Counter
from functools import cache
from math import ceil, cos, floor, pi, sin, sqrt, tau

from tic_tac_toe_3x3.logic.models import Mark

from ....frames.frame import Size
from ...physics import Phases, Shape
from ...small_cross import is_small_cross, without_hooks
from ...sprites import rotation_phases
from ..kit.motion import turned
from ..kit.sketch import EPSILON

SHRINK_STEPS = 3

# The radius and half the stroke's width, in pixels, by the rows of the board's cell.
_MEASURES = {
    Mark.CROSS: {7: (5.5, 0.88), 5: (3.7, 0.78)},
    Mark.NAUGHT: {7: (4.3, 0.95), 5: (3.2, 0.8)},
}
_PHASE_COUNTS = {Mark.CROSS: 18, Mark.NAUGHT: 36}
# Of the small X. In these its arms are even stairs: diagonal, upright, or two steps to one.
_STRAIGHT_PHASES = (1, 4, 8, 10, 14, 17)
_EDGE_ON = 0.45  # the width of the O when it is turned furthest away
_PICTURE_COLUMNS, _PICTURE_ROWS = 19, 10
# By their quarters, as bits in reading order. ASCII has stand-ins only for half blocks.
_BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_HALF_BLOCKS = " ▀▀▀▄███▄███▄███"

_Ink = set[tuple[int, int]]


@cache
def spinning(mark: Mark, cell: Size, ascii: bool) -> Phases:
    """The phases of a quarter turn of the X, or of a whole tumble of the O, which then repeat."""
    if cell[1] not in _MEASURES[mark]:
        phases = rotation_phases(mark, cell)
        # The X spins too fast here to show more than diagonal and upright.
        return phases[:: len(phases) // 2] if mark == Mark.CROSS else phases
    count = _PHASE_COUNTS[mark]
    phases = [_phase(mark, cell[1], ascii, phase / count, 1) for phase in range(count)]
    return without_hooks(phases, _STRAIGHT_PHASES) if is_small_cross(mark, cell) else phases


@cache
def shrinking(mark: Mark, cell: Size, ascii: bool) -> list[Shape]:
    """The steps from the mark at rest to its first phase."""
    if cell[1] not in _MEASURES[mark]:
        return [spinning(mark, cell, ascii)[0][0]] * SHRINK_STEPS
    sizes = (1 + 0.08 * step for step in range(SHRINK_STEPS, 0, -1))
    return [_phase(mark, cell[1], ascii, 0, size)[0] for size in sizes]


def _phase(mark: Mark, rows: int, ascii: bool, turn: float, size: float) -> tuple[Shape, Shape]:
    radius, stroke = _MEASURES[mark][rows]
    figure = (_cross if mark == Mark.CROSS else _ring)(radius * size, turn)
    ink, blocks = _ink(figure, stroke), _HALF_BLOCKS if ascii else _BLOCKS
    return _shape(ink, blocks, lower=0), _shape(ink, blocks, lower=1)


def _cross(length: float, turn: float) -> list[complex]:
    arm = length * turned((0.5 + turn) * pi / 2)
    return [arm * side * step / 12 for side in (1, 1j) for step in range(-12, 13)]


def _ring(radius: float, turn: float) -> list[complex]:
    """A coin that flips about an axis, while that axis turns."""
    width = 1 - (1 - _EDGE_ON) * sin(turn * tau) ** 2
    lean = radius * (1.12 - 0.12 * width) * turned((turn - 0.15) * pi)
    return [lean * complex(width * cos(n * tau / 48), sin(n * tau / 48)) for n in range(48)]


def _ink(figure: list[complex], reach: float) -> _Ink:
    """The quarters within `reach` of any place of `figure`, counted from its middle."""
    ink: _Ink = set()
    for place in figure:
        for y in range(floor(place.imag - reach), ceil(place.imag + reach)):
            if (square := (reach + EPSILON) ** 2 - (y + 0.5 - place.imag) ** 2) > 0:
                middle, half = 2 * place.real - 0.5, 2 * sqrt(square)
                ink.update([(x, y) for x in range(ceil(middle - half), ceil(middle + half))])
    # A row that the figure only grazes would stick out of it.
    widths = Counter(y for _, y in ink)
    return {(x, y) for x, y in ink if widths[y] > 3 * reach}


def _shape(ink: _Ink, blocks: str, lower: int) -> Shape:
    cells = [[0] * _PICTURE_COLUMNS for _ in range(_PICTURE_ROWS)]
    for x, y in ink:
        column, right = divmod(x + _PICTURE_COLUMNS, 2)
        row, down = divmod(y + _PICTURE_ROWS - 1 + lower, 2)
        cells[row][column] |= 1 << (right + 2 * down)
    return Shape.of(["".join([blocks[bits] for bits in row]) for row in cells])
