"""Keeps track of what an animation shows, and paints each frame's changes over it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Size
from ...frames.style import Cell, Row
from ...picture.raster import Rasteriser
from .indexed_colour import bits_for
from .patch import Change, Patch, Patcher, paper_in

Changed = dict[int, list[int]]
"""The columns that change in each row."""


def changes(before: Sequence[Row], after: Sequence[Row]) -> tuple[Changed, list[Cell]]:
    """Where `after` differs, and its cells there. No rows `before` mean a blank screen."""
    changed = dict(changed_cells(before or blank_rows((len(after[0]), len(after))), after))
    return changed, [after[y][x] for y in changed for x in changed[y]]


class Painter:
    """Turns changed tiles into patches. `blank` is the tile of an empty cell."""

    def __init__(self, raster: Rasteriser, size: Size, blank: bytes) -> None:
        self._patcher = Patcher(raster.page, raster.tiles_kept)
        self._paper_in = lru_cache(raster.tiles_kept)(paper_in)
        columns, rows = size
        self._tiles = [[blank] * columns] * rows
        """What shows, in the global palette. A pixel whose colour is not known is clear."""
        self._only_paper: set[int] = set()
        """The rows that were last painted in a local palette."""
        if raster.page.panels:  # the round corners of a window may reach into these rows
            self._tiles[0] = self._tiles[-1] = [bytes(len(blank))] * columns

    def paint(self, changed: Changed, tiles: list[bytes], is_local: bool = False) -> Patch:
        """`tiles` has one for each changed cell, in the global palette or in one for this frame."""
        coming = iter(tiles)
        rows = {}
        for y, columns in changed.items():
            if is_local:
                change = _change(self._paper_of(y), columns, coming)
                self._tiles[y] = known = change.old.copy()
                for x in change.columns:
                    known[x] = self._paper_in(change.new[x])
                self._only_paper.add(y)
            else:
                change = _change(self._tiles[y], columns, coming)
                self._tiles[y] = change.new
                self._only_paper.discard(y)
            if change.columns:
                rows[y] = change
        return self._patcher.patch(rows)

    def _paper_of(self, y: int) -> list[bytes]:
        tiles = self._tiles[y]
        return tiles if y in self._only_paper else list(map(self._paper_in, tiles))


def _change(old: list[bytes], columns: list[int], coming: Iterator[bytes]) -> Change:
    """The row with its next tiles from `coming`, of which a wide one is cut in two.

    Cells that differ may look alike, as two spaces do, and then they are no change.
    """
    new, size = old.copy(), len(old[0])
    differing: list[int] = []
    for x, tile in zip(columns, coming, strict=False):
        if len(tile) > size:
            for column, start in zip(range(x, len(new)), range(0, len(tile), size), strict=False):
                new[column] = tile[start : start + size]
                differing.append(column)
        elif tile and tile != old[x]:
            new[x] = tile
            differing.append(x)
    return Change(old, new, sorted(differing))


def on_backdrop(patch: Patch, size: tuple[int, int], backdrop: bytes) -> Patch:
    """The whole first picture: `patch` over the palette indices of the `backdrop`."""
    image = Image.frombytes("L", size, backdrop)
    painted = Image.frombytes("1", patch.image.size, patch.image.tobytes(), "raw", "1;8")
    image.paste(patch.image, (patch.left, patch.top), painted)
    return Patch(0, 0, image, max(patch.bits, bits_for(backdrop)))
