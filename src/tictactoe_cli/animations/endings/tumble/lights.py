"""What glows: the trail of a mark, a peg, and a strike on it. Times are in steps."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import floor, tau
from random import Random

from ....frames.style import Cell, Style
from ..kit.board_pieces import Piece
from ..kit.colours import BRIGHTEST
from ..kit.motion import ease_out, random_direction, share, turned
from ..kit.sketch import EPSILON, Sketch, dots_along, pixel_at

PEG_STEPS = 6

_GOLD, _FAINT_GOLD = Style("yellow", bold=True), Style("yellow", dim=True)
_TRAIL_STEPS, _SPARK_STEPS, _GLOW_STEPS = 24, 9, 22
_RAYS = 10
_HEAVY_LINES = {"═": "━", "║": "┃"}


class Trail:
    """A comet's tail of dots. Those at its edges go out first, so that it narrows to a point."""

    def __init__(self, path: Sequence[complex], radius: float, colour: str | None, rng: Random):
        self._path, self._radius = path, radius
        self._fresh, self._old = Style(colour), Style(colour, dim=True)
        self._dots = [self._left_between(start, end, rng) for start, end in pairwise(path)]

    def draw(self, sketch: Sketch, step: int) -> None:
        """No dot is drawn beneath the mark, where it would fill the O and blur the X."""
        mark = self._path[step] if step < len(self._path) else None
        for born in range(max(step - _TRAIL_STEPS, 0), min(step, len(self._dots))):
            age = step - born
            style = self._fresh if age < 0.45 * _TRAIL_STEPS else self._old
            # In ASCII a cell full of dots would be as heavy as the mark.
            for life, place in self._dots[born][:: 7 if sketch.ascii else 1]:
                if life < age:
                    break
                if mark is None or abs(place - mark) > self._radius:
                    sketch.dot(place, style)

    def _left_between(self, start: complex, end: complex, rng: Random) -> list[tuple[int, complex]]:
        """The dots of one step, each with how long it lasts. The longest lasting come first."""
        if start == end:
            return []
        across, half_width = 0.5j * (end - start) / abs(end - start), 1.7 * self._radius
        dots = {}
        for along in dots_along(start, end)[1:]:
            for side in range(-floor(half_width), floor(half_width) + 1):
                life = _TRAIL_STEPS * (1 - abs(side) / half_width) * (1 - 0.6 * rng.random() ** 2)
                place = along + across * side
                dots[pixel_at(2 * place)] = floor(life + EPSILON), place
        return sorted(dots.values(), key=lambda dot: -dot[0])


def draw_peg(sketch: Sketch, place: complex, age: int, left: int) -> None:
    """It came out `age` steps ago, and has `left` to go. It grows at first, and shrinks at last."""
    if age >= 0 and left > 0:
        signs = ".o@" if sketch.ascii else "·•●"
        sign = signs[min(age + 1, (left - 1) // 2, 2)]
        sketch.letter(place, Cell(sign, _GOLD if left > 2 else _FAINT_GOLD))


def draw_twinkle(sketch: Sketch, place: complex, reach: float, age: int, is_ring: bool) -> None:
    """A small X or O of sparks, which grows."""
    if not 0 <= age < PEG_STEPS:
        return
    out = reach * (0.14 + 0.16 * ease_out(share(age, 0, PEG_STEPS)))
    style = _GOLD if age < PEG_STEPS // 2 else _FAINT_GOLD
    if is_ring:
        for n in range(16):
            sketch.dot(place + 0.85 * out * turned(tau * n / 16), style)
    else:
        for n in range(4):
            arm = out * turned(tau * (n + 0.5) / 4)
            sketch.line(place + arm * share(age, -4, PEG_STEPS), place + arm, style)


class Strike:
    """Sparks fly from the peg, and the mark's colour runs along the lines that meet there."""

    def __init__(
        self, peg: complex, walls: Iterable[Piece], reach: float, colour: str | None, rng: Random
    ) -> None:
        self._peg, self._colour = peg, colour
        self._walls = [
            (distance, wall)
            for wall in walls
            if (wall.place.real == peg.real or wall.place.imag == peg.imag)
            and (distance := abs(wall.place - peg) / reach) < 1
        ]
        first = reach * random_direction(rng)
        self._rays = [
            first * turned(tau * n / _RAYS) * (0.34, 0.54)[n % 2] * rng.uniform(0.9, 1.1)
            for n in range(_RAYS)
        ]

    def draw_sparks(self, sketch: Sketch, age: int) -> None:
        if age < _SPARK_STEPS:
            head = 0.45 + 0.55 * ease_out(share(age, 0, 0.7 * _SPARK_STEPS))
            tail = 0.15 + 0.8 * share(age, 1, _SPARK_STEPS)
            style = _GOLD if age < 0.75 * _SPARK_STEPS else _FAINT_GOLD
            for ray in self._rays[:: 2 if sketch.ascii else 1]:
                sketch.line(self._peg + ray * tail, self._peg + ray * head, style)

    def draw_glow(self, sketch: Sketch, age: int) -> None:
        """The lines light up from the peg outwards, and cool from their ends inwards."""
        lit = min(ease_out(share(age, -1, 6)), 1.3 * (1 - share(age, 8, _GLOW_STEPS)))
        hot = 1 - share(age, 4, 0.7 * _GLOW_STEPS)
        for distance, wall in self._walls if lit else ():
            if distance < lit:
                is_heavy = distance < hot and not sketch.ascii
                char = _HEAVY_LINES[wall.cell.char] if is_heavy else wall.cell.char
                style = Style(self._colour, dim=distance > hot + 0.4)
                sketch.letter(wall.place, Cell(char, style))

    def draw_flash(self, sketch: Sketch, age: int) -> None:
        if age < _SPARK_STEPS // 2:
            sketch.letter(self._peg, Cell("@" if sketch.ascii else "●", BRIGHTEST))
