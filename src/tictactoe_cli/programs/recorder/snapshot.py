"""The text and the cursor of a screen at one moment."""

import re
from typing import NamedTuple

from ...frames.emulator.screen import Screen
from ...frames.row_cache import text_of
from ...frames.style import Row

_BLANK_OR_BORDER = re.compile("[ _|\u2500-\u259f]*")
_PROMPT_END = re.compile(r"(?:[:>›»❯：?]|[$#%] ) *$")


class ScreenText(NamedTuple):
    rows: tuple[Row, ...]
    lines: tuple[str, ...]
    x: int
    y: int
    left: str
    """What stands before the cursor in its row."""
    shows_cursor: bool
    is_full_screen: bool

    @property
    def right(self) -> str:
        return self.lines[self.y][len(self.left) :].rstrip()

    @property
    def prompt(self) -> str:
        """The text that the cursor stands behind, if a program may be asking for a line there."""
        if not _BLANK_OR_BORDER.fullmatch(self.right):
            return ""
        if self.is_full_screen:
            return self.left if _PROMPT_END.search(self.left) else ""
        if self.left.strip():
            return self.left
        above = self.lines[self.y - 1].rstrip() if self.y else ""
        return above if _PROMPT_END.search(above) else ""

    @property
    def is_below_output(self) -> bool:
        """Whether the cursor stands where a job would print its next line."""
        return self.shows_cursor and not (self.x or self.is_full_screen)

    def changed_rows(self, before: "ScreenText") -> list[int]:
        pairs = enumerate(zip(self.rows, before.rows, strict=False))
        return [y for y, (row, old) in pairs if row is not old and row != old]


def snapshot_of(screen: Screen) -> ScreenText:
    view = screen.view()
    lines, left = tuple(map(text_of, view.rows)), text_of(view.rows[screen.y][: screen.x])
    shows_cursor = view.cursor is not None
    return ScreenText(view.rows, lines, screen.x, screen.y, left, shows_cursor, screen.is_alternate)
