"""The phases of a spinning mark. The first is the mark at rest, and the last leads into it."""

import math
from collections.abc import Callable
from functools import cache
from itertools import groupby

from tic_tac_toe_3x3.logic.models import Mark

from ..frames.frame import Size
from ..scene.marks import FULL_CELL, mark_picture
from ..scene.pixels import to_blocks, to_pixels
from .physics import Phases, phases_of
from .small_cross import is_small_cross, without_hooks

_PHASES = 16
_HEIGHTS = {7: 13, 5: 9, 3: 5, 1: 1}  # of the marks, with the columns that each needs
_TURNED_LETTERS = {Mark.CROSS: "+", Mark.NAUGHT: "o"}
# In pixels, by the height of the cell.
_CROSS_RADIUS = {7: 7.2, 5: 4.6, 3: 2.9}
_RING_RADIUS = {7: 5.25, 5: 3.6, 3: 2.3}
_LEAST_INK = 14  # with fewer pixels a turned stroke falls apart
_EDGE_ON = 0.5  # the width of the O when it is turned furthest away

Distance = Callable[[float, float], float]


def get_rotation_frames(mark: Mark, cell: Size = FULL_CELL) -> tuple[list[str], ...]:
    """For a cell that the board never has, the largest mark that fits stands in its middle."""
    width, height = cell
    for rows, columns in _HEIGHTS.items():
        if rows <= height and columns <= width:
            above, gap = (height - rows) // 2, " " * width
            return tuple(
                [*[gap] * above, *shape.picture.lines, *[gap] * (height - rows - above)]
                for shape, _ in rotation_phases(mark, (width, rows))
            )
    return ([" " * width] * height,)


@cache
def rotation_phases(mark: Mark, cell: Size) -> Phases:
    """The spin of a mark in a cell of the board, as the physics engine takes it."""
    phases = phases_of(_at_true_angles(mark, cell))
    return without_hooks(phases) if is_small_cross(mark, cell) else phases


def _at_true_angles(mark: Mark, cell: Size) -> list[list[str]]:
    width, height = cell
    rest = mark_picture(mark, cell)
    if height == 1:
        return [rest, [_TURNED_LETTERS[mark].center(width)]]
    figure = _cross if mark == Mark.CROSS else _ring
    ink = max(sum(map(sum, to_pixels(rest))), _LEAST_INK)
    turned = (_inked(figure(height, phase / _PHASES), cell, ink) for phase in range(1, _PHASES))
    # A small cell cannot tell all the phases apart.
    return [picture for picture, _ in groupby([rest, *turned, rest])][:-1]


def _inked(distance: Distance, cell: Size, ink: int) -> list[str]:
    """Ink the `ink` pixels nearest to a figure, so that all its phases weigh the same."""
    width, height = cell
    # Rounded, so that no platform's last digit decides a pixel.
    upper = [
        [round(distance(x - (width - 1) / 2, y + 0.5 - height) * 1e6) for x in range(width)]
        for y in range(height)
    ]
    reach = sorted([gap for row in upper for gap in row])[ink // 2 - 1]
    pixels = [[gap <= reach for gap in row] for row in upper]
    # Both figures look the same upside down.
    return to_blocks(pixels + [row[::-1] for row in reversed(pixels)])


def _cross(height: int, turn: float) -> Distance:
    """Two strokes that spin in their plane. A quarter turn gives the same picture again."""
    angle = (0.5 + turn) * math.pi / 2
    cos, sin = math.cos(angle), math.sin(angle)
    radius = min(_CROSS_RADIUS[height], (height - 1.1) / max(abs(cos), abs(sin)))

    def distance(x: float, y: float) -> float:
        along, across = abs(x * cos + y * sin), abs(y * cos - x * sin)
        if along < across:
            along, across = across, along
        return max(along - radius, across)

    return distance


def _ring(height: int, turn: float) -> Distance:
    """A coin that tumbles: circle, upright ellipse, circle, flat ellipse, each tilting over."""
    squash = 1 - (1 - _EDGE_ON) * abs(math.sin(turn * math.tau))
    long, short = _RING_RADIUS[height] * (1.15 - 0.15 * squash), _RING_RADIUS[height] * squash
    angle = (turn - 0.25) * math.pi
    cos, sin = math.cos(angle), math.sin(angle)

    def distance(x: float, y: float) -> float:
        u, v = (x * cos + y * sin) / short, (y * cos - x * sin) / long
        level = math.hypot(u, v)
        # Near the middle this estimate falls short, and would fill the hole.
        gap = (level - 1) * level / math.hypot(u / short, v / long)
        return gap if gap > 0 else -gap * (2 - level)

    return distance


X_FRAMES = get_rotation_frames(Mark.CROSS)
O_FRAMES = get_rotation_frames(Mark.NAUGHT)
