"""The images that a program has sent by kitty's graphics protocol."""

import zlib
from dataclasses import dataclass, field

from PIL import Image

from .decoding import (
    BROKEN,
    MAX_PIXELS,
    Payload,
    PictureError,
    Pixels,
    Size,
    check_pixels,
    image_from_file,
    number,
)
from .half_blocks import Halves

# The largest screen has 500 by 400 halves of cells, so more than this is never seen.
_KEPT_SIDE = 512
_RAW_MODES = {"24": "RGB", "32": "RGBA"}


@dataclass
class KittyImage:
    pixels: Pixels
    """They may be fewer than `size` says."""
    size: Size | None = None
    behind_placeholders: list[list[Halves]] = field(default_factory=list)

    def part(self, keys: dict[str, str]) -> "KittyImage":
        """The rectangle that a placement's keys choose."""
        x, y, width, height = (number(keys.get(key)) for key in "xywh")
        if not (self.size and (x or y or width or height)):
            return self
        right = min(x + (width or self.size[0]), self.size[0])
        bottom = min(y + (height or self.size[1]), self.size[1])
        if x >= right or y >= bottom:
            return KittyImage(Image.new("RGBA", (1, 1)), (1, 1))
        pixels = self.pixels
        if not isinstance(pixels, PictureError):
            (across, down), (kept_across, kept_down) = self.size, pixels.size
            start = x * kept_across // across, y * kept_down // down
            end = -(-right * kept_across // across), -(-bottom * kept_down // down)
            pixels = pixels.crop((*start, *end))
        return KittyImage(pixels, (right - x, bottom - y))


def read_image(keys: dict[str, str], payload: Payload) -> KittyImage:
    size = number(keys.get("s")), number(keys.get("v"))
    try:
        pixels = _pixels(keys, payload, size)
    except PictureError as error:
        return KittyImage(error, error.size or (size if all(size) else None))
    kept = min(pixels.width, _KEPT_SIDE), min(pixels.height, _KEPT_SIDE)
    return KittyImage(pixels.resize(kept, Image.Resampling.BOX), pixels.size)


def _pixels(keys: dict[str, str], payload: Payload, size: Size) -> Image.Image:
    if keys.get("t", "d") != "d":
        raise PictureError("the program named a file in place of sending the data")
    check_pixels(*size)
    data, kind = payload.decoded(), keys.get("f", "32")
    try:
        if keys.get("o") == "z":
            data = zlib.decompressobj().decompress(data, 4 * MAX_PIXELS)
        if kind == "100":
            return image_from_file(data)
        if kind in _RAW_MODES and all(size):
            return Image.frombytes(_RAW_MODES[kind], size, data).convert("RGBA")
    except (zlib.error, ValueError):
        pass
    raise PictureError(BROKEN)
