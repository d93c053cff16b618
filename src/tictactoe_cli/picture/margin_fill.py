"""What fills the margin: a colour, or an image."""

from __future__ import annotations

import io
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import ExportError, OptionError
from .theme import Rgb, parse_colour

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_FILE_BYTES = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


@dataclass(frozen=True)
class ImageFill:
    data: bytes = field(repr=False)
    path: Path = field(compare=False)

    def covering(self, size: tuple[int, int], behind: Rgb) -> Image:
        """The image at `size`, cropped and not stretched."""
        from PIL import Image, ImageOps

        try:
            image = ImageOps.exif_transpose(Image.open(io.BytesIO(self.data), formats=_FORMATS))
            fitted = ImageOps.fit(image.convert("RGBA"), size)
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            raise ExportError(
                f"cannot read the image {self.path}: it is damaged, too large, or not one of "
                f"{', '.join(_FORMATS)}",
                option="margin_fill",
            ) from None
        return Image.alpha_composite(Image.new("RGBA", size, behind), fitted).convert("RGB")


def find_fill(fill: str | os.PathLike[str] | Rgb | ImageFill) -> Rgb | ImageFill:
    """A colour such as "#6b50ff" or "white", or the image in a file."""
    if isinstance(fill, tuple | ImageFill):
        return fill
    with suppress(ValueError):
        return parse_colour(str(fill))
    path = Path(fill)
    if not path.suffix:
        raise OptionError(
            f"a margin fill must be an image file or a colour such as '#6b50ff', not {fill!r}",
            option="margin_fill",
        )
    try:
        with path.open("rb") as file:
            image = ImageFill(file.read(_MAX_FILE_BYTES), path)
    except OSError as error:
        raise ExportError(f"cannot read the image {path}: {error.strerror}") from None
    image.covering((1, 1), (0, 0, 0))  # so that a bad one is refused before any work is done
    return image
