"""What glows: the trail of a mark, a peg, and a strike on it. Times are in steps."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import floor, tau
from random import Random
from typing import NamedTuple

from ....frames.style import Cell, Style
from ..kit.board_pieces import Piece
from ..kit.colours import BRIGHTEST
from ..kit.motion import ease_out, random_direction, share, turned
from ..kit.sketch import EPSILON, Dot, Sketch, dot_at, dots_along

PEG_STEPS = 6

_GOLD, _FAINT_GOLD = Style("yellow", bold=True), Style("yellow", dim=True)
_TRAIL_STEPS, _FRESH_STEPS, _SPARK_STEPS, _GLOW_STEPS = 24, 10, 9, 22
_RAYS = 10
_HEAVY_LINES = {"═": "━", "║": "┃"}


class _Stretch(NamedTuple):
    """The dots that a mark leaves in one step. The longest lasting come first."""

    dots: list[Dot]
    places: list[complex]
    alive: list[int]
    """How many are left at each age."""
    reach: float
    """No dot is further than this from where the step began."""


class Trail:
    """A comet's tail of dots. Those at its edges go out first, so that it narrows to a point."""

    def __init__(self, path: Sequence[complex], radius: float, colour: str | None, rng: Random):
        self._path, self._radius = path, radius
        self._fresh, self._old = Style(colour), Style(colour, dim=True)
        self._stretches = [self._left_between(start, end, rng) for start, end in pairwise(path)]

    def draw(self, sketch: Sketch, step: int) -> None:
        old: list[Dot] = []
        fresh: list[Dot] = []
        for born in range(max(step - _TRAIL_STEPS, 0), min(step, len(self._stretches))):
            dots = self._showing(born, step, sketch.ascii)
            (fresh if step - born <= _FRESH_STEPS else old).extend(dots)
        sketch.dots(old, self._old)
        sketch.dots(fresh, self._fresh)

    def _showing(self, born: int, step: int, ascii: bool) -> list[Dot]:
        """No dot shows beneath the mark, where it would fill the O and blur the X."""
        dots, places, alive, reach = self._stretches[born]
        # In ASCII a cell full of dots would be as heavy as the mark.
        shown = slice(0, alive[step - born], 7 if ascii else 1)
        path, radius = self._path, self._radius
        if step >= len(path) or abs((mark := path[step]) - path[born]) > radius + reach:
            return dots[shown]
        placed = zip(dots[shown], places[shown], strict=True)
        return [dot for dot, place in placed if abs(place - mark) > radius]

    def _left_between(self, start: complex, end: complex, rng: Random) -> _Stretch:
        half_width = 1.7 * self._radius
        left: dict[Dot, tuple[int, complex]] = {}
        if way := end - start:
            sides = [
                (0.5j * way / abs(way) * side, _TRAIL_STEPS * (1 - abs(side) / half_width))
                for side in range(-floor(half_width), floor(half_width) + 1)
            ]
            for along in dots_along(start, end)[1:]:
                for across, longest in sides:
                    life, place = longest * (1 - 0.6 * rng.random() ** 2), along + across
                    left[dot_at(place)] = floor(life + EPSILON), place
        dots = sorted(left, key=lambda dot: -left[dot][0])
        lives = sorted(life for life, _ in left.values())
        alive = [len(lives) - bisect_left(lives, age) for age in range(_TRAIL_STEPS + 1)]
        return _Stretch(dots, [left[dot][1] for dot in dots], alive, abs(way) + half_width / 2)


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
        sketch.dots((dot_at(place + 0.85 * out * turned(tau * n / 16)) for n in range(16)), style)
    else:
        for n in range(4):
            arm = out * turned(tau * (n + 0.5) / 4)
            sketch.line(place + arm * share(age, -4, PEG_STEPS), place + arm, style)


class Strike:
    """Sparks fly from the peg, and the mark's colour runs along the lines that meet there."""

    def __init__(
        self, peg: complex, walls: Iterable[Piece], reach: float, colour: str | None, rng: Random
    ) -> None:
        self._peg, self._bright, self._dim = peg, Style(colour), Style(colour, dim=True)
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
                style = self._dim if distance > hot + 0.4 else self._bright
                sketch.letter(wall.place, Cell(char, style))

    def draw_flash(self, sketch: Sketch, age: int) -> None:
        if age < _SPARK_STEPS // 2:
            sketch.letter(self._peg, Cell("@" if sketch.ascii else "●", BRIGHTEST))
