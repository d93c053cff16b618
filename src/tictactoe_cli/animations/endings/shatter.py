"""Cracks run out from the winning line, and the board bursts into shards that tumble away."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, floor, sqrt
from random import Random
from statistics import mode
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...scene.layout import BoardLayout
from .kit.board_pieces import BoardPieces, Piece
from .kit.colours import BRIGHTEST, SHADES, Ramp
from .kit.motion import drag_distance, ease_out, random_direction, share, turned
from .kit.polygons import Polygon, centre, cut, edges, left_of, pixels_in, span
from .kit.sketch import EPSILON, Sketch, animate, dots_along, pixel_at

_STRUCK, _BURST, _SECONDS = 0.2, 1.15, 3.7
_ICE = Ramp("28c8f0 28a8e8 3a88e8 4668d8", fading=2)
_GLASS = Ramp("50e4f0 40c0e8 5080e8 5a46c8")

_Line = tuple[complex, complex]


class _Crack(NamedTuple):
    """A short stretch of one."""

    start: complex
    end: complex
    distance: float
    """From the winning line, as a share of the furthest."""


class _Shard:
    def __init__(self, corners: Polygon, pieces: list[Piece], scene: BoardPieces, rng: Random):
        self._scene, self._corners, self._middle = scene, corners, centre(corners)
        self._letters = [piece for piece in pieces if not (piece.dots or piece.pixels)]
        colours = [piece.style.fg for piece in pieces if piece.style.fg in SHADES]
        self._glass = SHADES[mode(colours)] if colours else _GLASS
        self._crosses = [
            cell for cell in scene.small_crosses if _has_four_arms(corners, cell, scene)
        ]
        away = self._middle - scene.focus + scene.scale * random_direction(rng)
        self._velocity = away * rng.uniform(0.7, 1.2) + scene.scale * (15 * away / abs(away) - 9j)
        # It flips about an axis, while it spins in the plane of the screen.
        self._axis, self._flip = random_direction(rng), rng.uniform(1.2, 7.5)
        self._spin = rng.uniform(-2.5, 2.5)

    def draw(self, sketch: Sketch, age: float) -> None:
        """Stained by the mark that it bears, and the brighter the further it is tilted."""
        fallen = 8j * self._scene.scale * age * age * sqrt(age)
        middle = self._middle + self._velocity * drag_distance(age, 2.2) + fallen
        tumbled = age - drag_distance(age, 4)
        facing = cos(self._flip * tumbled)
        size = 1 - 0.18 * share(age, -0.1, 0.3) - 0.81 * share(age, 0.3, _SECONDS - _BURST) ** 3
        turn = self._axis * turned(self._spin * tumbled) * size

        def shown(place: complex) -> complex:
            flat = (place - self._middle) / self._axis
            return middle + complex(flat.real, flat.imag * facing) * turn

        corners = list(map(shown, self._corners))
        if abs(facing) * size < 0.25:  # too thin for pixels
            for start, end in edges(corners):
                sketch.line(start, end, self._glass(0))
        crosses = {
            place
            for middle in map(self._scene.middle, self._crosses)
            for place in self._scene.cross_at(shown(middle), turn / self._axis * abs(facing))
        }
        for place in pixels_in(corners):
            flat = (place - middle) / turn
            source = self._middle + complex(flat.real, flat.imag / facing) * self._axis
            shade = 0.2 + 0.8 * facing * facing + flat.real / 22
            is_stained = place in crosses or self._scene.mark_at(source, but=self._crosses)
            sketch.pixel(place, self._glass(shade / 4 if is_stained else shade))
        for piece in self._letters if size > 0.6 else ():
            sketch.letter(shown(piece.place), piece.cell)


def _has_four_arms(corners: Polygon, cell: int, scene: BoardPieces) -> bool:
    """Whether a shard bears some of each arm of the X in `cell`. Less than that is no cross."""
    middle = scene.middle(cell)
    borne = set(pixels_in(corners)).intersection(scene.cross_at(middle, 1))
    offsets = (place - middle for place in borne)
    return len({(at.real > 0, at.imag > 0) for at in offsets if abs(at.real) > 0.5}) == 4


def shatter(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    scene = BoardPieces(state, layout, board)
    focus, scale = scene.focus, scene.scale
    slant = 8 * scale * random_direction(rng)
    blows = scene.lines or [(focus - slant, focus + slant)]
    shards, breaks = _broken(scene, blows, 12 if ascii else 9, rng)
    cracks = _cracks(breaks, blows)
    glitter = [
        (crack.start, random_direction(rng) * rng.uniform(5, 30) * scale, rng.uniform(0.5, 2))
        for crack in cracks[::2]
    ]

    def draw(sketch: Sketch, time: float) -> None:
        if (age := time - _BURST) <= 0:
            _draw_cracked(sketch, scene, cracks, 1.2 * ease_out(share(time, _STRUCK, _BURST)))
            for start, end in blows:
                _draw_blow(sketch, start + (start - end) / 3, end + (end - start) / 3, time)
            return
        for place, way, life in glitter:
            if age < life:
                thrown = (1.8 * (place - focus) + way) * drag_distance(age, 2.5)
                sketch.dot(place + thrown + 12j * scale * age * age, _ICE(age / life))
        for shard in shards:
            shard.draw(sketch, age)

    return animate(board, ascii, _SECONDS, draw)


def _broken(
    scene: BoardPieces, blows: list[_Line], width: float, rng: Random
) -> tuple[list[_Shard], list[_Line]]:
    """Glass breaks along the blow, then along rays from it, and across where a part is long."""
    shards: list[_Shard] = []
    breaks: list[_Line] = []

    def split(corners: Polygon, pieces: list[Piece], blows: list[_Line]) -> None:
        through = centre(corners)
        ray = through - scene.focus + scene.scale * random_direction(rng)
        widest = sqrt(scene.scale) * width * rng.uniform(0.8, 1.25) + 0.16 * abs(ray)
        if blows:
            through, way = blows[0][0], blows[0][1] - blows[0][0]
        elif span(corners, ray * 1j) > widest:
            way = ray * turned(rng.uniform(-0.25, 0.25))
        elif span(corners, ray) > 1.7 * widest:
            way = ray * 1j * turned(rng.uniform(-0.8, 0.8))
        else:
            shards.append(_Shard(corners, pieces, scene, rng))
            return
        left, right, ends = cut(corners, through, way)
        breaks.extend(pairwise(ends))
        for side, part in ((1, left), (-1, right)):
            if part:
                its = [piece for piece in pieces if side * left_of(piece.place, through, way) > 0]
                split(part, its, blows[1:])

    split([scene.at(*at) for at in ((0, 0), (1, 0), (1, 1), (0, 1))], scene.pieces, blows)
    return shards, breaks


def _cracks(breaks: list[_Line], blows: list[_Line]) -> list[_Crack]:
    def distance(place: complex) -> float:
        return min(
            abs(start + (end - start) * share(((place - start) / (end - start)).real, 0, 1) - place)
            for start, end in blows
        )

    steps: list[_Line] = []
    for start, end in breaks:
        count = floor(abs(end - start) / 2.5 + EPSILON) + 1
        steps += pairwise(start + (end - start) * n / count for n in range(count + 1))
    furthest = max(distance(start) for start, _ in steps) + 1
    return [_Crack(start, end, distance(start) / furthest + EPSILON) for start, end in steps]


def _draw_blow(sketch: Sketch, start: complex, end: complex, time: float) -> None:
    """A streak of light runs along the line."""
    tail, head = share(time, _STRUCK, 2.2 * _STRUCK), share(time, 0, _STRUCK)
    if tail < head:
        for place in dots_along(start + (end - start) * tail, start + (end - start) * head):
            sketch.pixel(place, BRIGHTEST)


def _draw_cracked(sketch: Sketch, scene: BoardPieces, cracks: list[_Crack], front: float) -> None:
    """A crack is a bright line, but a gap where it runs through a mark."""
    for piece in scene.pieces:
        if piece.dots:
            piece.draw(sketch)
    gaps: set[tuple[int, int]] = set()
    for start, end, distance in cracks:
        if distance < front:
            fresh = front - distance < 0.15
            sketch.line(start, end, BRIGHTEST if fresh else _ICE(0.6 * distance))
            gaps.update(map(pixel_at, dots_along(start, end)[::2]))
    for piece in scene.pieces:
        if not (piece.dots or piece.pixels):
            piece.draw(sketch)
        for place in piece.pixels:
            if pixel_at(place) not in gaps:
                sketch.pixel(place, piece.style)
