"""A rectangle of cells, and the part of a frame that is in it."""

from dataclasses import replace
from typing import NamedTuple

from ..errors import OptionError
from .cursor import reversed_at, without_cursor
from .frame import Frame, Size
from .style import Wraps
from .text import cut, cut_from


class Region(NamedTuple):
    x: int
    y: int
    columns: int
    rows: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.columns and 0 <= y - self.y < self.rows


def checked_region(region: object, size: Size) -> Region:
    """`region`, which must be four whole numbers that lie within a screen of `size`."""
    match region:
        case (int(x), int(y), int(columns), int(rows)):
            if 0 <= x < x + columns <= size[0] and 0 <= y < y + rows <= size[1]:
                return Region(x, y, columns, rows)
    raise OptionError(
        f"a region is (x, y, columns, rows), with x and y from 0, and must lie within the "
        f"{size[0]}x{size[1]} cells of the frame; {region!r} does not"
    )


def cut_out(frame: Frame, region: Region) -> Frame:
    """Half of a wide character at the edge becomes a space."""
    x, y, columns, height = region
    whole = without_cursor(frame).rows[y : y + height]
    rows = tuple([cut_from(cut(row, x + columns), x) for row in whole])
    cursor = None
    if frame.cursor and region.holds(frame.cursor.x, frame.cursor.y):
        cursor = frame.cursor._replace(x=frame.cursor.x - x, y=frame.cursor.y - y)
        rows = reversed_at(rows, cursor.x, cursor.y)
    wraps = None
    if frame.wraps and columns == frame.size[0]:
        above = (*frame.wraps.above, *((row, 0) for row in frame.rows[:y]))
        wraps = Wraps(frame.wraps.at[y : y + height], above=above, columns=frame.wraps.columns)
    return replace(frame, rows=rows, cursor=cursor, wraps=wraps, scrolled_off=0)
