"""The rows that have scrolled off the main screen."""

from itertools import takewhile

from ..style import Row
from .lazy_deque import Block, LazyDeque

WrappedRow = tuple[Row, int]
"""A row, and the column at which its text wrapped into the next row, or 0."""

ROWS_KEPT = 1000
"""As in xterm.js."""


class ScrolledRows(LazyDeque[WrappedRow]):
    def __init__(self, rows: int | None = ROWS_KEPT) -> None:
        super().__init__(rows)

    def add_skipped(self, rows: Block[WrappedRow], text: str) -> None:
        """Whole lines that have not become cells. In `text`, each ends with a newline."""
        self.add_block(rows)

    def replace(self, rows: list[WrappedRow]) -> None:
        """After a resize. `rows` begin with the same text, but may end earlier or later."""
        super().clear()
        super().extend(rows)


def unfinished_line(rows: list[WrappedRow]) -> Row:
    """The start of the line that goes on beneath `rows`."""
    wrapping = [*takewhile(lambda row: row[1], reversed(rows))]
    return tuple(cell for row, end in reversed(wrapping) for cell in row[:end])
