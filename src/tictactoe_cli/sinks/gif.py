"""GIF. Each frame is the rectangle that changed, joined from cached tiles, with the rest clear."""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import BinaryIO, NamedTuple

from PIL import Image

from ..frames.changes import changed_cells
from ..frames.frame import Frame
from ..frames.style import Cell, Row
from ..frames.timing import SHORTEST_FRAME_MS, distinct, thinned
from .options import ExportOptions
from .palette import TRANSPARENT, Palette, PaletteFullError, colours_of
from .raster import Rasteriser

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_LONGEST_DELAY = 0xFFFF
_SHORTEST_DELAY = SHORTEST_FRAME_MS // 10
_BACKDROP_COLOURS = 128
# Of the cells of a row: C has changed, f is unchanged and flat, and anything else is unchanged.
_WORTH_PAINTING = re.compile(rb"f*C[fC]*")


class _Patch(NamedTuple):
    """The cells to paint in a rectangle, as (start, cells) for each row that has any."""

    left: int
    right: int
    runs: dict[int, list[tuple[int, Row]]]


def write_gif(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = thinned(distinct(frames), SHORTEST_FRAME_MS)
    first = next(frames)
    painter = _Painter(Rasteriser(first.size, options))

    # The palette stands first in the file, and is only known once every frame is painted.
    blocks = []
    elapsed_ms = elapsed = 0
    for frame in chain([first], frames):
        elapsed_ms += frame.duration_ms
        # Rounding the running total keeps the length from drifting.
        delay = max((elapsed_ms + 5) // 10 - elapsed, _SHORTEST_DELAY)
        elapsed += delay
        for part in _split_delay(delay):
            blocks.append(struct.pack("<3sBHBx", b"\x21\xf9\x04", 0b101, part, TRANSPARENT))
            blocks.append(painter.paint(frame.rows))

    page, palette = painter.raster.page, painter.palette
    stream.write(
        struct.pack("<6sHHBBx", b"GIF89a", page.width, page.height, 0xEF + palette.bits, 1)
    )
    stream.writelines([palette.table(), _LOOP_FOR_EVER if options.loop else b"", *blocks, b";"])
    painter.raster.warn_of_missing_glyphs()


def _split_delay(delay: int) -> Iterator[int]:
    while delay > _LONGEST_DELAY:
        yield _LONGEST_DELAY - _SHORTEST_DELAY
        delay -= _LONGEST_DELAY - _SHORTEST_DELAY
    yield delay


class _Painter:
    """Turns each picture into the image block that makes it from the one before."""

    def __init__(self, raster: Rasteriser) -> None:
        self.raster = raster
        self.palette = Palette(raster.tile)
        self.palette.number(raster.page.colour)
        self._shown: Sequence[Row] | None = None
        self._kind = cache(self._kind_of)

    def paint(self, rows: Sequence[Row]) -> bytes:
        backdrop = None
        if self._shown is None:
            backdrop = self._backdrop()
            patch = _Patch(0, len(rows[0]), {y: [(0, row)] for y, row in enumerate(rows)})
        else:
            patch = self._changes(self._shown, rows)
        self._shown = rows
        if not patch.runs:
            return _image_block(Image.new("L", (1, 1), TRANSPARENT), (0, 0), 2, b"")
        try:
            return self._block(patch, backdrop, self.palette)
        except PaletteFullError:
            cells = dict.fromkeys(chain(*(run for row in patch.runs.values() for _, run in row)))
            colours = chain(*(self.raster.tile(cell).colours for cell in cells))
            needed = dict.fromkeys(chain(colours_of(backdrop) if backdrop else (), colours))
            return self._block(patch, backdrop, Palette.fitted(self.raster.tile, needed))

    def _backdrop(self) -> Image.Image:
        page = self.raster.page
        if page.panels:
            return self.raster.backdrop().quantize(_BACKDROP_COLOURS)
        plain = Image.new("P", (page.width, page.height))
        plain.putpalette(page.colour)
        return plain

    def _changes(self, before: Sequence[Row], after: Sequence[Row]) -> _Patch:
        """Flat cells beside changed ones are painted too: one long run packs better than three."""
        changed = dict(changed_cells(before, after))
        left = min((columns[0] for columns in changed.values()), default=0)
        right = max((_end_of(after[y], columns[-1]) for y, columns in changed.items()), default=0)
        runs = {}
        for y, columns in changed.items():
            row = after[y][left:right]
            kinds = bytearray(map(self._kind, row))
            for x in columns:
                kinds[x - left] = ord("C")
            spans = (match.span() for match in _WORTH_PAINTING.finditer(kinds))
            runs[y] = [(left + start, row[start:end]) for start, end in spans]
        return _Patch(left, right, runs)

    def _kind_of(self, cell: Cell) -> int:
        return ord("f" if cell.char == " " and not cell.style.underline else "-")

    def _block(self, patch: _Patch, backdrop: Image.Image | None, palette: Palette) -> bytes:
        page = self.raster.page
        image = self._pixels(patch, palette)
        corner = (
            page.left + patch.left * page.cell_width,
            page.top + min(patch.runs) * page.cell_height,
        )
        if backdrop:
            numbers = bytes(map(palette.number, colours_of(backdrop))).ljust(256, b"\0")
            whole = Image.frombytes("L", backdrop.size, backdrop.tobytes().translate(numbers))
            whole.paste(image, corner)
            image, corner = whole, (0, 0)
        table = b"" if palette is self.palette else palette.table()
        return _image_block(image, corner, palette.bits, table)

    def _pixels(self, patch: _Patch, palette: Palette) -> Image.Image:
        width, height = self.raster.page.cell_width, self.raster.page.cell_height
        top = min(patch.runs)
        size = (patch.right - patch.left) * width, (max(patch.runs) + 1 - top) * height
        image = Image.new("L", size, TRANSPARENT)
        for y, runs in patch.runs.items():
            left = runs[0][0]
            strip = bytearray()
            for start, run in runs:
                strip += bytes((start - left) * width * height - len(strip))
                strip += b"".join(map(palette.__getitem__, run))
            columns = Image.frombuffer("L", (height, len(strip) // height), strip, "raw", "L", 0, 1)
            corner = (left - patch.left) * width, (y - top) * height
            image.paste(columns.transpose(Image.Transpose.TRANSPOSE), corner)
        return image


def _end_of(row: Row, x: int) -> int:
    return x + 2 if x + 1 < len(row) and not row[x + 1].char else x + 1


def _image_block(image: Image.Image, corner: tuple[int, int], bits: int, table: bytes) -> bytes:
    descriptor = struct.pack("<c4HB", b",", *corner, *image.size, 0x7F + bits if table else 0)
    return descriptor + table + bytes([bits]) + image.tobytes("gif", "L", bits) + b"\0"
