"""Palettes of up to 255 colours, which map a cell to its tile: its pixels as palette indices."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, repeat

from PIL import Image

from ...frames.style import Cell
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb

TRANSPARENT = 0
PAPER = 1  # the first colour that any palette is given
MAX_COLOURS = 255

_BITS = bytes(index.bit_length() for index in range(256))
_MIN_BITS = 2  # GIF has no shorter code
# A frame that uses only low indices gets shorter codes. So these are kept for the colours of
# large flat areas, and the many shades at the edges of letters come after them.
_LOW_INDICES = 15


class PaletteFullError(Exception):
    """A colour is needed that the palette has no room for."""


class ColourTable(dict[Cell, bytes]):
    """A GIF's palette, in which an emoji has few colours.

    It has just the `colours`, or without any it takes in each colour when that is first needed.
    """

    def __init__(self, raster: Rasteriser, colours: Iterable[Rgb] | None = None) -> None:
        self._raster = raster
        self._colours = dict(enumerate(dict.fromkeys(colours or ()), 1))
        self._indices = {colour: index for index, colour in self._colours.items()}
        low, high = range(_LOW_INDICES, 0, -1), range(MAX_COLOURS, _LOW_INDICES, -1)
        self._free = ([], []) if colours else (list(low), list(high))

    def approximate(self, colours: Sequence[Rgb], merged: Image.Image) -> None:
        """Let each of `colours` be painted as its pixel in `merged` is."""
        indices = bytes(map(self._indices.__getitem__, colours_of(merged))).ljust(256, b"\0")
        self._indices.update(zip(colours, merged.tobytes().translate(indices), strict=True))

    def __missing__(self, cell: Cell) -> bytes:
        if len(self) >= self._raster.tiles_kept:
            self.clear()
        glyph, colours = self._raster.tile(cell)
        known, flat = self._indices.get, len(colours) <= 2
        indices = bytes([known(colour) or self.index(colour, flat) for colour in colours])
        tile = self[cell] = glyph.levels.translate(bytes.maketrans(glyph.used, indices))
        return tile

    def index(self, colour: Rgb, flat: bool = False) -> int:
        if colour not in self._indices:
            low, high = self._free
            if not (free := (low or high) if flat else (high or low)):
                raise PaletteFullError
            index = self._indices[colour] = free.pop()
            self._colours[index] = colour
        return self._indices[colour]

    @property
    def bits(self) -> int:
        return max(max(self._colours).bit_length(), _MIN_BITS)

    def table(self) -> bytes:
        return bytes(chain(*map(self._colours.get, range(1 << self.bits), repeat((0, 0, 0)))))


class ExactPalette(dict[Cell, bytes]):
    """A palette in RGBA that takes in each colour as it is drawn, or raises `PaletteFullError`."""

    def __init__(self, raster: Rasteriser) -> None:
        self._raster = raster
        self.table = b""
        self._index = cache(self._add)
        self._index(0)  # TRANSPARENT

    def __missing__(self, cell: Cell) -> bytes:
        if len(self) >= self._raster.tiles_kept:
            self.clear()
        tile = b""
        if cell.char:
            tile = self.indices(self._raster.picture(cell).transpose(Image.Transpose.TRANSPOSE))
        self[cell] = tile
        return tile

    def indices(self, image: Image.Image) -> bytes:
        """The index of each pixel. Most lines of a backdrop are alike, and are looked up once."""
        pixels, length = image.convert("RGBA").tobytes(), 4 * image.width
        lines = [pixels[start : start + length] for start in range(0, len(pixels), length)]
        indexed = {
            line: bytes(map(self._index, memoryview(line).cast("I")))
            for line in dict.fromkeys(lines)
        }
        return b"".join(map(indexed.__getitem__, lines))

    def _add(self, colour: int) -> int:
        if (index := len(self.table) // 4) > MAX_COLOURS:
            raise PaletteFullError
        self.table += colour.to_bytes(4, sys.byteorder)
        return index


def bits_for(indices: bytes) -> int:
    """How many bits the highest of `indices` takes. This is much quicker than `max`."""
    needed = indices.translate(_BITS)
    return next((bits for bits in range(8, _MIN_BITS, -1) if bits in needed), _MIN_BITS)
