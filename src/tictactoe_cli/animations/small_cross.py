"""The turned X of the boards below the largest.

So few pixels cannot draw a slanted stroke straight. All four tips hook the same way, and the X
looks like a swastika. A picture that is its own mirror image cannot do that, so a small X is shown
diagonal or upright, whichever is nearer to its true angle.
"""

from cmath import phase
from collections.abc import Collection
from math import floor, pi

from tic_tac_toe_3x3.logic.models import Mark

from ..frames.frame import Size
from .physics import Phases, Shape

# How many columns each arm reaches out from the middle one, by the height of the cell.
_ARMS = {5: 4, 3: 2}
_MIRRORED = str.maketrans("▘▝▖▗▌▐▞▚▛▜▙▟", "▝▘▗▖▐▌▚▞▜▛▟▙")
_HALF = 0.500001  # so that no platform's last digit decides how a number is rounded


def is_small_cross(mark: Mark, cell: Size) -> bool:
    return mark == Mark.CROSS and cell[1] in _ARMS


def without_hooks(phases: Phases, straight: Collection[int] = ()) -> Phases:
    """Only phases that are their own mirror image, or in `straight`, are drawn.

    The nearest of them stand in for each other phase. That still collides at its true angle, so the
    choice of pictures moves no mark.
    """
    count = len(phases)
    good = [n for n in range(count) if n in straight or _is_own_mirror_image(phases[n][0])]

    def replaced(n: int) -> tuple[Shape, Shape]:
        # Of two that are as near, the more upright is first, so that it turns alike both ways.
        near = sorted(
            good, key=lambda k: (min((k - n) % count, (n - k) % count), abs(2 * k - count))
        )
        high, low = phases[n]
        highs, lows = zip(*(phases[k] for k in near), strict=True)
        return high._replace(stand_ins=highs), low._replace(stand_ins=lows)

    return [phases[n] if n in good else replaced(n) for n in range(count)]


def cross_pixels(cell: Size, turn: complex) -> list[complex]:
    """The X of `cell`, turned and shrunk as by multiplying with `turn`. Its middle is at 0."""
    arm = floor(_ARMS[cell[1]] * abs(turn) + _HALF)
    is_upright = floor(phase(turn) / (pi / 4) + _HALF) % 2

    def is_ink(x: int, y: int) -> bool:
        """Strokes are as thick as those of `get_rotation_frames`, and thinner when shorter."""
        if is_upright:
            return y == 0 or x <= arm // 4
        return x == y + 1 or x == y < arm if arm > 2 else x == y

    return [
        complex(x, side * (y + 0.5))
        for x in range(-arm, arm + 1)
        for y in range(arm + 1)
        for side in (-1, 1)
        if is_ink(abs(x), y)
    ]


def _is_own_mirror_image(shape: Shape) -> bool:
    lines = (line[shape.left : shape.right] for line in shape.lines)
    return all(line == line[::-1].translate(_MIRRORED) for line in lines)
