"""Lines of styled text on a canvas: placed or centred, clipped to fit, and if need be in ASCII."""

from collections.abc import Sequence
from typing import NamedTuple

from .ascii import ascii_text
from .canvas import Canvas
from .frame import MAX_SIZE
from .style import Style
from .text import shortened, width

StyledText = Sequence[tuple[str, Style]]

STATUS_STYLE = Style(bold=True)
NOTE_STYLE = Style("yellow")
QUIET_STYLE = Style(dim=True)


def spelled(text: str, ascii: bool) -> str:
    return ascii_text(text) if ascii else text


def clipped(text: str, columns: int, ascii: bool) -> str:
    return shortened(spelled(shortened(text, MAX_SIZE[0]), ascii), columns, spelled("…", ascii))


def line_width(line: StyledText, ascii: bool) -> int:
    return sum(width(spelled(text, ascii)) for text, _ in line)


class TextWriter(NamedTuple):
    canvas: Canvas
    ascii: bool

    def fits(self, line: StyledText) -> bool:
        return line_width(line, self.ascii) <= self.canvas.size[0]

    def write(self, x: int, y: int, line: StyledText) -> None:
        for text, style in self._clipped(line, self.canvas.size[0] - x):
            self.canvas.write(x, y, text, style)
            x += width(text)

    def centre(self, y: int, line: StyledText, span: range | None = None) -> None:
        """Write `line` in the middle of the columns of `span`, or of the canvas."""
        span = span or range(self.canvas.size[0])
        line = self._clipped(line, len(span))
        self.write(span.start + (len(span) - line_width(line, self.ascii) + 1) // 2, y, line)

    def replace_rows(self, top: int, *lines: StyledText) -> None:
        """Centre `lines` from row `top` down, in place of whatever stands in their rows."""
        for y, line in enumerate(lines, top):
            self.canvas.write(0, y, " " * self.canvas.size[0])
            self.centre(y, line)

    def _clipped(self, line: StyledText, columns: int) -> StyledText:
        parts = []
        for text, style in line:
            parts.append((clipped(text, max(columns, 0), self.ascii), style))
            columns -= width(parts[-1][0])
        return parts
