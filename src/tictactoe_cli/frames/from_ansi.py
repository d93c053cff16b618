"""A whole picture as text with escapes in it, to rows."""

import re
from functools import lru_cache

from .emulator.cropping_screen import Sheet
from .emulator.emulator import PIECE, Emulator
from .emulator.parser import CHANGE_OF_STYLE
from .emulator.pen import Pen, written
from .frame import Size
from .style import BLANK, Row
from .text import ALWAYS_NARROW

_STYLED_TEXT = re.compile(f"[{ALWAYS_NARROW}]*+(?:{CHANGE_OF_STYLE}[{ALWAYS_NARROW}]*+)*")


def rows_of(text: str, size: Size) -> tuple[Row, ...]:
    return _line_by_line(text, size) or _on_sheet(text, size)


def _line_by_line(text: str, size: Size) -> tuple[Row, ...] | None:
    """Most pictures are only lines of narrow text in colours, which need no cursor."""
    columns, height = size
    *lines, below = (text + "\n" * height).split("\n", height)
    if below.strip("\n") or max(map(len, lines)) > PIECE:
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
    cells, pen, _ = written(line, pen, None)
    return cells[:columns] + (BLANK,) * (columns - len(cells)), pen


def _on_sheet(text: str, size: Size) -> tuple[Row, ...]:
    sheet = Sheet(*size)
    Emulator(sheet).write(text)
    return tuple(map(_shared, sheet.grid.rows))


@lru_cache(maxsize=512)
def _shared(row: Row) -> Row:
    """The equal row of an earlier frame, if there is one, so that the frames share it."""
    return row
