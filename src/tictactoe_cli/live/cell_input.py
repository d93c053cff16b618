"""The ways to pick a cell: by its name or number, with the cursor, and with the mouse."""

import re

from ..frames.text import shortened
from ..game.rules import CELL_NAMES
from ..player.keys import ARROWS, Click, Key
from ..scene.layout import BoardLayout
from .match import RefusedError
from .translations import Words

CENTRE = 4

_LONGEST_QUOTE = 12
_COLUMN_OR_ROW = re.compile("[a-c1-3]")


def parse_cell(text: str, words: Words) -> int:
    """The cell that a letter and a digit name, in either order, or a digit alone, row by row."""
    if re.fullmatch("[1-9]", text):
        return int(text) - 1
    name = text.upper()
    for spelling in (name, name[::-1]):
        if spelling in CELL_NAMES:
            return CELL_NAMES.index(spelling)
    if re.fullmatch(r"[A-Z][0-9]|[0-9][A-Z]", name):
        raise RefusedError(words.off_board.format(cell=name))
    raise RefusedError(words.no_move.format(text=shortened(text, _LONGEST_QUOTE)))


class CellInput:
    """Takes a cell key by key. `typed` is the first half of a name, while the second is awaited."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.cursor, self.typed = CENTRE, ""

    @property
    def has_digit(self) -> bool:
        """Whether 1, 2 or 3 was typed, which is a cell's number unless a column follows."""
        return self.typed.isdigit()

    @property
    def request(self) -> str:
        """Asks for the second half of a name."""
        if self.has_digit:
            cell = CELL_NAMES[parse_cell(self.typed, self._words)]
            return self._words.digit_or_row.format(half=self.typed, cell=cell)
        is_column = _COLUMN_OR_ROW.fullmatch(self.typed)
        return self._words.needs_row.format(half=self.typed.upper()) if is_column else ""

    def take_digit(self) -> int:
        """The cell with the number that was typed, now that no column will follow."""
        typed, self.typed = self.typed, ""
        return parse_cell(typed, self._words)

    def press(self, key: Key, layout: BoardLayout) -> int | None:
        """The cell that `key` picks, if it does more than prepare a move."""
        if key in (" ", ",", "enter"):
            return self.cursor if key == "enter" and not self.request else None
        typed, self.typed = self.typed, ""
        if isinstance(key, Click):
            return _cell_at(layout, *key)
        if key in ARROWS:
            (row, column), (right, down) = divmod(self.cursor, 3), ARROWS[key]
            self.cursor = 3 * min(max(row + down, 0), 2) + min(max(column + right, 0), 2)
        elif typed and re.fullmatch(r"[a-z][0-9]|[1-3][a-z]", typed + key):
            return parse_cell(typed + key, self._words)
        elif re.fullmatch("[4-9]", key):
            return parse_cell(key, self._words)
        elif key not in ("backspace", "escape"):
            # A wrong letter is kept too, or the 2 of "e2" would start a name.
            self.typed = key if re.fullmatch(r"[a-z1-3]", key) else ""
            if not _COLUMN_OR_ROW.fullmatch(key):
                raise RefusedError(self._words.wrong_key.format(key=key.replace("c-", "ctrl-")))
        return None


def _cell_at(layout: BoardLayout, x: int, y: int) -> int | None:
    columns, rows = layout.cell_size
    for cell in range(9):
        left, top = layout.cell_origin(cell)
        if 0 <= x - left < columns and 0 <= y - top < rows:
            return cell
    return None
