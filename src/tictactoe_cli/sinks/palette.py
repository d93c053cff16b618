"""The 255 colours of a GIF, and cells as numbers of those colours."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import chain

from PIL import Image

from ..frames.style import Cell
from ..frames.theme import Rgb
from .raster import Tile

TRANSPARENT = 0
_ROOM = 255


class PaletteFullError(Exception):
    """A colour is needed that the palette has no room for."""


class Palette(dict[Cell, bytes]):
    """Maps a cell to its pixels, and takes in each colour when it is first needed."""

    def __init__(self, tile: Callable[[Cell], Tile]) -> None:
        self._tile = tile
        self._numbers: dict[Rgb, int] = {}
        self._colours: list[Rgb] = []

    @classmethod
    def fitted(cls, tile: Callable[[Cell], Tile], colours: Collection[Rgb]) -> Palette:
        """A palette for `colours`: exact if there is room, else with near ones merged."""
        palette = cls(tile)
        if len(colours) > _ROOM:
            swatches = Image.frombytes("RGB", (len(colours), 1), bytes(chain(*colours)))
            merged = swatches.quantize(_ROOM, Image.Quantize.MEDIANCUT)
            palette._colours = colours_of(merged)
            palette._numbers = {c: n + 1 for c, n in zip(colours, merged.tobytes(), strict=True)}
        return palette

    def __missing__(self, cell: Cell) -> bytes:
        glyph, colours = self._tile(cell)
        numbers = bytes(map(self.number, colours))
        pixels = self[cell] = glyph.levels.translate(bytes.maketrans(glyph.used, numbers))
        return pixels

    def number(self, colour: Rgb) -> int:
        if colour not in self._numbers:
            if len(self._colours) == _ROOM:
                raise PaletteFullError
            self._colours.append(colour)
            self._numbers[colour] = len(self._colours)
        return self._numbers[colour]

    @property
    def bits(self) -> int:
        """What a pixel needs. GIF has no smaller code than 2 bits."""
        return max(len(self._colours).bit_length(), 2)

    def table(self) -> bytes:
        return bytes(chain((0, 0, 0), *self._colours)).ljust(3 << self.bits, b"\0")


def colours_of(image: Image.Image) -> list[Rgb]:
    channels = image.getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
