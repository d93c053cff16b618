"""The marks crumble to grains, which pile up on the floors and drain through them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from operator import attrgetter
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import Style
from ...scene.layout import BoardLayout
from .kit.board_pieces import BoardPieces, Piece
from .kit.colours import SHADES, Ramp
from .kit.motion import Noise, share
from .kit.sketch import EPSILON, Sketch, animate, pixel_at

_SECONDS = 4.8
_DUNE = Ramp("f0b840 e09c30 c88428 b07028", between=0)
# In dots and ticks.
_GRAVITY, _RESTING, _SLIDING = 0.5, 2, 3

_Spot = tuple[int, int]
"""The column and the row of a dot."""


@dataclass(slots=True)
class _Grain:
    x: int
    y: int
    style: Style
    lost: float
    """When it is lost from sight, if a tall screen lets it fall that long."""
    speed: float = 1


class _Heap:
    """Loose grains among solid things. Grains that pass `bottom` are gone."""

    def __init__(self, solid: set[_Spot], bottom: int, gravity: float, rng: Random) -> None:
        self.grains: list[_Grain] = []
        self.taken = solid
        self._bottom, self._gravity, self._chance = bottom, gravity, rng.random

    def settle(self) -> None:
        """One tick. The lowest move first, to make room for the others."""
        taken = self.taken
        self.grains.sort(key=attrgetter("y"), reverse=True)
        for grain in self.grains:
            x, y = grain.x, grain.y
            if (x, y + 1) in taken and (x - 1, y) in taken and (x + 1, y) in taken:
                grain.speed = _RESTING
                continue
            taken.discard((x, y))
            self._move(grain)
            if grain.y < self._bottom:
                taken.add((grain.x, grain.y))
        self.grains = [grain for grain in self.grains if grain.y < self._bottom]

    def _move(self, grain: _Grain) -> None:
        """Straight down, or else down a slope as gentle as one in two."""
        taken, x, y = self.taken, grain.x, grain.y
        grain.speed += self._gravity * (0.5 + self._chance())
        side = 1 if self._chance() < 0.5 else -1
        for _ in range(int(grain.speed)):
            if (x, y + 1) in taken:
                for way, far in ((side, 1), (-side, 1), (side, 2), (-side, 2)):
                    if (x + way, y) not in taken and (x + way * far, y + 1) not in taken:
                        x, grain.speed = x + way * far, min(grain.speed, _SLIDING)
                        break
                else:
                    grain.speed = _RESTING
                    break
            y += 1
        grain.x, grain.y = x, y


def sand(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    scene = BoardPieces(state, layout, board)
    weakness = Noise(rng, 4)
    standing = [(piece, _crumble_time(piece, scene, weakness) + EPSILON) for piece in scene.pieces]
    solid = {spot for piece in scene.pieces if piece.dots for spot in _spots(piece)}
    heap = _Heap(solid, 4 * layout.size[1], _GRAVITY * sqrt(scene.scale), rng)

    def draw(sketch: Sketch, time: float) -> None:
        for piece, until in standing:
            if until < time:
                heap.taken.difference_update(_spots(piece) if piece.dots else ())
                heap.grains += _grains(piece, rng)
        standing[:] = [(piece, until) for piece, until in standing if until >= time]
        heap.settle()
        _draw_grains(sketch, [grain for grain in heap.grains if time < grain.lost])
        for piece, _ in standing:
            piece.draw(sketch)

    return animate(board, ascii, _SECONDS, draw)


def _crumble_time(piece: Piece, scene: BoardPieces, weakness: Noise) -> float:
    """The marks go first, then each floor from a hole in its middle, and last the walls."""
    across, down = scene.in_cells(piece.place)
    chance = weakness(piece.place)
    if not piece.dots and scene.cell_at(piece.place) is not None:
        return 0.2 * (down // 1) + 0.75 * (1 - down % 1) + 0.6 * chance - 0.25
    if piece.cell.char == "═" and down > 0.5:
        from_middle = abs(across % 1 - 0.5) * 2
        return 0.55 + 0.75 * round(down) + 1.05 * sqrt(share(from_middle, 0.15, 1))
    if scene.has_board:
        return 2.8 + 0.36 * min(down, 3) + 0.25 * chance
    return 1.5 * piece.place.real / scene.screen.real + chance


def _spots(piece: Piece) -> list[_Spot]:
    left, top = pixel_at(2 * piece.place - 1 - 2j)
    return [(left + x, top + y) for y in range(4) for x in range(2)]


def _grains(piece: Piece, rng: Random) -> list[_Grain]:
    """Four for each pixel of a mark. A floor gives few, which would only muddy the heaps."""
    spots = _spots(piece)
    match piece.cell.char:
        case "▀":
            spots = spots[:4]
        case "▄":
            spots = spots[4:]
        case "═":
            spots = rng.sample(spots, 1)
        case char if char != "█":
            spots = rng.sample(spots, 4 if piece.dots else 6)
    ramp = SHADES.get(piece.style.fg or "", _DUNE)
    return [
        _Grain(x, y, ramp(0.75 * rng.random()), _SECONDS - 0.5 * rng.random()) for x, y in spots
    ]


def _draw_grains(sketch: Sketch, grains: list[_Grain]) -> None:
    """Where they lie packed, they show as a solid pixel."""
    pixels: dict[tuple[int, int], list[_Grain]] = defaultdict(list)
    for grain in grains:
        pixels[grain.x >> 1, grain.y >> 1].append(grain)
    for (x, y), together in pixels.items():
        if len(together) >= 3 and together[-1].speed <= _SLIDING:
            sketch.pixel(complex(x, y), together[0].style)
        else:
            for grain in together:
                sketch.dot(complex(grain.x, grain.y) / 2, grain.style)
