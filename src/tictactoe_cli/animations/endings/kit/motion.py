"""Easing, throwing and noise. Time is in seconds, and a share runs from 0 to 1."""

from cmath import rect
from math import exp, floor, tau
from random import Random


def share(value: float, start: float, end: float) -> float:
    """How far `value` has come from `start` to `end`."""
    done = (value - start) / (end - start)
    return 0.0 if done < 0 else 1.0 if done > 1 else done


def ease_in(done: float) -> float:
    return done * done


def ease_out(done: float) -> float:
    return done * (2 - done)


def ease(done: float) -> float:
    return done * done * (3 - 2 * done)


def turned(angle: float) -> complex:
    """Multiplying by this turns a place clockwise."""
    return rect(1, angle)


def random_direction(rng: Random) -> complex:
    return turned(rng.uniform(0, tau))


def drag_distance(time: float, drag: float) -> float:
    """How far a thing gets through air, for each unit of the speed that it started with."""
    return (1 - exp(-drag * time)) / drag


class Noise:
    """Smooth hills and hollows from 0 to 1, about `grain` pixels across."""

    _SIDE = 16

    def __init__(self, rng: Random, grain: float) -> None:
        self._grain = grain
        self._heights = [[rng.random() for _ in range(self._SIDE)] for _ in range(self._SIDE)]

    def __call__(self, place: complex) -> float:
        x, y = place.real / self._grain, place.imag / self._grain
        across, down = ease(x % 1), ease(y % 1)
        x, y = floor(x) % self._SIDE, floor(y) % self._SIDE
        upper, lower = self._heights[y - 1], self._heights[y]
        above = upper[x - 1] + (upper[x] - upper[x - 1]) * across
        below = lower[x - 1] + (lower[x] - lower[x - 1]) * across
        return above + (below - above) * down
