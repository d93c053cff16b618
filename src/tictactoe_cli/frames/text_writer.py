"""Writes the lines of text that live play adds to the frames of the show."""

from collections.abc import Sequence
from typing import NamedTuple

from ..scene.stage import StyledText
from .ascii import ascii_text
from .canvas import Canvas
from .style import Style
from .text import shortened, width


def width_of(line: StyledText) -> int:
    return sum(width(text) for text, _ in line)


class Scribe(NamedTuple):
    """Writes lines of styled text on `canvas`, if need be in ASCII."""

    canvas: Canvas
    ascii: bool

    def spelled(self, line: StyledText) -> StyledText:
        return [(ascii_text(text), style) for text, style in line] if self.ascii else line

    def spare(self, line: StyledText) -> int:
        """The columns that `line` leaves free. Less than 0 if it is too long."""
        return self.canvas.size[0] - width_of(self.spelled(line))

    def write(self, x: int, y: int, line: StyledText) -> None:
        columns = self.canvas.size[0]
        for text, style in self.spelled(line):
            shown = shortened(text, max(columns - x, 0), "..." if self.ascii else "…")
            self.canvas.write(x, y, shown, style)
            x += width(text)

    def stamp(self, x: int, y: int, lines: Sequence[str], style: Style) -> None:
        self.canvas.stamp(x, y, map(ascii_text, lines) if self.ascii else lines, style)

    def centre(self, y: int, line: StyledText) -> None:
        """Replace row `y` with `line`."""
        self.canvas.write(0, y, " " * self.canvas.size[0])
        self.write(max((self.spare(line) + 1) // 2, 0), y, line)
