"""A cell as a player types it: a letter and a digit, in either order."""

import re

from ..frames.text import shortened
from ..game.rules import CELL_NAMES
from .match import RefusedError
from .words import Words

_LONGEST_QUOTE = 12


def spelled_cell(text: str, words: Words) -> int:
    name = text.upper()
    for spelling in (name, name[::-1]):
        if spelling in CELL_NAMES:
            return CELL_NAMES.index(spelling)
    if re.fullmatch(r"[A-Z][0-9]|[0-9][A-Z]", name):
        raise RefusedError(words.off_board.format(cell=name))
    raise RefusedError(words.no_move.format(text=_quoted(text)))


class Speller:
    """Takes a cell key by key."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.half = ""

    def press(self, key: str) -> int | None:
        """The cell that `key` completes, or None if it starts one."""
        half, self.half = self.half, ""
        if half and re.fullmatch(r"[a-z][0-9]|[1-3][a-z]", half + key):
            return spelled_cell(half + key, self._words)
        if re.fullmatch(r"[a-z1-3]", key):
            # A wrong letter is kept too, or the 2 of "d2" would start a cell.
            self.half = key
        if re.fullmatch(r"[a-c1-3]", key):
            return None
        raise RefusedError(self._words.wrong_key.format(key=_quoted(key.replace("c-", "ctrl-"))))

    @property
    def request(self) -> str:
        """Asks for the other half of a cell that was started well."""
        if not re.fullmatch(r"[a-c1-3]", self.half):
            return ""
        words = self._words.needs_column if self.half.isdigit() else self._words.needs_row
        return words.format(half=self.half.upper())


def _quoted(text: str) -> str:
    return f'"{shortened(text, _LONGEST_QUOTE)}"'
