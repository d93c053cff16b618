"""The winning marks rise as rockets and burst. The last one writes the winner in the sky."""

from collections.abc import Iterator
from math import floor, sqrt, tau
from random import Random
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ...frames.frame import Frame
from ...frames.style import Cell
from ...game.rules import marks_on, winning_cells
from ...scene.layout import BoardLayout
from .kit.board_pieces import BoardPieces, Piece
from .kit.colours import Ramp
from .kit.motion import drag_distance, ease, ease_in, random_direction, share, turned
from .kit.polygons import pixels_in, square
from .kit.sketch import EPSILON, Sketch, animate

_FIRST_BURST, _LAST_BURST, _SECONDS = 1.15, 2.3, 4.55
_DRAG = 3.4
_GOLDEN_ANGLE = 2.39996
_GOLD = Ramp("ffcc33 ffb41f ff981c f5741a d9501a", fading=1)
_COLOURS = (
    Ramp("ff70d0 ff54b0 ff4090 f0306c c22a7a", fading=1),
    Ramp("2adcff 20c0ff 2aa0ff 4684ff 5a5cf0", fading=1),
    Ramp("9ce428 5cd83c 28cc64 18b888 12a0a0", fading=1),
    Ramp("f080ff d86cff b85cff 9450ff 7046e8", fading=1),
)


class _Spark(NamedTuple):
    way: complex
    """Where it would come to rest, from the middle of its burst."""
    ramp: Ramp
    life: float
    tail: float
    """How many seconds of its path still glow."""
    blaze: float
    """For how many seconds its head is a pixel, and not a dot."""


class _Rocket(NamedTuple):
    start: complex
    peak: complex
    burst: float
    radius: float
    sparks: list[_Spark]

    @property
    def launch(self) -> float:
        return (self.burst - 1) / 4

    def place(self, time: float) -> complex:
        done, way = share(time, self.launch, self.burst), self.peak - self.start
        return self.start + complex(way.real * ease_in(done), way.imag * ease(done))


def fireworks(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    scene = BoardPieces(state, layout, board)
    rockets = _rockets(state, scene, rng)
    pieces = [(None if p.dots else scene.cell_at(p.place), p) for p in scene.pieces]

    def draw(sketch: Sketch, time: float) -> None:
        # The view follows the rockets up, so even those of the top row have a sky to climb.
        sunk = 1j * scene.screen.imag * ease_in(share(time, 0.25, 1.3))
        for cell, piece in pieces:
            if cell is None:
                piece.draw(sketch, sunk)
            elif cell not in rockets:
                _draw_fading(sketch, piece, sunk, time)
        for rocket in rockets.values():
            if time < rocket.burst:
                _draw_climb(sketch, rocket, time, scene, rng)
            else:
                _draw_burst(sketch, rocket, time - rocket.burst)
        for cell, piece in pieces:  # on the smallest board a mark is a letter
            if cell in rockets and not piece.pixels and time < rockets[cell].burst:
                piece.draw(sketch, rockets[cell].place(time) - rockets[cell].start)

    return animate(board, ascii, _SECONDS, draw)


def _rockets(state: GameState, scene: BoardPieces, rng: Random) -> dict[int, _Rocket]:
    """By cell. After a draw all marks fly. They burst left and right, and the last between."""
    cells = sorted(winning_cells(state) or marks_on(state), key=lambda cell: (cell % 3, cell))
    last = cells.pop(len(cells) // 2)
    middle = scene.screen / 2
    width, height = min(scene.screen.real, 120), min(scene.screen.imag, 72)
    largest = max(min(0.42 * width, 0.45 * height), 2)
    ramps = rng.sample(_COLOURS, len(_COLOURS))

    rockets = {}
    # The more there are, the smaller and the briefer each is.
    size = (2 / len(cells)) ** 0.4
    radius = 0.8 * largest * size
    for turn, index in enumerate(rng.sample(range(len(cells)), len(cells))):
        across = 0.54 * index / (len(cells) - 1) - 0.27 + rng.uniform(-0.03, 0.03)
        down = rng.uniform(-0.2, -0.08) + 0.22 * (index % 3 == 2)
        burst = _FIRST_BURST + (_LAST_BURST - _FIRST_BURST - 0.15) * turn / len(cells)
        sparks = _ball(rng, radius, ramps[turn % 3], life=1.7 * size, tail=0.4)
        sparks += _ball(rng, 0.45 * radius, ramps[(turn + 2) % 4], life=1.2 * size, tail=0.1)
        peak, cell = middle + complex(across * width, down * height), cells[index]
        rockets[cell] = _Rocket(scene.middle(cell), peak, burst, radius, sparks)

    sparks = _ball(rng, 1.2 * largest, _GOLD, life=_SECONDS - _LAST_BURST, tail=0.8)
    sparks += _figure(state.winner, rng, largest, ramps[-1])
    peak = middle - 0.1j * height
    return {**rockets, last: _Rocket(scene.middle(last), peak, _LAST_BURST, largest, sparks)}


def _ball(rng: Random, radius: float, ramp: Ramp, life: float, tail: float) -> list[_Spark]:
    """Sparks spread evenly over a sphere, which crowd at its rim when seen from afar."""
    count, first = 4 + floor(2.4 * radius + EPSILON), random_direction(rng)
    sparks = []
    for n in range(count):
        out = radius * sqrt(1 - (n / count) ** 2) * rng.uniform(0.94, 1.04)
        way, lasts = out * first * turned(n * _GOLDEN_ANGLE), life * rng.uniform(0.75, 1)
        sparks.append(_Spark(way, ramp, lasts, tail, blaze=tail * rng.uniform(0.1, 1.2)))
    return sparks


def _figure(winner: str | None, rng: Random, radius: float, ramp: Ramp) -> list[_Spark]:
    """Sparks in the shape of the winner's mark. A draw has both."""
    count = 4 * floor(1 + 1.5 * radius + EPSILON)
    ways = []
    if winner != Mark.NAUGHT:
        ways += [(1 + 1j) * 1j ** (n % 4) * 0.46 * n / count for n in range(count)]
    if winner != Mark.CROSS:
        ways += [0.52 * turned(tau * n / count) for n in range(count)]
    return [
        _Spark((way + 0.025 * random_direction(rng)) * radius, ramp, 2.2, 0, rng.uniform(1.1, 1.7))
        for way in ways
    ]


def _draw_fading(sketch: Sketch, piece: Piece, moved: complex, time: float) -> None:
    if time < 0.3:
        piece.draw(sketch, moved)
    elif time < 0.7:
        for place in piece.pixels:
            sketch.dot(place + moved, piece.style._replace(dim=time > 0.5))


def _draw_climb(
    sketch: Sketch, rocket: _Rocket, time: float, scene: BoardPieces, rng: Random
) -> None:
    """The mark shrinks and spins as it gains height, above a plume that widens as it cools."""
    head, flown = rocket.place(time), time - rocket.launch
    for _ in range(floor(4 * rocket.radius * share(flown, 0, 0.4) + EPSILON)):
        age = ease_in(rng.random()) * min(0.5, flown)
        blown = complex(rng.uniform(-1, 1) * (0.6 + 5 * age), 1 + 40 * age) * scene.scale
        sketch.dot(rocket.place(time - age) + blown, _GOLD(age / 0.5))
    done = share(time, rocket.launch + 0.15, rocket.burst)
    size, cell = 1 - 0.6 * ease(done), scene.cell_at(rocket.start)
    turn = size * turned(4 * ease_in(done))
    if cell in scene.small_crosses:
        for place in scene.cross_at(head, turn):
            sketch.pixel(place, scene.small_crosses[cell])
        return
    for place in pixels_in(square(head, 10 * size * scene.scale)):
        source = rocket.start + (place - head) / turn
        if (style := scene.mark_at(source)) and scene.cell_at(source) == cell:
            sketch.pixel(place, style)


def _draw_burst(sketch: Sketch, rocket: _Rocket, age: float) -> None:
    def place(spark: _Spark, time: float) -> complex:
        """The air stops it, and then it droops."""
        spread = drag_distance(time + 0.05, _DRAG) * _DRAG
        return rocket.peak + spark.way * spread + 0.2j * rocket.radius * time * time

    for spark in rocket.sparks[:: 2 if sketch.ascii else 1]:
        if (spent := age / spark.life) < 1 and (spark.tail or age >= spark.blaze):
            tail = min(spark.tail * (1 - spent**3), age * 0.72)
            bend = place(spark, age - 0.6 * tail)
            sketch.line(place(spark, age - tail), bend, spark.ramp(spent + 0.4))
            sketch.line(bend, place(spark, age), spark.ramp(spent + 0.1))
    for spark in rocket.sparks:
        if age < spark.blaze:
            head, style = place(spark, age), spark.ramp(0.8 * age / spark.life)
            if sketch.ascii:
                sketch.letter(head, Cell("*" if spark.tail else "#", style))
            else:
                sketch.pixel(head, style)
