"""Keeps track of what a GIF shows, and paints each step over it."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from ...frames.frame import Size
from ...frames.style import BLANK
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb
from ..gif.palette_choice import Step
from .palette import Palette, bits_for
from .patch import Change, Patch, Patcher, paper_in

_BACKDROP_COLOURS = 128


class Painter:
    def __init__(self, raster: Rasteriser, size: Size) -> None:
        self.shared = Palette(raster)
        self._backdrop, self.backdrop_colours = _indexed_backdrop(raster)
        self._is_first = True
        self._patcher = Patcher(raster.page, raster.tiles_kept)
        self._paper_in = lru_cache(raster.tiles_kept)(paper_in)
        columns, rows = size
        blank = self.shared[BLANK]
        self._tiles = [[blank] * columns] * rows
        """What shows, in the shared palette. A pixel is clear where that cannot say it."""
        self._only_paper: set[int] = set()
        """The rows that were last painted in a palette of their own."""
        if raster.page.panels:  # the round corners of a window may reach into the last row
            self._tiles[-1] = [bytes(len(blank))] * columns

    def paint(self, step: Step) -> Patch:
        palette, coming = step.palette, iter(step.tiles)
        changes = {}
        for y, columns in step.changed.items():
            if palette is self.shared:
                change = _change(self._tiles[y], columns, coming)
                self._tiles[y] = change.new
                self._only_paper.discard(y)
            else:
                change = _change(self._paper_of(y), columns, coming)
                self._tiles[y] = tiles = change.old.copy()
                for x in change.columns:
                    tiles[x] = self._paper_in(change.new[x])
                self._only_paper.add(y)
            if change.columns:
                changes[y] = change
        patch = self._patcher.patch(changes)
        if self._is_first:
            self._is_first = False
            numbers = bytes(map(palette.number, self.backdrop_colours))
            return _on_backdrop(patch, self._backdrop, numbers)
        return patch

    def _paper_of(self, y: int) -> list[bytes]:
        tiles = self._tiles[y]
        return tiles if y in self._only_paper else list(map(self._paper_in, tiles))


def _change(old: list[bytes], columns: list[int], coming: Iterator[bytes]) -> Change:
    """Cells that differ may look alike, as two spaces do. A wide one is cut into two tiles."""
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


def _indexed_backdrop(raster: Rasteriser) -> tuple[Image.Image, list[Rgb]]:
    page = raster.page
    if not page.panels:
        return Image.new("L", (page.width, page.height)), [page.colour]
    image = raster.backdrop().quantize(_BACKDROP_COLOURS)
    return image, colours_of(image)


def _on_backdrop(patch: Patch, backdrop: Image.Image, numbers: bytes) -> Patch:
    pixels = backdrop.tobytes().translate(numbers.ljust(256, b"\0"))
    image = Image.frombytes("L", backdrop.size, pixels)
    painted = Image.frombytes("1", patch.image.size, patch.image.tobytes(), "raw", "1;8")
    image.paste(patch.image, (patch.left, patch.top), painted)
    return Patch(0, 0, image, max(patch.bits, bits_for(numbers)))
