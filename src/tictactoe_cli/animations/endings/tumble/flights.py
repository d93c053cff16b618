"""Where each mark flies.

A mark that is thrown blindly may miss every peg, or rattle on one for seconds. So the physics
engine plays several throws of each mark in advance, and the one that is best to watch is shown.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from ....scene.layout import BoardLayout, Point
from ...physics import FallingObject, Phases, PhysicsEngine, Pose, Shape

STEP_MS = 30

_STEP = STEP_MS / 1000
_THROWS_A_ROUND = 30
_MOST_ROUNDS = 300  # where flights are rarest, about one throw in a hundred gives one


class Throw(NamedTuple):
    """What is asked of a mark's flight."""

    cell: int
    phases: Phases
    spin: float
    """How often a second it goes through its phases."""
    height: float
    """How far it may rise, in cells of the board."""
    steps: range
    """It starts at the first of these, and is below the screen by the last."""


class Moment(NamedTuple):
    """A mark at one step of its flight."""

    column: int
    row: int
    shape: Shape
    middle: complex
    peg: Point | None
    """The peg that it has just struck."""


Flight = list[Moment]


def pegs_of(layout: BoardLayout) -> list[Point]:
    """The sixteen places where lines of the frame meet."""
    width, height = layout.cell_size
    return [
        (layout.left + column * (width + 1), layout.top + row * (height + 1))
        for row in range(4)
        for column in range(4)
    ]


def place_of(point: Point) -> complex:
    """The middle of a character, in the pixels of a sketch."""
    return complex(point[0] + 0.5, 2 * point[1] + 1)


class FlightPlanner:
    """Plans the flights of `throws` one by one, each clear of the other marks where it can."""

    def __init__(self, layout: BoardLayout, throws: Iterable[Throw], rng: Random) -> None:
        self._layout, self._rng = layout, rng
        self._pitch = layout.cell_size[1] + 1  # rows from one peg to the next
        # On a tall screen there is further to fall in the same time.
        scale = max(self._pitch / 5.5, (layout.size[1] - layout.top) / 30)
        self._engine = PhysicsEngine((), layout.size[1], scale=scale, pegs=pegs_of(layout))
        self._engine.kick = 1.15 * sqrt(self._engine.gravity * self._pitch)
        self._engine.top_speed *= 1.5
        # Two strikes this close look like a rattle. Under more gravity everything is quicker.
        self._rattle_steps = ceil(1.5 * sqrt(self._pitch / scale))
        self._marks_at = defaultdict[int, list[complex]](list)  # by step
        for throw in throws:
            for step in range(throw.steps.start):
                self._marks_at[step].append(place_of(layout.cell_middle(throw.cell)))

    def plan(self, throw: Throw) -> Flight:
        flights = next(filter(None, (self._round(throw) for _ in range(_MOST_ROUNDS))))
        best = max(flights, key=lambda flight: self._merit(flight, throw.steps))
        for step, moment in zip(throw.steps, best, strict=False):
            self._marks_at[step].append(moment.middle)
        return best

    def _round(self, throw: Throw) -> list[Flight]:
        tries = (self._fly(self._thrown(throw), len(throw.steps)) for _ in range(_THROWS_A_ROUND))
        return list(filter(None, tries))

    def _thrown(self, throw: Throw) -> FallingObject:
        rng, engine, pitch = self._rng, self._engine, self._pitch
        x, y = self._layout.cell_middle(throw.cell)
        headroom = min(y - pitch / 4, y - self._layout.top + pitch / 2)
        rise = min(throw.height * pitch, headroom) * rng.uniform(0.65, 1)
        side, picture = rng.choice((-1, 1)), throw.phases[0][0].lines
        return FallingObject(
            x - len(picture[0]) // 2,
            y - (len(picture) - 1) // 2,
            vx=side * rng.uniform(0.1, 1.5) * engine.kick,
            vy=-sqrt(2 * engine.gravity * rise),
            angular_velocity=side * throw.spin * len(throw.phases) * rng.uniform(0.85, 1.15),
            phases=throw.phases,
        )

    def _fly(self, body: FallingObject, steps: int) -> Flight | None:
        """None if it strikes no peg, rattles, or is late."""
        path: list[tuple[Pose, Point | None]] = []
        peg = last_strike = None
        for step in range(steps):
            if peg:
                if last_strike is not None and step - last_strike <= self._rattle_steps:
                    return None
                last_strike = step
            path.append((body.pose, peg))
            peg = self._engine.move(body, (), _STEP)
            if not body.active:
                break
        if body.active or last_strike is None:
            return None
        drawn = self._engine.drawn
        return [Moment(*drawn(body, pose), body.middle(pose), peg) for pose, peg in path]

    def _merit(self, flight: Flight, steps: range) -> float:
        """Many pegs and a high, wide arc are good. To be off the screen or on a mark is bad."""
        pegs = {moment.peg for moment in flight if moment.peg}
        path = [moment.middle for moment in flight]
        rise = path[0].imag - min(place.imag for place in path)
        width = max(place.real for place in path) - min(place.real for place in path)
        unseen = sum(place.imag < 0 or not 0 < place.real < self._layout.size[0] for place in path)
        crowded = sum(
            abs(place - other) < 1.3 * self._pitch
            for step, place in zip(steps, path, strict=False)
            for other in self._marks_at[step]
        )
        sweep = (9 * rise + 4 * width) / self._pitch
        return 7 * min(len(pegs), 4) + sweep - 1.5 * (unseen + crowded)
