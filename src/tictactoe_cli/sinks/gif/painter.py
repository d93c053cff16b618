"""Keeps track of what a GIF shows, and gives the patch and the palette for each next picture."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Size
from ...frames.style import BLANK, Cell, Row
from ...picture.raster import Rasteriser
from ...picture.theme import Rgb
from .palette import Palette, PaletteFullError, colours_of
from .patch import Change, Patch, Patcher, paper_in

_BACKDROP_COLOURS = 128

_Changed = Mapping[int, list[int]]
"""The columns that changed in each row."""


class Painter:
    def __init__(self, raster: Rasteriser, size: Size) -> None:
        self.palette = Palette(raster, keep_low=True)
        """The one that frames share. It takes in colours until it is full."""
        self._raster = raster
        self._patcher = Patcher(raster.page, raster.tiles_kept)
        self._paper_in = lru_cache(raster.tiles_kept)(paper_in)
        self._backdrop: Image.Image | None = _indexed_backdrop(raster)
        self._shown: Sequence[Row] = blank_rows(size)
        self._tiles = [[self.palette[BLANK]] * size[0]] * size[1]
        """What shows, in the shared palette. A pixel is clear if another palette painted it."""
        if raster.page.panels:  # the round corners of a window may reach into the last row
            self._tiles[-1] = [bytes(len(self.palette[BLANK]))] * size[0]

    def paint(self, rows: Sequence[Row]) -> tuple[Patch, Palette]:
        changed = dict(changed_cells(self._shown, rows))
        try:
            painted = self._in_shared_colours(rows, changed)
        except PaletteFullError:
            painted = self._in_own_colours(rows, changed)
        self._shown, self._backdrop = rows, None
        return painted

    def _in_shared_colours(self, rows: Sequence[Row], changed: _Changed) -> tuple[Patch, Palette]:
        changes = {y: _change(self._tiles[y], rows[y], changed[y], self.palette) for y in changed}
        patch = self._patch(changes, self.palette)
        for y, change in changes.items():
            self._tiles[y] = change.new
        return patch, self.palette

    def _in_own_colours(self, rows: Sequence[Row], changed: _Changed) -> tuple[Patch, Palette]:
        """Past 255 colours a frame has a palette of its own, for the cells that changed."""
        cells = Counter([rows[y][x] for y in changed for x in changed[y]])
        palette = Palette.fitted(self._raster, self._by_importance(cells))
        changes = {}
        for y, columns in changed.items():
            old = list(map(self._paper_in, self._tiles[y]))
            changes[y] = change = _change(old, rows[y], columns, palette)
            self._tiles[y] = tiles = self._tiles[y].copy()
            for x in change.columns:
                tiles[x] = self._paper_in(change.new[x])
        return self._patch(changes, palette), palette

    def _by_importance(self, cells: Counter[Cell]) -> list[Rgb]:
        """The paper, the window, the commonest cells' colours, and last the edges of letters."""
        tile, page = self._raster.tile, self._raster.page
        ramps = [tile(cell).colours for cell, _ in cells.most_common()]
        flat = chain(tile(BLANK).colours, page.colours, *(ramp[:1] + ramp[-1:] for ramp in ramps))
        edges = chain(colours_of(self._backdrop) if self._backdrop else [], *ramps)
        return list(dict.fromkeys(chain(flat, edges)))

    def _patch(self, changes: Mapping[int, Change], palette: Palette) -> Patch:
        patch = self._patcher.patch({y: change for y, change in changes.items() if change.columns})
        return _on_backdrop(patch, self._backdrop, palette) if self._backdrop else patch


def _change(old: list[bytes], row: Row, columns: list[int], palette: Palette) -> Change:
    """Cells that differ may look alike, as two spaces do. A wide one is cut into two tiles."""
    new, size = old.copy(), len(old[0])
    differing: list[int] = []
    for x in columns:
        tile = palette[row[x]]
        if len(tile) > size:
            new[x : x + 2] = tile[:size], tile[size:]
            differing += x, x + 1
        elif tile and tile != old[x]:
            new[x] = tile
            differing.append(x)
    return Change(old, new, differing)


def _indexed_backdrop(raster: Rasteriser) -> Image.Image:
    page = raster.page
    if page.panels:
        return raster.backdrop().quantize(_BACKDROP_COLOURS)
    plain = Image.new("P", (page.width, page.height))
    plain.putpalette(page.colour)
    return plain


def _on_backdrop(patch: Patch, backdrop: Image.Image, palette: Palette) -> Patch:
    numbers = bytes(map(palette.number, colours_of(backdrop)))
    pixels = backdrop.tobytes().translate(numbers.ljust(256, b"\0"))
    image = Image.frombytes("L", backdrop.size, pixels)
    painted = Image.frombytes("1", patch.image.size, patch.image.tobytes(), "raw", "1;8")
    image.paste(patch.image, (patch.left, patch.top), painted)
    return Patch(0, 0, image, max(patch.highest, *numbers))
