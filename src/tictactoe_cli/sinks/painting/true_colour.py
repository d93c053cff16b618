"""The whole picture in true colour, redrawn only where a frame changes it."""

from collections.abc import Sequence

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Size
from ...frames.style import Row
from ...picture.raster import Rasteriser

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class TrueColourPicture:
    def __init__(self, raster: Rasteriser, size: Size) -> None:
        self.image = raster.backdrop()
        self._raster = raster
        self._rows: Sequence[Row] = blank_rows(size)

    def draw(self, rows: Sequence[Row]) -> list[Box]:
        """Make `image` show `rows`, and return the box of each cell that was drawn."""
        page, boxes = self._raster.page, []
        for y, columns in changed_cells(self._rows, rows):
            for x in columns:
                if (cell := rows[y][x]).char:
                    tile = self._raster.picture(cell)
                    left, top = page.left + x * page.cell_width, page.top + y * page.cell_height
                    boxes.append((left, top, left + tile.width, top + tile.height))
                    self.image.paste(tile, boxes[-1])
        self._rows = rows
        return boxes
