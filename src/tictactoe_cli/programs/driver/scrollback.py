"""What has scrolled off a live program's screen, as text."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter
from typing import Self

from ...frames.style import Row

_MAX_ROWS_AS_CELLS = 5000
_char = itemgetter(0)


class Scrollback(deque[tuple[Row, int]]):
    """A screen's scrollback of `rows`, which also keeps `lines` of text.

    Text takes a tenth of the memory of cells, and it stays when the program clears the screen.
    """

    def __init__(self, rows: int, lines: int | None) -> None:
        super().__init__(maxlen=rows)
        self._new_rows: deque[tuple[Row, int]] = deque(maxlen=lines)
        """These become text only when it is needed, as most of a flood never is."""
        self._lines: deque[str] = deque(maxlen=lines)
        self._unfinished: list[str] = []
        """The start of the line that the screen's top row goes on with."""
        self._lines_since_clear = 0
        self.clears = 0
        """How often the main screen has been cleared."""

    def __iadd__(self, rows: Iterable[tuple[Row, int]], /) -> Self:
        for row in rows:
            self.append(row)
            self._new_rows.append(row)
        if len(self._new_rows) > _MAX_ROWS_AS_CELLS:
            self._convert()
        return self

    def clear(self) -> None:
        super().clear()
        self._convert()
        self._lines_since_clear, self.clears = 0, self.clears + 1

    def lines(self) -> deque[str]:
        self._convert()
        return self._lines

    def above(self, screen: list[str], count: int | None = None) -> list[str]:
        """The lines of `screen`, beneath all that scrolled off, or `count` since it was cleared."""
        self._convert()
        count = len(self._lines) if count is None else min(count, self._lines_since_clear)
        scrolled = [*islice(reversed(self._lines), count)][::-1]
        return [*scrolled, "".join(self._unfinished) + screen[0], *screen[1:]]

    def _convert(self) -> None:
        if len(self._new_rows) == self._new_rows.maxlen:  # so older ones may have been dropped
            self._lines.clear()
            self._unfinished.clear()
        for row, wrapped_at in self._new_rows:
            self._unfinished.append("".join(map(_char, row[: wrapped_at or None])))
            if not wrapped_at:
                self._lines.append("".join(self._unfinished).rstrip())
                self._unfinished.clear()
                self._lines_since_clear += 1
        self._new_rows.clear()
