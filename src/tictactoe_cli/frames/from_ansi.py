"""A whole picture as text with escapes in it, to rows."""

import re
from functools import lru_cache

from .emulator.dispatcher import CHUNK_SIZE, Dispatcher
from .emulator.movement import TAB
from .emulator.parser import SGR
from .emulator.pen import Pen, styled_cells
from .emulator.screen import Screen
from .frame import Size
from .style import Row
from .text import ALWAYS_NARROW, cut, fitted

_STYLED_TEXT = re.compile(f"[{ALWAYS_NARROW}]*+(?:{SGR}[{ALWAYS_NARROW}]*+)*")


def rows_of(text: str, size: Size) -> tuple[Row, ...]:
    return _line_by_line(text, size) or _emulated(text, size)


def _line_by_line(text: str, size: Size) -> tuple[Row, ...] | None:
    """Most pictures are only lines of narrow text in colours, which need no cursor."""
    columns, height = size
    *lines, below = (text + "\n" * height).split("\n", height)
    if below.strip("\n") or max(map(len, lines)) > CHUNK_SIZE:
        return None
    rows, pen = [], Pen()
    for line in lines:
        if not (styled := _styled_line(line, pen, columns)):
            return None
        row, pen = styled
        rows.append(row)
    return tuple(rows)


@lru_cache(maxsize=512)
def _styled_line(line: str, pen: Pen, columns: int) -> tuple[Row, Pen] | None:
    if not _STYLED_TEXT.fullmatch(line):
        return None
    cells, pen, _ = styled_cells(line, pen, None)
    return fitted(cells, columns), pen


def _emulated(text: str, size: Size) -> tuple[Row, ...]:
    screen = _CroppingScreen(*size)
    Dispatcher(screen).write(text)
    return tuple(map(_shared, screen.with_pictures(screen.grid.rows)))


@lru_cache(maxsize=512)
def _shared(row: Row) -> Row:
    """The equal row of an earlier frame, if there is one, so that the frames share it."""
    return row


class _CroppingScreen(Screen):
    """Nothing wraps or scrolls. The cursor runs on out of sight, and can come back."""

    def write(self, cells: Row) -> None:
        if self.x < self.columns:
            self._put(cut(cells, self.columns - self.x, cells[-1]))
        self.x += len(cells)

    def set_side_margins(self, left: int, right: int) -> None:
        self.move_to(0, 0)

    def move_by(self, right: int, down: int) -> None:
        self.x = max(0, min(self.x + right, max(self.x, self.columns - 1)))
        self.y = max(0, min(self.y + down, max(self.y, self.height - 1)))

    def to_row(self, y: int) -> None:
        x = self.x
        super().to_row(y)
        self.x = x

    def tab(self, count: int = 1) -> None:
        if count > 0 and self.x >= max(self.tab_stops, default=0):
            self.x = max(self.columns, (self.x // TAB + count) * TAB)
        else:
            super().tab(count)

    def line_feed(self) -> None:
        self.next_line()

    def index(self, down: int = 1) -> None:
        self.y = max(self.y + down, 0)

    def scroll(self, up: int) -> None:
        pass
