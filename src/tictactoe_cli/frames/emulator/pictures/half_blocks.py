"""Draws pixels in cells. A cell holds two, one above the other."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

from PIL import Image

from ...style import PLAIN, Cell, Style
from ..screen import CELL_PIXELS, Screen
from .decoding import MAX_CELLS_A_SIDE, PictureError, Pixels, Size

Halves = tuple[str | None, str | None]
"""The upper and the lower colour of a cell. None is transparent."""


class Room(NamedTuple):
    """The cells that a picture takes, and the part of them that it fills."""

    cells: Size
    filled: Size
    """In halves of cells."""
    offset: Size = (0, 0)

    @classmethod
    def for_pixels(cls, width: float, height: float) -> "Room":
        across, down = width / CELL_PIXELS[0], height / CELL_PIXELS[1]
        cells = max(ceil(round(across, 6)), 1), max(ceil(round(down, 6)), 1)
        return cls(cells, (max(int(across + 0.5), 1), max(int(2 * down + 0.5), 1)))


def scaled(size: Size, width: float, height: float, *, stretch: bool) -> tuple[float, float]:
    """`size` for a wanted `width` and `height`. One that is 0 follows from the other."""
    if stretch and width and height:
        return width, height
    scales = [wanted / side for wanted, side in zip((width, height), size, strict=True) if wanted]
    scale = min(scales, default=1)
    return size[0] * scale, size[1] * scale


def halves_of(screen: Screen, image: Pixels, room: Room, columns: int) -> list[list[Halves]]:
    """The first `columns` cells of each row of `room`.

    A picture that cannot be drawn gives a warning, and transparent cells for at most a screenful.
    """
    columns = min(columns, room.cells[0])
    if max(room.cells) > MAX_CELLS_A_SIDE and not isinstance(image, PictureError):
        image = PictureError(f"it takes more than {MAX_CELLS_A_SIDE:,} columns or rows")
    if isinstance(image, PictureError):
        screen.pictures.warn(image)
        return [[(None, None)] * columns] * min(room.cells[1], screen.height)
    screen.has_picture = True
    small = Image.new("RGBA", (columns, 2 * room.cells[1]))
    small.paste(image.resize(room.filled, Image.Resampling.BOX), room.offset)
    pixels = small.tobytes()
    # The colour behind is not known here, so a pixel shows whole or not at all. The limit is
    # relative, or thin lines on a transparent ground would all vanish.
    faintest = max(pixels[3::4], default=0) // 4
    colours = [
        "#" + pixels[at : at + 3].hex() if pixels[at + 3] > faintest else None
        for at in range(0, len(pixels), 4)
    ]
    lines = [colours[at : at + columns] for at in range(0, len(colours), columns)]
    return [list(zip(*lines[at : at + 2], strict=True)) for at in range(0, len(lines), 2)]


def cell_of(halves: Halves, beneath: Cell) -> Cell:
    upper, lower = halves
    if upper:
        return Cell("▀", Style._make((upper, lower or beneath.style.bg, *PLAIN[2:])))
    return Cell("▄", Style._make((lower, beneath.style.bg, *PLAIN[2:]))) if lower else beneath


def draw(
    screen: Screen,
    image: Pixels,
    room: Room,
    cover: Callable[[Halves, Cell], Cell] = cell_of,
    *,
    moves_cursor: bool = True,
) -> None:
    """Draw from the cursor, which ends in the picture's last row and first column.

    The screen scrolls to make room, unless the cursor stays. What is past an edge is cut off.
    """
    screen.move_by(0, 0)
    x, top = screen.x, screen.y
    if x >= screen.columns:
        return
    for number, halves in enumerate(halves_of(screen, image, room, screen.columns - x)):
        if moves_cursor and number:
            above, is_at_margin = screen.y, screen.y == screen.bottom
            screen.index()
            if screen.y == above and not is_at_margin:
                break
        y = screen.y if moves_cursor else top + number
        if y >= screen.height:
            break
        beneath = _narrow(screen.grid.rows[y][x : x + len(halves) + 1])
        screen.grid.put(x, y, tuple(map(cover, halves, beneath)))


def _narrow(cells: Iterable[Cell]) -> list[Cell]:
    """`cells` without wide characters, as a picture could cover one half of them."""
    narrow: list[Cell] = []
    for cell in cells:
        if not cell.char:
            cell = Cell(" ", cell.style)
            narrow[-1:] = [cell] * bool(narrow)
        narrow.append(cell)
    return narrow


def move_past(screen: Screen, room: Room) -> None:
    """Move the cursor from a picture's first column to the one after its last."""
    screen.x = min(screen.x + room.cells[0], screen.edge)
