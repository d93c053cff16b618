"""Picks the palette of each frame: the global one, or a local one where that has no room."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from PIL import Image

from ...frames.style import BLANK, Cell, Row
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb
from ..painting.indexed_colour import MAX_COLOURS, ColourTable, PaletteFullError
from ..painting.painter import Changed, changes

_KEPT_EXACT = 48


class IndexedFrame(NamedTuple):
    delay: int
    changed: Changed
    palette: ColourTable
    tiles: list[bytes]
    """One for each cell that changes, row after row."""


def with_palettes(
    pictures: Iterable[tuple[Sequence[Row], int]],
    raster: Rasteriser,
    global_palette: ColourTable,
    backdrop: Sequence[Rgb],
) -> Iterator[IndexedFrame]:
    """The first frame's palette has the colours of the `backdrop` as well."""
    shown: Sequence[Row] = ()
    for rows, delay in pictures:
        changed, cells = changes(shown, rows)
        try:
            palette, tiles = global_palette, list(map(global_palette.__getitem__, cells))
            for colour in backdrop:
                global_palette.index(colour)
        except PaletteFullError:
            palette = _local_palette(raster, _by_importance(cells, raster, backdrop))
            tiles = list(map(palette.__getitem__, cells))
        yield IndexedFrame(delay, changed, palette, tiles)
        shown, backdrop = rows, ()


def _local_palette(raster: Rasteriser, colours: list[Rgb]) -> ColourTable:
    """A palette of `colours`. If they are too many, the first stay exact and the rest merge."""
    if len(colours) <= MAX_COLOURS:
        return ColourTable(raster, colours)
    exact, rest = colours[:_KEPT_EXACT], colours[_KEPT_EXACT:]
    swatches = Image.frombytes("RGB", (len(rest), 1), bytes(chain.from_iterable(rest)))
    merged = swatches.quantize(MAX_COLOURS - _KEPT_EXACT, Image.Quantize.MAXCOVERAGE)
    palette = ColourTable(raster, exact + colours_of(merged))
    palette.approximate(rest, merged)
    return palette


def _by_importance(cells: list[Cell], raster: Rasteriser, backdrop: Sequence[Rgb]) -> list[Rgb]:
    """The paper, the window, the commonest cells' colours, and last the edges of letters."""
    ramps = [raster.tile(cell).colours for cell, _ in Counter(cells).most_common()]
    ends = chain.from_iterable([ramp[:1] + ramp[-1:] for ramp in ramps])
    flat = chain(raster.tile(BLANK).colours, raster.page.colours, ends)
    return list(dict.fromkeys(chain(flat, backdrop, *ramps)))
