"""A snapshot of a screen, and its text as the lines that the program wrote."""

from collections.abc import Sequence
from typing import NamedTuple

from ..style import Row, Wraps


class TextLine(NamedTuple):
    """A row, joined with those that it wrapped into. It keeps the blanks at its end."""

    text: str
    cells: list[tuple[int, int]]
    """The column and the row of each character of `text`."""
    rows: range


class View(NamedTuple):
    rows: tuple[Row, ...]
    cursor: tuple[int, int] | None
    """None while it is hidden."""
    cursor_shape: str
    wrapped_at: tuple[int, ...]
    """For each row, the column at which its text wrapped into the next row, or 0."""
    scrolled_off: int
    """How many rows have left by the top since the screen was last cleared."""
    before: Row = ()
    """What has scrolled off of the line that the top row goes on with."""
    has_picture: bool = False
    """Whether an inline picture has been drawn."""
    above: Sequence[tuple[Row, int]] = ()
    """The last rows that have scrolled off, with their `wrapped_at`."""

    @property
    def wraps(self) -> Wraps:
        at = self.wrapped_at if any(self.wrapped_at) else ()
        return Wraps(at, self.before, 0, self.above, len(self.rows[0]), self.scrolled_off)

    def lines(self) -> list[TextLine]:
        """The text to search in, so that a word is found even where the edge has cut it."""
        lines = []
        text, cells, top = "", [], 0
        for y, (row, wrapped_at) in enumerate(zip(self.rows, self.wrapped_at, strict=True)):
            chars = [cell.char for cell in row[: wrapped_at or None]]
            text += "".join(chars)
            cells += [(x, y) for x, char in enumerate(chars) for _ in char]
            if not wrapped_at or y == len(self.rows) - 1:
                lines.append(TextLine(text, cells, range(top, y + 1)))
                text, cells, top = "", [], y + 1
        return lines
