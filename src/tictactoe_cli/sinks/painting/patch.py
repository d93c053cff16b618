"""The pixels of one frame: the rectangle that changed, clear wherever that packs better.

A compressor pays for each change of colour, and little for a pattern that it has seen before. So a
letter is painted whole, to look the same each time, and paint runs on over pixels that did not
change for as long as they are of its colour.

The work is done on tiles: the pixels of one cell, column by column, as palette indices.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from ...picture.page import Page
from .indexed_colour import PAPER, TRANSPARENT, bits_for

_FEW_KINDS = 12
_MAX_CELLS_OF_CACHED_PATCH = 4  # typing, spinners and a blinking cursor repeat a few small ones
_ALIKE, _DIFFERENT = b"\xff" + bytes(255), b"\0" + b"\xff" * 255
_ONLY_PAPER = bytes(PAPER if number == PAPER else TRANSPARENT for number in range(256))
_ONLY_INK = bytes(TRANSPARENT if number == PAPER else number for number in range(256))


class Change(NamedTuple):
    """A row of tiles before and after, and the columns where they differ."""

    old: list[bytes]
    new: list[bytes]
    columns: list[int]


class Patch(NamedTuple):
    left: int
    top: int
    image: Image.Image
    bits: int
    """How many bits its highest index takes."""


_NOTHING = Patch(0, 0, Image.new("L", (1, 1), TRANSPARENT), bits_for(b""))


class Patcher:
    def __init__(self, page: Page, tiles_kept: int) -> None:
        self._page = page
        self._height = page.cell_height
        self._clear = bytes(page.cell_width * page.cell_height)
        self._by_pixel = lru_cache(tiles_kept)(_paint_pixels)
        self._join_cached = lru_cache(tiles_kept // _MAX_CELLS_OF_CACHED_PATCH)(self._join)

    def patch(self, changes: Mapping[int, Change]) -> Patch:
        """The patch that makes the `changes`, which are given by row."""
        if not changes:
            return _NOTHING
        left = min(change.columns[0] for change in changes.values())
        right = max(change.columns[-1] for change in changes.values()) + 1
        top, bottom = min(changes), max(changes) + 1

        rows = tuple(
            tuple(self._paint_row(changes[y], left, right)) if y in changes else ()
            for y in range(top, bottom)
        )
        is_small = (right - left) * (bottom - top) <= _MAX_CELLS_OF_CACHED_PATCH
        if not (patch := (self._join_cached if is_small else self._join)(rows)):
            return _NOTHING
        (x, y, image, bits), page = patch, self._page
        x, y = x + left * page.cell_width, y + top * page.cell_height
        return Patch(page.left + x, page.top + y, image, bits)

    def _join(self, rows: tuple[tuple[bytes, ...], ...]) -> Patch | None:
        """Rows of tiles as one picture, without its clear edges. An empty row is untouched."""
        columns, height = len(rows[0]), self._height
        lines: list[bytes] = []
        used: set[bytes] = set()
        for tiles in rows:
            used |= (kinds := set(tiles))
            lines += _scanlines(tiles, kinds, height) if tiles else [self._clear * columns]
        size = columns * self._page.cell_width, len(rows) * height
        image = Image.frombuffer("L", size, b"".join(lines), "raw", "L", 0, 1)
        if not (box := image.getbbox()):
            return None
        image = image if box == (0, 0, *size) else image.crop(box)
        return Patch(box[0], box[1], image, bits_for(b"".join(used)))

    def _paint_row(self, change: Change, left: int, right: int) -> list[bytes]:
        """The tiles of a row. Paint that reaches the right edge runs on at the left."""
        first, height, by_pixel = change.columns[0], self._height, self._by_pixel
        old, new = (row[first:right] + row[left:first] for row in (change.old, change.new))
        tiles = []
        edge = no_paint = bytes(height)
        tile = last_was = last_now = b""
        for was, now in zip(old, new, strict=True):
            if was == last_was and now == last_now:
                tiles.append(tile)  # like cells side by side are painted alike
                continue
            if was == now:
                tile, edge = by_pixel(now, now, edge) if edge != no_paint else (self._clear, edge)
            elif now.startswith(now[height:]) and was.startswith(was[height:]):
                tile, edge = by_pixel(was, now, edge)  # level stripes, such as half blocks
            else:
                is_recoloured = TRANSPARENT in was and was == paper_in(now)
                tile = now.translate(_ONLY_INK) if is_recoloured else now
                edge = tile[-height:]
            tiles.append(tile)
            last_was, last_now = was, now
        return tiles[right - first :] + tiles[: right - first]


def _paint_pixels(old: bytes, new: bytes, edge: bytes) -> tuple[bytes, bytes]:
    """The pixels that change, and those that carry on the paint to their left.

    That is a tile, and its last column, which is the `edge` to the left of the next.
    """
    height, size, pixels = len(edge), len(new), _number(new)
    column = 8 * height  # in bits: each mask is one long number, with a byte for each pixel
    as_on_the_left = _where(_ALIKE, _number(edge + new[:-height]) ^ pixels, size)
    painted = as_on_the_left & ((1 << column) - 1)
    if old != new:
        painted |= _where(_DIFFERENT, _number(old) ^ pixels, size)
    while running_on := (painted << column) & as_on_the_left & ~painted:
        painted |= running_on
    tile = (pixels & painted).to_bytes(size, "little")
    return tile, tile[-height:]


def _where(wanted: bytes, difference: int, size: int) -> int:
    """The mask of the pixels that are alike, or of those that are different."""
    return _number(difference.to_bytes(size, "little").translate(wanted))


def _number(pixels: bytes) -> int:
    return int.from_bytes(pixels, "little")


def _scanlines(tiles: tuple[bytes, ...], kinds: set[bytes], height: int) -> list[bytes]:
    """The lines of pixels. With few `kinds` of tile, those tell which lines repeat the last."""
    strip = b"".join(tiles)
    if len(kinds) > _FEW_KINDS:
        return [strip[y::height] for y in range(height)]
    sample = b"".join(kinds)
    lines, above = [], None
    for y in range(height):
        if (sampled := sample[y::height]) != above:
            above, line = sampled, strip[y::height]
        lines.append(line)
    return lines


def paper_in(tile: bytes) -> bytes:
    """`tile` with all but its paper clear. That much of it is the same in every palette."""
    return tile.translate(_ONLY_PAPER)
