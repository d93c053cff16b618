"""The 255 colours of a GIF, and cells as numbers of those colours."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from PIL import Image

from ...frames.style import Cell
from ...picture.raster import Rasteriser
from ...picture.theme import Rgb

TRANSPARENT = 0
PAPER = 1  # the first colour that any palette is given

_ROOM = 255
# A frame that uses only low numbers gets shorter codes. So these are kept for the colours of
# large flat areas, and the many shades at the edges of letters come after them.
_LOW_NUMBERS = 15
_KEPT_EXACT = 48


class PaletteFullError(Exception):
    """A colour is needed that the palette has no room for."""


class Palette(dict[Cell, bytes]):
    """Maps a cell to its pixels, and takes in each colour when it is first needed."""

    def __init__(self, raster: Rasteriser, *, keep_low: bool = False) -> None:
        self._raster = raster
        self._numbers: dict[Rgb, int] = {}
        self._colours: dict[int, Rgb] = {}
        kept = _LOW_NUMBERS if keep_low else 0
        self._free = list(range(kept, 0, -1)), list(range(_ROOM, kept, -1))

    @classmethod
    def fitted(cls, raster: Rasteriser, colours: Sequence[Rgb]) -> Palette:
        """A palette for `colours`. If too many, the first stay exact and the rest merge."""
        palette = cls(raster)
        exact = len(colours) if len(colours) <= _ROOM else _KEPT_EXACT
        for colour in colours[:exact]:
            palette.number(colour)
        if rest := colours[exact:]:
            swatches = Image.frombytes("RGB", (len(rest), 1), bytes(chain(*rest)))
            merged = swatches.quantize(_ROOM - exact, Image.Quantize.MAXCOVERAGE)
            numbers = list(map(palette.number, colours_of(merged)))
            palette._numbers |= zip(rest, map(numbers.__getitem__, merged.tobytes()), strict=True)
        return palette

    def __missing__(self, cell: Cell) -> bytes:
        if len(self) >= self._raster.tiles_kept:
            self.clear()
        glyph, colours = self._raster.tile(cell)
        numbers = bytes([self.number(colour, flat=len(colours) <= 2) for colour in colours])
        pixels = self[cell] = glyph.levels.translate(bytes.maketrans(glyph.used, numbers))
        return pixels

    def number(self, colour: Rgb, flat: bool = False) -> int:
        if colour not in self._numbers:
            low, high = self._free
            if not (free := (low or high) if flat else (high or low)):
                raise PaletteFullError
            number = self._numbers[colour] = free.pop()
            self._colours[number] = colour
        return self._numbers[colour]

    @property
    def bits(self) -> int:
        return bits_for(max(self._colours))

    def table(self) -> bytes:
        return bytes(chain(*(self._colours.get(n, (0, 0, 0)) for n in range(1 << self.bits))))


def bits_for(number: int) -> int:
    return max(number.bit_length(), 2)  # GIF has no shorter code


def colours_of(image: Image.Image) -> list[Rgb]:
    channels = image.getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
