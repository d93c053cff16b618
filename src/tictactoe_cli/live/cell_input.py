"""The three ways to pick a cell: by its name, with the cursor, and with the mouse."""

from collections.abc import Collection

from ..frames.text_writer import Scribe
from ..player.keys import ARROWS, Click, Stroke
from ..scene.layout import BoardLayout
from ..scene.marks import POINTER_STYLE, corners
from .spelling import Speller
from .words import Words

CENTRE = 4


class Picker:
    def __init__(self, words: Words) -> None:
        self.speller = Speller(words)
        self.cursor = CENTRE

    def press(self, key: Stroke, layout: BoardLayout) -> int | None:
        """The cell that `key` picks, if it does more than prepare a move."""
        if isinstance(key, Click):
            self.speller.half = ""
            return _cell_at(layout, *key)
        if key in ARROWS:
            self.speller.half = ""
            (row, column), (right, down) = divmod(self.cursor, 3), ARROWS[key]
            self.cursor = 3 * min(max(row + down, 0), 2) + min(max(column + right, 0), 2)
        elif key in ("backspace", "escape"):
            self.speller.half = ""
        elif key == "enter":
            return None if self.speller.request else self.cursor
        elif key not in (" ", ","):
            return self.speller.press(key)
        return None

    def draw_cursor(self, pen: Scribe, layout: BoardLayout, free: Collection[int]) -> None:
        """Around a mark its corners are small, so as not to touch it."""
        if layout.has_board:
            lines = corners(layout.cell_size, small=self.cursor not in free)
            pen.stamp(*layout.cell_origin(self.cursor), lines, POINTER_STYLE)


def _cell_at(layout: BoardLayout, x: int, y: int) -> int | None:
    columns, rows = layout.cell_size
    for cell in range(9):
        left, top = layout.cell_origin(cell)
        if 0 <= x - left < columns and 0 <= y - top < rows:
            return cell
    return None
