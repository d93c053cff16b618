"""Sixel, as chapter 14 of the VT330/VT340 Programmer Reference Manual describes it.

A picture is a stack of bands, each six pixels high. One character sets any of the six pixels of a
column to the current colour. As in today's terminals, pixels are square, and defining a colour
does not change what was drawn before.
"""

import re
from colorsys import hls_to_rgb

import numpy as np
from PIL import Image

from ..parser import MAX_PICTURE_LENGTH
from ..screen import Screen
from .decoding import BROKEN, MAX_SIDE, TOO_LONG, PictureError, Pixels, check_pixels, number
from .half_blocks import Room, cell_of, draw

_TOKEN = re.compile(rb'((?:[?-~]++|![0-9]*+[?-~])++)|([#"])([0-9;]*+)|([$-])')
_REPEAT = re.compile(rb"!([0-9]*)(.)")
_BLANKS = bytes(range(33))
_BITS = 1 << np.arange(6, dtype=np.uint8)[:, None]
# The first colours of a VT340, in percent of red, green and blue.
_DEFAULT_COLOURS = [
    *((0, 0, 0), (20, 20, 80), (80, 13, 13), (20, 80, 20), (80, 20, 80), (20, 80, 80)),
    *((80, 80, 20), (53, 53, 53), (26, 26, 26), (33, 33, 60), (60, 26, 26), (33, 60, 33)),
    *((60, 33, 60), (33, 60, 60), (60, 60, 33), (80, 80, 80)),
]
_PIXEL = np.dtype("<u4")  # so that its bytes are red, green, blue and alpha


def draw_sixel(screen: Screen, control: str) -> None:
    parameters, _, data = control[2:].partition("q")
    try:
        if len(control) > MAX_PICTURE_LENGTH:
            raise PictureError(TOO_LONG)
        image: Pixels | None = decode_sixel(data)
    except PictureError as error:
        image = error
    if image:
        is_transparent = parameters.split(";")[1:2] == ["1"]
        blank = screen.pen.erased
        cover = cell_of if is_transparent else lambda halves, _: cell_of(halves, blank)
        draw(screen, image, Room.for_pixels(*image.size or (0, 0)), cover)


def decode_sixel(data: str) -> Image.Image | None:
    """The pixels as RGBA, where those never set are transparent. None if there are none."""
    decoder = _Decoder()
    text = data.encode(errors="replace").translate(None, _BLANKS)
    end = 0
    for token in _TOKEN.finditer(text):
        if token.start() != end:
            break
        end = token.end()
        sixels, command, parameters, move = token.groups()
        if sixels:
            decoder.paint(sixels)
        elif move:
            decoder.x = 0
            decoder.band += move == b"-"
        else:
            numbers = [number(digits) for digits in parameters.decode().split(";", 5)]
            decoder.choose_colour(*numbers) if command == b"#" else decoder.set_size(*numbers)
    if end != len(text):
        raise PictureError(BROKEN, (decoder.width, decoder.height))
    return decoder.image()


class _Decoder:
    def __init__(self) -> None:
        self.x = self.band = self.width = self.height = 0
        self._bands: dict[int, np.ndarray] = {}
        self._colours = {n: _pixel(*colour) for n, colour in enumerate(_DEFAULT_COLOURS)}
        self._colour = self._colours[15]

    def set_size(self, *numbers: int) -> None:
        _, _, width, height, *_ = *numbers, 0, 0, 0
        self._grow(width, height)

    def choose_colour(self, register: int, *definition: int) -> None:
        match definition:
            case (1, hue, lightness, saturation, *_):  # DEC's circle of hues starts at blue
                levels = hls_to_rgb((hue + 240) / 360 % 1, lightness / 100, saturation / 100)
                self._colours[register] = _pixel(*(100 * level for level in levels))
            case (2, red, green, blue, *_):
                self._colours[register] = _pixel(red, green, blue)
        self._colour = self._colours.get(register, _BLACK)

    def paint(self, sixels: bytes) -> None:
        if b"!" in sixels:
            sixels = self._expanded(sixels)
        start, self.x = self.x, self.x + len(sixels)
        bits = np.frombuffer(sixels, np.uint8) - ord("?")
        highest = int(bits.max()).bit_length()
        self._grow(self.x, highest and 6 * self.band + highest)
        if highest:
            band = self._bands.get(self.band)
            if band is None or band.shape[1] < self.x:
                band = self._widened(band)
            band[:, start : self.x][bits & _BITS != 0] = self._colour

    def _expanded(self, sixels: bytes) -> bytes:
        parts = _REPEAT.split(sixels)
        counts = [int(digits[:10] or 1) or 1 for digits in parts[1::3]]
        self._grow(self.x + sum(counts), 0)  # before the memory is taken
        parts[1::3] = [b""] * len(counts)
        parts[2::3] = map(bytes.__mul__, parts[2::3], counts)
        return b"".join(parts)

    def _grow(self, width: int, height: int) -> None:
        if width > self.width or height > self.height:
            self.width, self.height = max(self.width, width), max(self.height, height)
            check_pixels(self.width, self.height)

    def _widened(self, band: np.ndarray | None) -> np.ndarray:
        width = self.width if band is None else min(2 * self.width, MAX_SIDE)
        wider = self._bands[self.band] = np.zeros((6, width), _PIXEL)
        if band is not None:
            wider[:, : band.shape[1]] = band
        return wider

    def image(self) -> Image.Image | None:
        if not (self.width and self.height):
            return None
        pixels = np.zeros((self.height + 5, self.width), _PIXEL)
        for at, band in self._bands.items():
            pixels[6 * at : 6 * at + 6, : band.shape[1]] = band[:, : self.width]
        return Image.frombytes("RGBA", (self.width, self.height), pixels.tobytes())


def _pixel(*percents: float) -> int:
    levels = [max(0, min(int(percent * 255 / 100 + 0.5), 255)) for percent in percents]
    return int.from_bytes(bytes([*levels, 255]), "little")


_BLACK = _pixel(0, 0, 0)
