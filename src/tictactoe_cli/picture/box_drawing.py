"""Boxes, blocks, braille and Powerline as shapes. Taken from a font, they would leave seams."""

import math
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ..frames import braille
from .block_elements import Rect, mosaic

Polyline = tuple[tuple[float, float], ...]

_LIGHT, _HEAVY, _DOUBLE = 1, 2, 3
_WEIGHTS = {"LIGHT": _LIGHT, "SINGLE": _LIGHT, "HEAVY": _HEAVY, "DOUBLE": _DOUBLE}
_DASHES = {"DOUBLE": 2, "TRIPLE": 3, "QUADRUPLE": 4}
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}
_OPPOSITE = dict(zip("udlr", "durl", strict=True))
_SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}


class Figure(NamedTuple):
    rects: tuple[Rect, ...] = ()
    curves: tuple[Polyline, ...] = ()
    """Drawn `line_width` thick."""
    area: Polyline = ()
    """Filled."""
    strength: float = 1.0
    """Below 1 for the shades, which are a flat blend of ink and paper."""
    solid: bool = False
    """Its rectangles are areas that meet those of other cells, not lines or dots."""
    dotted: bool = False
    """Its rectangles are equal dots, in two columns and four rows."""


def line_width(cell_width: int) -> int:
    return max(1, round(cell_width / 10))


@lru_cache(maxsize=2048)
def figure(char: str, width: int, height: int) -> Figure | None:
    """The shape of `char` in a cell of that many pixels, or None if it is one for the font."""
    if len(char) != 1:
        return None
    if char in _SHADES:
        return Figure(((0, 0, width, height),), strength=_SHADES[char], solid=True)
    if rects := mosaic(char, width, height):
        return Figure(rects, solid=True)
    if "\ue0b0" <= char <= "\ue0bf":
        return _separator(ord(char) - 0xE0B0, width, height)
    if "\u2500" <= char <= "\u257f":
        return _box(unicodedata.name(char).removeprefix("BOX DRAWINGS "), width, height)
    if "⎺" <= char <= "⎽":  # the VT100's scan lines, of which ─ is the middle one
        line = line_width(width)
        return Figure(
            ((0, (height - line) * (0, 1, 3, 4)[ord(char) - ord("⎺")] // 4, width, line),)
        )
    if (bits := braille.bits_of(char)) is not None:
        return _braille(bits, width, height)
    return None


def _separator(number: int, width: int, height: int) -> Figure:
    """Powerline has four shapes. Each comes solid and as a line, and then so in a mirror."""
    turns = (step * math.pi / 16 for step in range(17))
    edge, corner = (
        ([(0, 0), (1, 0.5), (0, 1)], []),
        ([(math.sin(turn), (1 - math.cos(turn)) / 2) for turn in turns], []),
        ([(0, 0), (1, 1)], [(0, 1)]),
        ([(1, 0), (0, 1)], [(0, 0)]),
    )[number // 4]
    is_line, is_mirrored = number & 1, number & 2
    # The bend of a line stays clear of the cell's side, which would cut it.
    reach = width - line_width(width) / 2 if is_line and not corner else width
    points = tuple(
        (round(width - x * reach if is_mirrored else x * reach, 1), round(y * height, 1))
        for x, y in (edge if is_line else [*edge, *corner])
    )
    if is_line:
        return Figure(curves=(points,))
    # Along the flat side, where a smoothed edge would be a seam.
    spine = (width - 1 if is_mirrored else 0, 1, 1, height - 2)
    return Figure((spine,), area=points, solid=True)


def _braille(bits: int, width: int, height: int) -> Figure:
    dot = max(1, round(width * 0.3))
    inset = max(width // 2 - dot, 0) // 2
    dots = (place for bit, place in enumerate(braille.DOTS) if bits >> bit & 1)
    rects = tuple((x * width // 2 + inset, y * height // 4 + inset, dot, dot) for x, y in dots)
    return Figure(rects, dotted=True)


def _box(name: str, width: int, height: int) -> Figure:
    """Unicode's names say exactly which arms a character has, and how heavy each is."""
    if "DIAGONAL" in name:
        falling, rising = ((0.0, 0.0), (width, height)), ((width, 0.0), (0.0, height))
        if "CROSS" in name:
            return Figure(curves=(falling, rising))
        return Figure(curves=(falling if "UPPER LEFT" in name else rising,))

    arms: dict[str, int] = {}
    weight = _LIGHT
    for part in name.split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        arms |= {arm: weight for word in words for arm in _ARMS.get(word, "")}
    if "ARC" in name:
        return Figure(curves=(_arc(arms, width, height),))
    rects = [rect for arm in arms for rect in _arm(arm, arms, width, height)]
    if "DASH" in name:
        rects = _dashes(rects[0], "l" in arms, _DASHES[name.split()[1]], width, height)
    return Figure(tuple(rects))


def _arm(arm: str, arms: dict[str, int], width: int, height: int) -> list[Rect]:
    """One arm, from the cell's edge to where it meets the others."""
    sides = [arms.get(side, 0) for side in ("ud" if arm in "lr" else "lr")]
    # Each rail has an offset from the middle, a thickness and a reach past the middle, in lines.
    if arms[arm] == _DOUBLE:
        rails = [
            (offset, 1, -2 if near == _DOUBLE else 2 if far == _DOUBLE else 0)
            for offset, near, far in ((-2, *sides), (2, *reversed(sides)))
        ]
    else:
        stops_short = sides == [_DOUBLE, _DOUBLE] and _OPPOSITE[arm] not in arms
        reach = -2 if stops_short else max(*sides, _LIGHT) - _LIGHT
        rails = [(-1, 3, reach) if arms[arm] == _HEAVY else (0, 1, reach)]

    line = line_width(width)
    length, breadth = (width, height) if arm in "lr" else (height, width)
    middle = (length - line) // 2
    rects = []
    for offset, thickness, reach in rails:
        start, end = (
            (0, middle + (reach + 1) * line) if arm in "lu" else (middle - reach * line, length)
        )
        start, end = max(start, 0), min(end, length)
        across = (breadth - line) // 2 + offset * line
        across = max(0, min(across, breadth - thickness * line))
        if start < end:
            lying = start, across, end - start, thickness * line
            rects.append(lying if arm in "lr" else transposed(lying))
    return rects


def _dashes(arm: Rect, lying: bool, count: int, width: int, height: int) -> list[Rect]:
    _, across, _, thickness = arm if lying else transposed(arm)
    length = width if lying else height
    dash = max(1, length * 2 // (count * 3))
    inset = max(length // count - dash, 0) // 2
    dashes = [(n * length // count + inset, across, dash, thickness) for n in range(count)]
    return dashes if lying else list(map(transposed, dashes))


def _arc(arms: dict[str, int], width: int, height: int) -> Polyline:
    line = line_width(width)
    x, y = (width - line) // 2 + line / 2, (height - line) // 2 + line / 2
    right, down = (1 if "r" in arms else -1), (1 if "d" in arms else -1)
    radius = min(x, width - x)
    bend = [
        (
            round(x + right * radius * (1 - math.sin(step * math.pi / 8)), 1),
            round(y + down * radius * (1 - math.cos(step * math.pi / 8)), 1),
        )
        for step in range(5)
    ]
    return ((width if right > 0 else 0, y), *bend, (x, height if down > 0 else 0))


def transposed(rect: Rect) -> Rect:
    left, top, width, height = rect
    return top, left, height, width
