"""Convex polygons, as the lists of their corners."""

from collections.abc import Iterator
from math import ceil

from .sketch import EPSILON

Polygon = list[complex]


def square(middle: complex, reach: float) -> Polygon:
    return [middle + reach * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]


def edges(polygon: Polygon) -> list[tuple[complex, complex]]:
    return list(zip(polygon, polygon[1:] + polygon[:1], strict=True))


def centre(polygon: Polygon) -> complex:
    return sum(polygon) / len(polygon)


def span(polygon: Polygon, way: complex) -> float:
    """Its length in the direction `way`."""
    along = [(corner / way).real for corner in polygon]
    return (max(along) - min(along)) * abs(way)


def left_of(place: complex, through: complex, way: complex) -> float:
    """Positive on one side of a line, and negative on the other. Nothing is quite on it."""
    return ((place - through) / way).imag + EPSILON


def cut(polygon: Polygon, through: complex, way: complex) -> tuple[Polygon, Polygon, Polygon]:
    """The part to the left of a line, the part to its right, and the two ends of the cut."""
    left: Polygon = []
    right: Polygon = []
    ends: Polygon = []
    for start, end in edges(polygon):
        here, there = left_of(start, through, way), left_of(end, through, way)
        (left if here > 0 else right).append(start)
        if (here > 0) != (there > 0):
            crossing = start + (end - start) * here / (here - there)
            for corners in (left, right, ends):
                corners.append(crossing)
    return left, right, ends


def pixels_in(polygon: Polygon) -> Iterator[complex]:
    """The middle of each pixel that it covers."""
    crossings: dict[int, list[float]] = {}
    for start, end in edges(polygon):
        top, bottom = (start, end) if start.imag < end.imag else (end, start)
        for y in range(_next_middle(top.imag), _next_middle(bottom.imag)):
            down = (y + 0.5 - top.imag) / (bottom.imag - top.imag)
            crossings.setdefault(y, []).append(top.real + (bottom.real - top.real) * down)
    for y, row in crossings.items():
        for x in range(_next_middle(min(row)), _next_middle(max(row))):
            yield complex(x + 0.5, y + 0.5)


def _next_middle(edge: float) -> int:
    return ceil(edge - 0.5 - EPSILON)
