"""Fire spreads from the last move. It leaves embers, and they cool to ash that blows away."""

from collections import defaultdict
from collections.abc import Iterator
from math import pow, sin, sqrt
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import Cell
from ...scene.layout import BoardLayout
from .kit.board_pieces import BoardPieces, Piece
from .kit.colours import Ramp
from .kit.motion import Noise, share
from .kit.sketch import EPSILON, Sketch, animate, pixel_at

_ALL_ALIGHT, _SECONDS = 2.45, 4.6
# Seconds after a piece has caught fire.
_BURNT, _COLD = 0.7, 1.45
_FLAME = Ramp("b41c24 e83030 ff6420 ff9420 ffc030 ffe25c", between=0)
_FLAME_SIGNS = "'^)(%#"
_EMBER = Ramp("ffc83c ff8a24 ff5424 dc2c30 a02028 6e625e")
_ASH = Ramp("807670 77706c", between=0, fading=1)
# Below the one warmth a flame is a wisp of dots, and below the other it is out.
_WISP, _OUT = 0.2, 0.1

_Heat = dict[tuple[int, int], float]
"""From 0 to about 1, for each pixel that has any."""


def burn(
    state: GameState,
    layout: BoardLayout,
    rng: Random,
    board: Frame,
    last_move: int | None,
    ascii: bool,
) -> Iterator[Frame]:
    scene = BoardPieces(state, layout, board)
    origin = scene.focus if last_move is None else scene.middle(last_move)
    damp, draught = Noise(rng, 9 * scene.scale), Noise(rng, 1.7)
    wind = rng.choice((-1, 1)) * rng.uniform(0.6, 1)

    def distance(place: complex) -> float:
        """Fire climbs faster than it creeps down, and goes round damp patches."""
        way = place - origin
        return (abs(way) + 0.2 * way.imag) * (0.8 + 0.4 * damp(place))

    distances = [distance(piece.place) for piece in scene.pieces]
    nearest, furthest = min(distances, default=0), max(distances, default=0) + 1
    pieces = [
        (piece, _ALL_ALIGHT * pow(share(far, nearest, furthest), 0.8) + EPSILON, rng.random())
        for piece, far in zip(scene.pieces, distances, strict=True)
    ]
    heat: _Heat = {}

    def draw(sketch: Sketch, time: float) -> None:
        nonlocal heat
        fuel: _Heat = {}
        for piece, caught, luck in pieces:
            if time < caught:
                piece.draw(sketch)
                continue
            _draw_remains(sketch, piece, time - caught, luck, wind, scene.scale)
            if time - caught < _BURNT:
                fuel |= _heat_from(piece, time - caught, draught, time)
        for step in range(2):
            heat = _risen(heat, fuel, draught, time + step / 40, sqrt(scene.scale))
        _draw_flames(sketch, heat)

    return animate(board, ascii, _SECONDS, draw)


def _heat_from(piece: Piece, age: float, draught: Noise, time: float) -> _Heat:
    """Marks burn best, floors and letters fitfully, and walls only glow."""
    strength = min(1, 0.5 + 5 * age, 2 * (1 - age / _BURNT))
    heat = {}
    for place in () if piece.cell.char == "║" else piece.pixels or (piece.place,):
        flicker = draught(complex(place.real, place.imag / 4 + 9 * time))
        heat[pixel_at(place)] = strength * (
            0.6 + 0.65 * flicker if piece.pixels else 1.15 * flicker
        )
    return heat


def _risen(heat: _Heat, fuel: _Heat, draught: Noise, time: float, height: float) -> _Heat:
    """Heat moves up a pixel, swaying. Cool air rises with it, and cuts it into tongues."""
    spread: _Heat = defaultdict(float)
    for (x, y), warmth in heat.items():
        lean = 0.22 * sin(0.45 * y + 0.25 * x + 9 * time)
        spread[x, y - 1] += (0.9 - abs(lean)) * warmth
        spread[x - 1, y - 1] += (0.05 + max(-lean, 0)) * warmth
        spread[x + 1, y - 1] += (0.05 + max(lean, 0)) * warmth
    for x, y in spread:
        spread[x, y] -= (0.02 + 0.2 * draught(complex(x, 0.22 * (y + 40 * time))) ** 2) / height
    for at, warmth in fuel.items():
        spread[at] = max(warmth, spread[at])
    return {at: warmth for at, warmth in spread.items() if warmth > _OUT}


def _draw_flames(sketch: Sketch, heat: _Heat) -> None:
    for (x, y), warmth in heat.items():
        style = _FLAME((warmth - _WISP) * 1.15)
        if sketch.ascii:
            sketch.letter(complex(x, y), Cell(_FLAME_SIGNS[_FLAME.styles.index(style)], style))
        elif warmth > _WISP:
            sketch.pixel(complex(x, y), style)
        else:
            sketch.dot(complex(x + y % 2 / 2, y + 0.5), _FLAME(0.2))


def _draw_remains(
    sketch: Sketch, piece: Piece, age: float, luck: float, wind: float, scale: float
) -> None:
    """The ember, perhaps a spark that flies up from it, and later its flakes of ash."""
    if luck > 0.85 and age < 1.3:
        way = complex(7 * wind * age + 60 * (luck - 0.92), -24)
        sketch.dot(piece.place + way * age * scale, _EMBER(age / 2.2))
    cold = _COLD * (0.8 + 0.3 * luck) * (1 if piece.pixels else 0.8)
    if age < cold:
        glow = _EMBER(share(age, 0.3, cold * (0.8 + 0.2 * (luck * 13 % 1))))
        sketch.letter(piece.place, Cell(piece.cell.char, glow))
    elif (blown := share(age, cold, cold + 0.6)) < 1:
        for n, place in enumerate(piece.pixels or (piece.place,)):
            way = complex(wind * (6 + 8 * luck), 5 - 14 * (luck * (n + 7) % 1))
            sketch.dot(place + way * pow(blown, 1.5) * scale, _ASH(blown))
