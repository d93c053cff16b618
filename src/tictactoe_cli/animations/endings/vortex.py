"""Everything spirals, faster and faster, into the middle of the winning line."""

from cmath import phase
from collections import defaultdict
from collections.abc import Iterator
from math import cos, floor, log, pow, sqrt, tau
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...frames.style import Style
from ...scene.layout import BoardLayout
from .kit.board_pieces import BoardPieces
from .kit.colours import Ramp
from .kit.motion import ease_in, ease_out, share, turned
from .kit.polygons import pixels_in, square
from .kit.sketch import EPSILON, Sketch, animate

_SWALLOWED, _SECONDS = 3.1, 3.7
_ARMS = 2
_HAZE = 0.2  # a fainter glow is drawn in dots
# From the eye outwards.
_GLOW = Ramp("ffd84a ff9a3c ff4f8b d03cf0 8a4af5 4a6cf5")


class _Whirl:
    """The pull at one moment. As in a drain, what is nearer the eye turns faster."""

    def __init__(self, reach: float, twist: float, time: float) -> None:
        self.done = done = share(time, 0, _SWALLOWED)
        self._reach = reach
        self._wound = twist * 3.3 * pow(done, 1.9)
        self._spun = twist * 4 * pow(done, 3.5)
        self._shrunk = 1 - 0.78 * pow(done, 2.4)
        self._drained = reach**2 * pow(done, 4.6)
        self.rim = sqrt(reach**2 - self._drained) * self._shrunk

    def carry(self, offset: complex) -> complex | None:
        """Where a thing is now that began at `offset` from the eye, unless it is gone."""
        start = abs(offset)
        if start * start <= self._drained + EPSILON:
            return None
        now = sqrt(start * start - self._drained) * self._shrunk
        return offset * now / start * self._turn(now)

    def undo(self, radius: float) -> complex:
        """Multiplying by this takes what is now at `radius` back to where it began."""
        return sqrt((radius / self._shrunk) ** 2 + self._drained) / radius / self._turn(radius)

    def tint(self, radius: float, style: Style) -> Style:
        glowing = min(1.6 * self._reach * ease_in(self.done), 1.1 * self.rim)
        return _GLOW(radius / glowing) if radius < glowing else style

    def _turn(self, radius: float) -> complex:
        return turned(self._spun + self._wound * log(1.1 / (radius / self._reach + 0.1)))


def vortex(
    state: GameState, layout: BoardLayout, rng: Random, board: Frame, ascii: bool
) -> Iterator[Frame]:
    scene = BoardPieces(state, layout, board)
    eye = scene.focus
    reach = max(scene.reach(eye), 4) + 1
    twist = rng.choice((-1, 1)) * rng.uniform(0.9, 1.1)
    dust = [
        sqrt(rng.uniform(0.1, 1)) * reach * turned(tau * (n / _ARMS + rng.uniform(0, 0.2)))
        for n in range(floor((1 if ascii else 3) * reach + EPSILON))
    ]
    rings = _rings(eye, reach, scene.screen)

    def draw(sketch: Sketch, time: float) -> None:
        if time >= _SWALLOWED:
            _draw_ripple(sketch, eye, reach, share(time, _SWALLOWED, _SECONDS))
            return
        whirl, before = _Whirl(reach, twist, time), _Whirl(reach, twist, time - 0.04)
        for mote in dust[: floor(len(dust) * share(time, 0.9, 2) + EPSILON)]:
            if (head := whirl.carry(mote)) and (tail := before.carry(mote)):
                sketch.line(eye + tail, eye + head, whirl.tint(abs(head), _GLOW(1)))
        _draw_lines_and_letters(sketch, scene, whirl)
        core = min(0.5 * reach * share(whirl.done, 0.3, 0.85), 1.15 * whirl.rim)
        crosses = _small_crosses(scene, whirl)
        for radius, offsets in rings.items():
            undo = whirl.undo(radius)
            for offset in offsets if radius < whirl.rim else ():
                glow = (
                    _glow(offset / reach, radius / core, twist, whirl.done) if radius < core else 0
                )
                if glow > _HAZE * (1.8 if ascii else 1):
                    sketch.pixel(eye + offset, _GLOW(1.1 * (1 - glow)))
                elif style := crosses.get(offset) or scene.mark_at(
                    eye + offset * undo, but=scene.small_crosses
                ):
                    sketch.pixel(eye + offset, whirl.tint(1.4 * radius, style))
                elif glow > 0.05 and not ascii:
                    sketch.dot(eye + offset, _GLOW(1 - glow))

    return animate(board, ascii, _SECONDS, draw)


def _rings(eye: complex, reach: float, screen: complex) -> dict[float, list[complex]]:
    """The pixels within reach, by their distance. Those of a ring share one calculation."""
    rings = defaultdict(list)
    for place in pixels_in(square(eye, reach)):
        if 0 < place.real < screen.real and 0 < place.imag < screen.imag:
            rings[(floor(4 * abs(place - eye) + EPSILON) + 0.5) / 4].append(place - eye)
    return rings


def _small_crosses(scene: BoardPieces, whirl: _Whirl) -> dict[complex, Style]:
    """Their pixels, counted from the eye. Each moves whole, or the whirl would bend its arms."""
    eye, pixels = scene.focus, {}
    for cell, style in scene.small_crosses.items():
        offset = scene.middle(cell) - eye
        # The one in the eye stays there, and turns and shrinks like a place near its tips.
        followed = offset or scene.extent.imag / 8
        if now := whirl.carry(followed):
            for place in scene.cross_at(eye + now if offset else eye, now / followed):
                pixels[place - eye] = style
    return pixels


def _draw_lines_and_letters(sketch: Sketch, scene: BoardPieces, whirl: _Whirl) -> None:
    eye = scene.focus
    for piece in scene.pieces:
        if piece.pixels or not (offset := whirl.carry(piece.place - eye or 0.4)):
            continue
        if not piece.dots or abs(eye + offset - piece.place) < 0.5:
            sketch.letter(eye + offset, piece.cell)
            continue
        for dot in piece.dots:
            if offset := whirl.carry(dot - eye):
                sketch.dot(eye + offset, whirl.tint(abs(offset), piece.style))


def _glow(offset: complex, out: float, twist: float, done: float) -> float:
    """What has been swallowed shines, in arms that turn too slowly to flash.

    `offset` is a share of the whirl's reach, and `out` one of the way to the rim of the glow.
    """
    arm = cos(_ARMS * (phase(offset) + twist * (13 * sqrt(abs(offset)) - 8 * done * done)))
    return 1.15 * pow(1 - out, 1.5) + 0.34 * arm * min(4 * out, 1, 2.2 * (1 - out))


def _draw_ripple(sketch: Sketch, eye: complex, reach: float, done: float) -> None:
    """The eye closes with a glint, and rings run out from it and thin to dust."""
    radius = 0.6 * reach * ease_out(done)
    count = floor(14 * radius * (1 - ease_in(done)) + EPSILON) + 1
    for n in range(count):
        way = turned(tau * n / count)
        for lag in range(3):
            behind = 0.5 * lag + 2 * done * lag * lag
            sketch.dot(eye + (radius - behind) * way, _GLOW(done + 0.15 * lag))
    glint = 0.25 * reach * (1 - 2 * done)
    for step in range(floor(glint + EPSILON) + 1):
        for way in (1, -1, 0.7j, -0.7j):
            sketch.pixel(eye + step * way, _GLOW(0.5 * step / (glint + 1)))
