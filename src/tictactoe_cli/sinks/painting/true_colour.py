"""The whole picture in true colour, redrawn only where a frame changes it."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PIL import Image

from ...frames.background import BackgroundFinder
from ...frames.changes import blank_rows, changed_cells, changed_spans
from ...frames.frame import Size
from ...frames.style import Cell, Row
from ...picture.raster import Rasteriser

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class TrueColourPicture:
    def __init__(self, raster: Rasteriser, size: Size) -> None:
        self.image = raster.backdrop()
        self._raster = raster
        self._size = size
        self._background_of = BackgroundFinder()
        self._background: str | None = None
        self._rows: Sequence[Row] = blank_rows(size)
        self._tile = lru_cache(raster.tiles_kept)(partial(_tile, raster, self.image.mode))

    def draw(self, rows: Sequence[Row]) -> list[Box]:
        """Make `image` show `rows`, and return the box of each run of cells that was drawn."""
        page, mode, boxes = self._raster.page, self.image.mode, []
        if (background := self._background_of(rows)) != self._background:
            self._background, self._rows = background, blank_rows(self._size)
            self.image.paste(self._raster.backdrop(background))
        for y, columns in changed_cells(self._rows, rows):
            for start, end in changed_spans(rows[y], columns):
                pixels = b"".join(map(self._tile, rows[y][start:end]))
                width, height = len(pixels) // (page.cell_height * len(mode)), page.cell_height
                left, top = page.left + start * page.cell_width, page.top + y * height
                boxes.append((left, top, left + width, top + height))
                run = Image.frombytes(mode, (height, width), pixels)
                self.image.paste(run.transpose(Image.Transpose.TRANSPOSE), boxes[-1])
        self._rows = rows
        return boxes


def _tile(raster: Rasteriser, mode: str, cell: Cell) -> bytes:
    """Its pixels column by column, so that tiles side by side simply join."""
    if not cell.char:
        return b""
    return raster.picture(cell).convert(mode).transpose(Image.Transpose.TRANSPOSE).tobytes()
