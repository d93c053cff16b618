"""Falling, spinning and colliding, on a grid of cells. Time is in seconds.

Objects move by whole columns and half rows, and what collides is their ink. A floor that is
struck opens like a hatch, or a mark that fills its cell could never leave it. A peg stays:
an object glances off it, and spins the other way.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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


class Pose(NamedTuple):
    column: int
    half_row: int
    phase: int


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
        return Pose(_snap(self.x), _snap(self.y * 2), _snap(self.angle) % len(self.phases))

    @property
    def middle(self) -> complex:
        """The middle of its ink, as columns + half rows * 1j."""
        column, row, shape = self.ink(self.pose)
        return complex(column + (shape.left + shape.right) / 2, 2 * row + shape.top + shape.bottom)

    def ink(self, pose: Pose) -> tuple[int, int, Shape]:
        """The column, row and shape of `pose`."""
        row, lower = divmod(pose.half_row, 2)
        return pose.column, row, self.phases[pose.phase][lower]


class PhysicsEngine:
    """Moves objects among `obstacles`, the (x, y) of solid cells, which shrink as floors open.

    `pegs` are solid cells too. `strikes` has the peg that each object struck in the last step.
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
        self.strikes: dict[FallingObject, Point] = {}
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
        self.strikes = {}

        present = sorted((body for body in objects if body.active), key=lambda body: -body.y)
        for body in present:
            if not body.held:
                neighbours = [other for other in present if other is not body and other.active]
                neighbours = [other for other in neighbours if other.lane == body.lane]
                for move in (self._spin, self._slide, self._fall):
                    if body not in self.strikes:
                        move(body, neighbours, dt)
                _, row, shape = body.ink(body.pose)
                body.active = row + shape.top < self.screen_height

    @property
    def opening(self) -> list[Point]:
        """What is left of the floors that were struck."""
        return [point for hatch in self._opening for points in hatch for point in points]

    def drawn(self, body: FallingObject) -> tuple[int, int, Shape]:
        """The column, row and shape to draw. A stand-in is chosen so that it covers no obstacle."""
        column, row, shape = body.ink(body.pose)
        for stand_in in shape.stand_ins:
            if not self._obstacle_under(column, row, stand_in):
                return column, row, stand_in
        return column, row, shape.picture

    def _spin(self, body: FallingObject, others: list[FallingObject], dt: float) -> None:
        angle = body.angle + body.angular_velocity * dt
        column, half_row, _ = body.pose
        phase = _snap(angle) % len(body.phases)
        if self._glances(body, Pose(column, half_row, phase)):
            return
        # An arm that swings into something pushes the object away from it.
        for right, down in ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (2, 0), (-2, 0)):
            if self._is_free(body, Pose(column + right, half_row + down, phase), others):
                body.angle, body.x, body.y = angle, body.x + right, body.y + down / 2
                return

    def _slide(self, body: FallingObject, others: list[FallingObject], dt: float) -> None:
        pose = body.pose
        x = body.x + body.vx * dt
        for column in _steps(pose.column, _snap(x)):
            moved = pose._replace(column=column)
            if self._glances(body, moved):
                return
            if not self._is_free(body, moved, others):
                body.vx *= -2 * BOUNCE
                return
            body.x = column
        body.x = x

    def _fall(self, body: FallingObject, others: list[FallingObject], dt: float) -> None:
        body.vy = min(body.vy + self.gravity * dt, self.top_speed)
        column, start, phase = body.pose
        y = body.y + body.vy * dt
        for half_row in _steps(start, _snap(y * 2)):
            pose = Pose(column, half_row, phase)
            if self._glances(body, pose):
                return
            if struck := self._obstacle_at(body, pose):
                self._strike(body, struck)
                return
            if other := _object_at(body, pose, others):
                self._knock(body, other)
                return
            body.y = half_row / 2
        body.y = y

    def _glances(self, body: FallingObject, pose: Pose) -> bool:
        """Whether a peg is in the way of `pose`. If so, the object bounces off it like a ball."""
        peg = self._obstacle_at(body, pose) if self.pegs else None
        if peg is None or peg not in self.pegs:
            return False
        # In half rows, which are about as long as columns.
        away = body.middle - complex(peg[0] + 0.5, 2 * peg[1] + 1) or -1j
        away /= abs(away)
        velocity = complex(body.vx, 2 * body.vy)
        closing = -(velocity / away).real
        velocity += away * (closing + max(PEG_BOUNCE * closing, self.kick))
        body.vx, body.vy = velocity.real, velocity.imag / 2
        body.angular_velocity *= -1
        self.strikes[body] = peg
        return True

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
        floor = []
        while (x, y) in self._floors:
            floor.append((x, y))
            x += 1
        self._floors.difference_update(floor)
        stages: list[list[Point]] = [[] for _ in range(HATCH_TICKS)]
        for index, point in enumerate(floor):
            stages[abs(2 * index + 1 - len(floor)) * HATCH_TICKS // len(floor)].append(point)
        self._opening.append(stages)

    def _is_free(self, body: FallingObject, pose: Pose, others: list[FallingObject]) -> bool:
        column, _, shape = body.ink(pose)
        lane = body.lane
        if lane and not (column + shape.left in lane and column + shape.right - 1 in lane):
            return False
        return not self._obstacle_at(body, pose) and not _object_at(body, pose, others)

    def _obstacle_at(self, body: FallingObject, pose: Pose) -> Point | None:
        return self._obstacle_under(*body.ink(pose))

    def _obstacle_under(self, column: int, row: int, shape: Shape) -> Point | None:
        for y, mask in shape.masks:
            if solid := self._solid[row + y]:
                placed = mask << column if column >= 0 else mask >> -column
                if overlap := placed & solid:
                    return overlap.bit_length() - 1, row + y
        return None


def _object_at(
    body: FallingObject, pose: Pose, others: list[FallingObject]
) -> FallingObject | None:
    column, row, shape = body.ink(pose)
    for other in others:
        x, y, its = other.ink(other.pose)
        level = row + shape.top < y + its.bottom and y + its.top < row + shape.bottom
        in_line = column + shape.left < x + its.right and x + its.left < column + shape.right
        if level and (in_line or body.lane):
            return other
    return None


def _snap(value: float) -> int:
    """The nearest whole number. The small bias keeps a float's last digit from deciding it."""
    return int((value + 0.500001) // 1)


def _steps(start: int, end: int) -> range:
    return range(start + 1, end + 1) if end >= start else range(start - 1, end - 1, -1)
