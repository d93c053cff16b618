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

    def __init__(self, raster: Rasteriser, colours: Iterable[Rgb] | None = None) -> None:
        """It has just the `colours`, or without any it fills as it is used."""
        self._raster = raster
        self._colours = dict(enumerate(dict.fromkeys(colours or ()), 1))
        self._numbers = {colour: number for number, colour in self._colours.items()}
        low, high = range(_LOW_NUMBERS, 0, -1), range(ROOM, _LOW_NUMBERS, -1)
        self._free = ([], []) if colours else (list(low), list(high))

    def stand_in(self, colours: Sequence[Rgb], merged: Image.Image) -> None:
        """Let each of `colours` be painted as its pixel in `merged` is."""
        numbers = bytes(map(self._numbers.__getitem__, colours_of(merged))).ljust(256, b"\0")
        self._numbers.update(zip(colours, merged.tobytes().translate(numbers), strict=True))

    def tiles(self, cells: Iterable[Cell], colours: Iterable[Rgb] = ()) -> list[bytes] | None:
        """None if there is no room for the colours of `cells`, and for `colours`."""
        try:
            tiles = list(map(self.__getitem__, cells))
            for colour in colours:
                self.number(colour)
        except _FullError:
            return None
        return tiles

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
        return max(max(self._colours).bit_length(), _FEWEST_BITS)

    def table(self) -> bytes:
        return bytes(chain(*map(self._colours.get, range(1 << self.bits), repeat((0, 0, 0)))))


def bits_for(numbers: bytes) -> int:
    """How many the highest of `numbers` takes. This is much quicker than `max`."""
    needed = numbers.translate(_BITS)
    return next((bits for bits in range(8, _FEWEST_BITS, -1) if bits in needed), _FEWEST_BITS)
