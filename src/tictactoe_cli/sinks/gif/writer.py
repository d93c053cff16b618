"""GIF: one palette, cached tiles, and for each frame only the rectangle that changed."""

import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import BinaryIO

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Frame, Size
from ...frames.style import BLANK, Cell, Row
from ...frames.timing import SHORTEST_FRAME_MS, distinct, thinned
from ...picture.raster import TILES_KEPT, Rasteriser
from ...picture.theme import Rgb
from ..options import ExportOptions
from .palette import PAPER, TRANSPARENT, Palette, PaletteFullError, bits_for, colours_of
from .patch import Changes, Strip, patch_between

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_CONTROL = b"\x21\xf9\x04\x05"  # keep the frame beneath, and let it show through
_HAS_TABLE, _EIGHT_BITS_A_CHANNEL = 0x80, 0x70
_LONGEST_DELAY = 0xFFFF
_SHORTEST_DELAY = SHORTEST_FRAME_MS // 10
_BACKDROP_COLOURS = 128

_Changed = dict[int, list[int]]
"""The columns that changed in each row."""


def write_gif(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = thinned(distinct(frames), SHORTEST_FRAME_MS)
    first = next(frames)
    raster = Rasteriser(first.size, options.look)
    painter = _Painter(raster, first.size)

    # The palette stands first in the file, but is only known once every frame is painted.
    blocks = []
    for rows, delay in _delays(chain([first], frames)):
        blocks += [_CONTROL + struct.pack("<HBx", delay, TRANSPARENT), painter.paint(rows)]

    page, palette = raster.page, painter.palette
    flags = _HAS_TABLE | _EIGHT_BITS_A_CHANNEL | palette.bits - 1
    header = b"GIF89a" + struct.pack("<HHBBx", page.width, page.height, flags, PAPER)
    stream.writelines([header, palette.table(), _LOOP_FOR_EVER * options.loop, *blocks, b";"])
    raster.warn_of_missing_glyphs()


def _delays(frames: Iterable[Frame]) -> Iterator[tuple[Sequence[Row], int]]:
    """Hundredths of a second. Rounding the running total keeps the length from drifting."""
    elapsed_ms = elapsed = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        delay = max((elapsed_ms + 5) // 10 - elapsed, _SHORTEST_DELAY)
        elapsed += delay
        while delay > _LONGEST_DELAY:
            yield frame.rows, _LONGEST_DELAY - _SHORTEST_DELAY
            delay -= _LONGEST_DELAY - _SHORTEST_DELAY
        yield frame.rows, delay


class _Painter:
    """Turns each picture into the image block that makes it from the one before."""

    def __init__(self, raster: Rasteriser, size: Size) -> None:
        self.palette = Palette(raster.tile, keep_low=True)
        (self._paper,) = raster.tile(BLANK).colours
        self.palette.number(self._paper, flat=True)
        self._bare_paper = lru_cache(TILES_KEPT)(self._draw_bare_paper)
        self._raster = raster
        self._page = raster.page
        self._backdrop: Image.Image | None = _indexed_backdrop(raster)
        self._shown: Sequence[Row] = blank_rows(size)
        self._strips: dict[int, Strip] = {}

    def paint(self, rows: Sequence[Row]) -> bytes:
        changed = dict(changed_cells(self._shown, rows))
        try:
            block = self._block(self._in_shared_colours(rows, changed), changed, self.palette)
        except PaletteFullError:
            # Past 255 colours a frame has a palette of its own, for the cells that changed.
            cells = Counter(rows[y][x] for y in changed for x in changed[y])
            palette = Palette.fitted(self._raster.tile, self._by_importance(cells))
            block = self._block(self._in_own_colours(rows, changed, palette), changed, palette)
            for y in changed:
                self._strips.pop(y, None)
        self._shown, self._backdrop = rows, None
        return block

    def _in_shared_colours(self, rows: Sequence[Row], changed: _Changed) -> Changes:
        changes = {}
        for y, columns in changed.items():
            old = self._strips.get(y) or self._strip(map(self.palette.__getitem__, self._shown[y]))
            self._strips[y] = new = self._repainted(old.tiles, rows[y], columns, self.palette)
            changes[y] = old, new
        return changes

    def _in_own_colours(self, rows: Sequence[Row], changed: _Changed, palette: Palette) -> Changes:
        changes = {}
        for y, columns in changed.items():
            old = self._strip(map(self._bare_paper, self._shown[y]))
            changes[y] = old, self._repainted(old.tiles, rows[y], columns, palette)
        return changes

    def _repainted(self, old: list[bytes], row: Row, columns: list[int], palette: Palette) -> Strip:
        tiles = old.copy()
        for x in columns:
            tiles[x] = palette[row[x]]
        return self._strip(tiles)

    def _strip(self, tiles: Iterable[bytes]) -> Strip:
        return Strip.of(list(tiles), self._page.cell_height)

    def _by_importance(self, cells: Counter[Cell]) -> list[Rgb]:
        """The paper, the window, the commonest cells' colours, and last the edges of letters."""
        ramps = [self._raster.tile(cell).colours for cell, _ in cells.most_common()]
        flat = chain([self._paper], self._page.colours, *(ramp[:1] + ramp[-1:] for ramp in ramps))
        edges = chain(colours_of(self._backdrop) if self._backdrop else [], *ramps)
        return list(dict.fromkeys(chain(flat, edges)))

    def _draw_bare_paper(self, cell: Cell) -> bytes:
        """What is known of a cell in any palette: where the paper shows. The rest is clear."""
        glyph, colours = self._raster.tile(cell)
        numbers = bytes([PAPER if colour == self._paper else TRANSPARENT for colour in colours])
        return glyph.levels.translate(bytes.maketrans(glyph.used, numbers))

    def _block(self, changes: Changes, changed: _Changed, palette: Palette) -> bytes:
        # The last cell that changed may be a wide one.
        first = min((columns[0] for columns in changed.values()), default=0)
        end = max((columns[-1] + 2 for columns in changed.values()), default=0)
        width, height = self._page.cell_width, self._page.cell_height
        patch = patch_between(changes, height, range(first * width, end * width))
        left, top, image, highest = patch
        left, top = left + self._page.left, top + self._page.top
        if self._backdrop:
            numbers = bytes(map(palette.number, colours_of(self._backdrop)))
            pixels = self._backdrop.tobytes().translate(numbers.ljust(256, b"\0"))
            image = Image.frombytes("L", self._backdrop.size, pixels)
            painted = Image.frombytes("1", patch.image.size, patch.image.tobytes(), "raw", "1;8")
            image.paste(patch.image, (left, top), painted)
            left, top, highest = 0, 0, max(highest, *numbers)

        own = palette is not self.palette
        table = palette.table() if own else b""
        flags = _HAS_TABLE | palette.bits - 1 if own else 0
        bits = bits_for(highest)
        descriptor = struct.pack("<c4HB", b",", left, top, *image.size, flags)
        return b"".join([descriptor, table, bytes([bits]), image.tobytes("gif", "L", bits), b"\0"])


def _indexed_backdrop(raster: Rasteriser) -> Image.Image:
    page = raster.page
    if page.panels:
        return raster.backdrop().quantize(_BACKDROP_COLOURS)
    plain = Image.new("P", (page.width, page.height))
    plain.putpalette(page.colour)
    return plain
