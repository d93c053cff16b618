"""The 255 colours of a GIF, and cells as numbers of those colours."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from PIL import Image

from ...frames.style import Cell
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb

TRANSPARENT = 0
PAPER = 1  # the first colour that any palette is given
ROOM = 255

_BITS = bytes(number.bit_length() for number in range(256))
_FEWEST_BITS = 2  # GIF has no shorter code
# A frame that uses only low numbers gets shorter codes. So these are kept for the colours of
# large flat areas, and the many shades at the edges of letters come after them.
_LOW_NUMBERS = 15


class _FullError(Exception):
    """A colour is needed that the palette has no room for."""


class Palette(dict[Cell, bytes]):
    """Maps a cell to its pixels, and takes in each colour when it is first needed."""

    def __init__(self, raster: Rasteriser, *, keep_low: bool = False) -> None:
        self._raster = raster
        self._numbers: dict[Rgb, int] = {}
        self._colours: dict[int, Rgb] = {}
        kept = _LOW_NUMBERS if keep_low else 0
        self._free = list(range(kept, 0, -1)), list(range(ROOM, kept, -1))

    @classmethod
    def of(cls, raster: Rasteriser, colours: Iterable[Rgb]) -> Palette:
        palette = cls(raster)
        for colour in colours:
            palette.number(colour)
        return palette

    def stand_in(self, colours: Sequence[Rgb], merged: Image.Image) -> None:
        """Let each of `colours` be painted as its pixel in `merged` is."""
        numbers = bytes(map(self.number, colours_of(merged))).ljust(256, b"\0")
        self._numbers.update(zip(colours, merged.tobytes().translate(numbers), strict=True))

    def takes_in(self, cells: Iterable[Cell], colours: Iterable[Rgb]) -> bool:
        """Whether there was room for the colours of `cells`, and for `colours`."""
        try:
            for cell in cells:
                self[cell]
            for colour in colours:
                self.number(colour)
        except _FullError:
            return False
        return True

    def __missing__(self, cell: Cell) -> bytes:
        if len(self) >= self._raster.tiles_kept:
            self.clear()
        glyph, colours = self._raster.tile(cell)
        known, flat = self._numbers.get, len(colours) <= 2
        numbers = bytes([known(colour) or self.number(colour, flat) for colour in colours])
        pixels = self[cell] = glyph.levels.translate(bytes.maketrans(glyph.used, numbers))
        return pixels

    def number(self, colour: Rgb, flat: bool = False) -> int:
        if colour not in self._numbers:
            low, high = self._free
            if not (free := (low or high) if flat else (high or low)):
                raise _FullError
            number = self._numbers[colour] = free.pop()
            self._colours[number] = colour
        return self._numbers[colour]

    @property
    def bits(self) -> int:
        return bits_for(bytes(self._colours))

    def table(self) -> bytes:
        return bytes(chain(*map(self._colours.get, range(1 << self.bits), repeat((0, 0, 0)))))


def bits_for(numbers: bytes) -> int:
    """How many the highest of `numbers` takes. This is much quicker than `max`."""
    needed = numbers.translate(_BITS)
    return next((bits for bits in range(8, _FEWEST_BITS, -1) if bits in needed), _FEWEST_BITS)
