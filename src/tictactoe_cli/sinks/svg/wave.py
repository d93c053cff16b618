"""Curly underlines as paths."""

from itertools import groupby

from ...picture.decorations import wave
from ...picture.page import Page


def wave_path(page: Page, places: list[tuple[int, int]]) -> str:
    """One wave for each run of neighbours among `places`, which are rows and columns in order."""
    middle, amplitude, _ = wave(page)
    half = page.cell_width / 2
    parts = []
    # Along a run, the column and the count go up together.
    for _, items in groupby(enumerate(places), lambda item: (item[1][0], item[1][1] - item[0])):
        (row, column), *others = (place for _, place in items)
        parts.append(f"M{column * page.cell_width} {row * page.cell_height + middle:g}")
        # An arch reaches half as far as its control point, and each `t` mirrors the one before.
        parts.append(f"q{half / 2:g} {-2 * amplitude:g} {half:g} 0t{half:g} 0")
        parts.append(f" {half:g} 0" * 2 * len(others))
    return "".join(parts)
