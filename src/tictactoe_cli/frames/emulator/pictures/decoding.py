"""Turns the data of a picture into pixels, within limits."""

import base64
import re
import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from ..parser import MAX_PICTURE_LENGTH

MAX_SIDE = 10_000
MAX_PIXELS = 25_000_000
MAX_CELLS_A_SIDE = 1000
# Pillow reads some other formats by running a program.
_FORMATS = "PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"

Size = tuple[int, int]

BROKEN = "its data is broken"
TOO_LONG = f"it takes more than {MAX_PICTURE_LENGTH // 10**6} MB"


class PictureError(Exception):
    """Why a picture is left blank. Like an image it has a `size` in pixels, if that is known."""

    def __init__(self, cause: str, size: Size | None = None) -> None:
        super().__init__(cause)
        self.size = size if size and all(size) else None


Pixels = Image.Image | PictureError
"""A picture as RGBA, or what stands in for one that could not be read."""


def check_pixels(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        limit = f"{MAX_PIXELS // 10**6} million pixels, or {MAX_SIDE:,} on a side"
        raise PictureError(f"it has more than {limit}", (width, height))


def number(text: str | None) -> int:
    """0 if `text` is no number from 0 up. Protocols give 0 the meaning of the default."""
    return int(text) if text and text.isdecimal() and len(text) <= 10 else 0


def fields_of(text: str, separator: str) -> dict[str, str]:
    """Those of a list such as `a=1,b=2`."""
    return dict(field.partition("=")[::2] for field in text.split(separator))


class Payload:
    """Base64 that comes in pieces. Each piece may have its own padding, or none."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    def add(self, piece: str) -> None:
        self._length += len(piece)
        if self._length <= MAX_PICTURE_LENGTH:
            self._pieces.append(piece)

    def add_too_much(self) -> None:
        self._length = MAX_PICTURE_LENGTH + 1

    def decoded(self) -> bytes:
        if self._length > MAX_PICTURE_LENGTH:
            raise PictureError(TOO_LONG)
        try:
            parts = re.findall("[^=]+", "".join(self._pieces))
            return b"".join([base64.b64decode(part + "==") for part in parts])
        except ValueError:
            raise PictureError(BROKEN) from None


def image_from_file(data: bytes) -> Image.Image:
    """The pixels of a file such as a PNG, as RGBA. Of an animation, its first frame."""
    size = None
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")
            image = Image.open(BytesIO(data), formats=_FORMATS)
            check_pixels(*(size := image.size))
            return _upright_rgba(image)
    except PictureError:
        raise
    except UnidentifiedImageError:
        raise PictureError(f"its data is none of {', '.join(_FORMATS)}") from None
    except Image.DecompressionBombError:
        raise PictureError(f"it has more than {MAX_PIXELS // 10**6} million pixels") from None
    except Exception:  # Pillow raises errors of many classes for a broken file
        raise PictureError(BROKEN, size) from None


def _upright_rgba(image: Image.Image) -> Image.Image:
    # chafa sends plain TIFF. The library for the compressed kinds prints its own complaints.
    if image.format == "TIFF" and image.info["compression"] != "raw":
        raise PictureError("it is a compressed TIFF file", image.size)
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):  # `convert` would cut 16 bits of grey off at 255
        image = image.point(lambda level: level / 257)
    return image.convert("RGBA")
