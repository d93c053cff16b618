"""Falling, spinning and colliding, on a grid of cells. Time is in seconds.

Objects move by whole columns and half rows, and what collides is their ink. A floor that is
struck opens like a hatch, or a mark that fills its cell could never leave it. A peg stays:
an object glances off it, and spins the other way.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import floor
from random import Random
from typing import NamedTuple

from ..frames.frame import TICK_MS
from ..scene.layout import Point
from ..scene.pixels import lowered

TICK = TICK_MS / 1000

# For a cell 7 rows high. `PhysicsEngine.scale` fits them to others.
GRAVITY = 42.0  # rows/s²
TOP_SPEED = 24.0  # rows/s
KICK = 11.0  # columns/s
BOUNCE = 0.35
PEG_BOUNCE = 0.6
HATCH_TICKS = 3

_HALF = 0.500001  # for rounding. The small bias keeps a float's last digit from deciding it
# An arm that swings into something pushes the object away from it, by columns and half rows.
_PUSHES = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (2, 0), (-2, 0))


class Shape(NamedTuple):
    """A picture, with its ink as one bit mask a row and the edges of that ink."""

    lines: tuple[str, ...]
    masks: tuple[tuple[int, int], ...]
    left: int
    right: int
    top: int
    bottom: int
    stand_ins: tuple[Shape, ...] = ()
    """If there are any, the shape only collides, and one of them is drawn. The best is first."""

    @classmethod
    def of(cls, lines: Sequence[str]) -> Shape:
        inked = [(y, line) for y, line in enumerate(lines) if line.strip()]
        masks = [(y, sum(1 << x for x, c in enumerate(line) if c != " ")) for y, line in inked]
        left = min(len(line) - len(line.lstrip()) for _, line in inked)
        right = max(len(line.rstrip()) for _, line in inked)
        return cls(tuple(lines), tuple(masks), left, right, inked[0][0], inked[-1][0] + 1)

    @property
    def picture(self) -> Shape:
        """What is drawn where nothing is in the way."""
        return self.stand_ins[0] if self.stand_ins else self


Phases = Sequence[tuple[Shape, Shape]]


def phases_of(pictures: Iterable[Sequence[str]]) -> Phases:
    """Each picture as it stands on a whole row, and half a row lower."""
    return [(Shape.of(lines), Shape.of(lowered(lines))) for lines in pictures]


Pose = tuple[int, int, int]
"""A column, a half row and a phase."""
Ink = tuple[int, int, Shape]
"""A column, a row and the shape there."""


@dataclass(eq=False)
class FallingObject:
    """`x` and `y` are its top left corner, and `angle` counts phases of its spin."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    angle: float = 0.0
    angular_velocity: float = 0.0
    active: bool = True
    """False once it is below the screen."""
    held: bool = False
    """It stays where it is, until it is let go or struck."""
    phases: Phases = field(default=tuple(phases_of([["█"]])), repr=False)
    lane: range | None = None
    """The columns that its ink keeps to, also below the walls. Objects in one keep their order."""

    @property
    def pose(self) -> Pose:
        phase = floor(self.angle + _HALF) % len(self.phases)
        return floor(self.x + _HALF), floor(self.y * 2 + _HALF), phase

    def ink(self, pose: Pose) -> Ink:
        column, half_row, phase = pose
        return column, half_row >> 1, self.phases[phase][half_row & 1]

    def middle(self, pose: Pose) -> complex:
        """The middle of its ink, as columns + half rows * 1j."""
        column, row, shape = self.ink(pose)
        return complex(column + (shape.left + shape.right) / 2, 2 * row + shape.top + shape.bottom)


class PhysicsEngine:
    """Moves objects among `obstacles`, the (x, y) of solid cells, which shrink as floors open.

    `pegs` are solid cells too.
    """

    def __init__(
        self,
        obstacles: Iterable[Point],
        screen_height: int,
        *,
        scale: float = 1.0,
        rng: Random | None = None,
        pegs: Iterable[Point] = (),
    ) -> None:
        self.pegs = frozenset(pegs)
        self.obstacles = {*obstacles, *self.pegs}
        self.screen_height = screen_height
        self.gravity = GRAVITY * scale
        self.top_speed = TOP_SPEED * scale
        self.kick = KICK
        self._rng = rng or Random(0)
        self._solid: dict[int, int] = defaultdict(int)
        for x, y in self.obstacles:
            self._solid[y] |= 1 << x if x >= 0 else 0
        # A floor is whatever has nothing above or below it. Walls and joints do.
        self._floors = {
            (x, y) for x, y in self.obstacles if self.obstacles.isdisjoint([(x, y - 1), (x, y + 1)])
        } - self.pegs
        self._opening: list[list[list[Point]]] = []

    def step(self, objects: Sequence[FallingObject], dt: float = TICK) -> None:
        """Advance by one tick. The lowest objects move first, to make room for the others."""
        for hatch in self._opening:
            for x, y in hatch.pop(0):
                self.obstacles.remove((x, y))
                self._solid[y] &= ~(1 << x) if x >= 0 else -1
        self._opening = [hatch for hatch in self._opening if hatch]

        present = sorted((body for body in objects if body.active), key=lambda body: -body.y)
        for body in present:
            if not body.held:
                in_lane = [other for other in present if other.lane == body.lane and other.active]
                self.move(body, [other for other in in_lane if other is not body], dt)

    def move(self, body: FallingObject, others: Sequence[FallingObject], dt: float) -> Point | None:
        """Advance one object, while all else stands still. Returns the peg that it struck."""
        peg = (
            self._spin(body, others, dt)
            or self._slide(body, others, dt)
            or self._fall(body, others, dt)
        )
        if peg:
            self._glance(body, peg)
        _, row, shape = body.ink(body.pose)
        body.active = row + shape.top < self.screen_height
        return peg

    @property
    def opening(self) -> list[Point]:
        """What is left of the floors that were struck."""
        return [point for hatch in self._opening for points in hatch for point in points]

    def drawn(self, body: FallingObject, pose: Pose | None = None) -> Ink:
        """What to draw, now or for an earlier pose. A stand-in is chosen to cover no obstacle."""
        column, row, shape = body.ink(pose or body.pose)
        for stand_in in shape.stand_ins:
            if not self._obstacle_under(column, row, stand_in):
                return column, row, stand_in
        return column, row, shape.picture

    def _spin(
        self, body: FallingObject, others: Sequence[FallingObject], dt: float
    ) -> Point | None:
        """Like `_slide` and `_fall`, it stops before a peg and returns that."""
        angle = body.angle + body.angular_velocity * dt
        column, half_row, _ = body.pose
        phase = floor(angle + _HALF) % len(body.phases)
        for right, down in _PUSHES:
            ink = body.ink((column + right, half_row + down, phase))
            struck = self._obstacle_under(*ink)
            if struck in self.pegs and right == down == 0:
                return struck
            if not struck and _has_room(body, ink, others):
                body.angle, body.x, body.y = angle, body.x + right, body.y + down / 2
                break
        return None

    def _slide(
        self, body: FallingObject, others: Sequence[FallingObject], dt: float
    ) -> Point | None:
        start, half_row, phase = body.pose
        x = body.x + body.vx * dt
        for column in _steps(start, x):
            ink = body.ink((column, half_row, phase))
            if (struck := self._obstacle_under(*ink)) in self.pegs:
                return struck
            if struck or not _has_room(body, ink, others):
                body.vx *= -2 * BOUNCE
                return None
            body.x = column
        body.x = x
        return None

    def _fall(
        self, body: FallingObject, others: Sequence[FallingObject], dt: float
    ) -> Point | None:
        body.vy = min(body.vy + self.gravity * dt, self.top_speed)
        column, start, phase = body.pose
        y = body.y + body.vy * dt
        for half_row in _steps(start, y * 2):
            ink = body.ink((column, half_row, phase))
            if (struck := self._obstacle_under(*ink)) in self.pegs:
                return struck
            if struck:
                self._strike(body, struck)
                return None
            if other := _object_at(body, ink, others):
                self._knock(body, other)
                return None
            body.y = half_row / 2
        body.y = y
        return None

    def _glance(self, body: FallingObject, peg: Point) -> None:
        """The object bounces off the peg like a ball."""
        # In half rows, which are about as long as columns.
        away = body.middle(body.pose) - complex(peg[0] + 0.5, 2 * peg[1] + 1) or -1j
        away /= abs(away)
        velocity = complex(body.vx, 2 * body.vy)
        closing = -(velocity / away).real
        velocity += away * (closing + max(PEG_BOUNCE * closing, self.kick))
        body.vx, body.vy = velocity.real, velocity.imag / 2
        body.angular_velocity *= -1

    def _strike(self, body: FallingObject, point: Point) -> None:
        if body.vy > 0 and point in self._floors:
            self._open(point)
            body.vx = self.kick * self._rng.uniform(0.6, 1.2) * self._rng.choice((-1, 1))
            body.angular_velocity *= -1
        body.vy *= -BOUNCE

    def _knock(self, body: FallingObject, other: FallingObject) -> None:
        """A collision of equal masses."""
        other.held = False
        upper, lower = (body, other) if body.vy > 0 else (other, body)
        if (closing := upper.vy - lower.vy) > 0:
            impulse = closing * (1 + BOUNCE) / 2
            upper.vy -= impulse
            lower.vy += impulse

    def _open(self, struck: Point) -> None:
        x, y = struck
        while (x - 1, y) in self._floors:
            x -= 1
        hatch = []
        while (x, y) in self._floors:
            hatch.append((x, y))
            x += 1
        self._floors.difference_update(hatch)
        stages: list[list[Point]] = [[] for _ in range(HATCH_TICKS)]
        for index, point in enumerate(hatch):
            stages[abs(2 * index + 1 - len(hatch)) * HATCH_TICKS // len(hatch)].append(point)
        self._opening.append(stages)

    def _obstacle_under(self, column: int, row: int, shape: Shape) -> Point | None:
        for y, mask in shape.masks:
            if solid := self._solid[row + y]:
                placed = mask << column if column >= 0 else mask >> -column
                if overlap := placed & solid:
                    return overlap.bit_length() - 1, row + y
        return None


def _has_room(body: FallingObject, ink: Ink, others: Sequence[FallingObject]) -> bool:
    """Whether `ink` is in the object's lane, and clear of the `others`."""
    (column, _, shape), lane = ink, body.lane
    if lane and not (column + shape.left in lane and column + shape.right - 1 in lane):
        return False
    return not (others and _object_at(body, ink, others))


def _object_at(
    body: FallingObject, ink: Ink, others: Sequence[FallingObject]
) -> FallingObject | None:
    column, row, shape = ink
    for other in others:
        x, y, its = other.ink(other.pose)
        level = row + shape.top < y + its.bottom and y + its.top < row + shape.bottom
        in_line = column + shape.left < x + its.right and x + its.left < column + shape.right
        if level and (in_line or body.lane):
            return other
    return None


def _steps(start: int, goal: float) -> range:
    """The whole numbers after `start`, as far as the one nearest to `goal`."""
    end = floor(goal + _HALF)
    return range(start + 1, end + 1) if end >= start else range(start - 1, end - 1, -1)
