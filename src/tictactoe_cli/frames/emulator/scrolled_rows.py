"""The rows that have scrolled off the main screen."""

from collections import deque
from itertools import islice, takewhile

from ..style import Row

WrappedRow = tuple[Row, int]
"""A row, and the column at which its text wrapped into the next row, or 0."""

ROWS_KEPT = 1000
"""As in xterm.js."""


class ScrolledRows(deque[WrappedRow]):
    def __init__(self, rows: int = ROWS_KEPT) -> None:
        super().__init__(maxlen=rows)

    def last(self, count: int) -> tuple[WrappedRow, ...]:
        return tuple(islice(reversed(self), count))[::-1]

    def replace(self, rows: list[WrappedRow]) -> None:
        """After a resize. `rows` begin with the same text, but may end earlier or later."""
        super().clear()
        self.extend(rows)


def unfinished_line(rows: list[WrappedRow]) -> Row:
    """The start of the line that goes on beneath `rows`."""
    wrapping = [*takewhile(lambda row: row[1], reversed(rows))]
    return tuple(cell for row, end in reversed(wrapping) for cell in row[:end])
