"""The marks crumble to grains, which pile up on the floors and drain through them."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor, sqrt
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import Style
from ...scene.layout import BoardLayout
from .kit.colours import SHADES, Ramp
from .kit.motion import Noise, share
from .kit.scenery import Piece, Scenery
from .kit.sketch import Sketch, animate

_SECONDS = 4.8
_DUNE = Ramp("f0c050 e0a03c c8842e b07028", between=0)

_Spot = tuple[int, int]
"""The column and the row of a dot."""


@dataclass(slots=True)
class _Grain:
    x: int
    y: int
    style: Style
    speed: float = 1


class _Heap:
    """Loose grains among solid things. No two are ever in one spot."""

    def __init__(self, scale: float, bottom: float, rng: Random) -> None:
        self.grains: list[_Grain] = []
        self.taken: set[_Spot] = set()
        self._gravity, self._bottom, self._rng = 0.5 * scale, bottom, rng

    def settle(self) -> None:
        """One tick. The lowest move first, to make room for the others."""
        self._rng.shuffle(self.grains)
        self.grains.sort(key=lambda grain: -grain.y)
        for grain in self.grains:
            self.taken.discard((grain.x, grain.y))
            self._move(grain)
            if grain.y < self._bottom:
                self.taken.add((grain.x, grain.y))
        self.grains = [grain for grain in self.grains if grain.y < self._bottom]

    def _move(self, grain: _Grain) -> None:
        taken, x, y = self.taken, grain.x, grain.y
        grain.speed += self._gravity * (0.5 + self._rng.random())
        side = 1 if self._rng.random() < 0.5 else -1
        for _ in range(int(grain.speed)):
            if (x, y + 1) in taken:
                for way in (side, -side, 2 * side, -2 * side):
                    if (x + way, y + 1) not in taken and (x + way // abs(way), y) not in taken:
                        x, grain.speed = x + way, min(grain.speed, 3)
                        break
                else:
                    grain.speed = 2
                    break
            y += 1
        grain.x, grain.y = x, y


def sand(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    scenery = Scenery(state, layout, board)
    weakness = Noise(rng, 4)
    standing = sorted(
        ((_gives_way(piece, scenery, weakness), piece) for piece in scenery.pieces),
        key=lambda entry: -round(entry[0], 6),
    )
    bottom = min(scenery.screen.imag, scenery.at(0, 1.4).imag)
    heap = _Heap(scenery.scale, 2 * bottom, rng)
    heap.taken.update(spot for piece in scenery.pieces if piece.dots for spot in _spots(piece))

    def draw(sketch: Sketch, time: float) -> None:
        while standing and standing[-1][0] <= time:
            _, piece = standing.pop()
            heap.taken.difference_update(_spots(piece) if piece.dots else ())
            heap.grains += _grains(piece, rng)
        heap.settle()
        _draw_grains(sketch, heap.grains)
        for _, piece in standing:
            piece.draw(sketch)

    return animate(board, ascii, _SECONDS, draw)


def _gives_way(piece: Piece, scenery: Scenery, weakness: Noise) -> float:
    """The marks go first, then each floor from a hole in its middle, and last the walls."""
    across, down = scenery.in_cells(piece.place)
    chance = weakness(piece.place)
    if not piece.dots and scenery.cell_at(piece.place) is not None:
        return 0.2 * (down // 1) + 0.75 * (1 - down % 1) + 0.6 * chance - 0.25
    if piece.cell.char == "═" and down > 0.5:
        from_middle = abs(across % 1 - 0.5) * 2
        return 0.55 + 0.75 * round(down) + 1.05 * sqrt(share(from_middle, 0.15, 1))
    return 2.9 + 0.33 * min(down, 3) + 0.25 * chance


def _spots(piece: Piece) -> list[_Spot]:
    left, top = round(2 * piece.place.real) - 1, round(2 * piece.place.imag) - 2
    return [(left + x, top + y) for y in range(4) for x in range(2)]


def _grains(piece: Piece, rng: Random) -> list[_Grain]:
    if piece.pixels:
        spots = [
            (floor(2 * pixel.real) - x, floor(2 * pixel.imag) - y)
            for pixel in piece.pixels
            for y in range(2)
            for x in range(2)
        ]
    else:
        spots = rng.sample(_spots(piece), {"═": 1, "║": 4}.get(piece.cell.char, 5))
    ramp = SHADES.get(piece.style.fg or "", _DUNE)
    return [_Grain(x, y, ramp(0.75 * rng.random())) for x, y in spots]


def _draw_grains(sketch: Sketch, grains: list[_Grain]) -> None:
    """Where they lie packed, four grains show as a solid pixel."""
    packed: dict[_Spot, list[_Grain]] = {}
    for grain in grains:
        sketch.dot(complex(grain.x, grain.y) / 2, grain.style)
        if grain.speed <= 3:
            packed.setdefault((grain.x >> 1, grain.y >> 1), []).append(grain)
    for (x, y), together in packed.items():
        if len(together) >= 3:
            sketch.pixel(complex(x, y), min(together, key=lambda g: (g.y, g.x)).style)
