"""From what a terminal was sent, and when, to frames. Casts and captures both come this way."""

from collections.abc import Iterator
from functools import lru_cache

from ..frames.emulator.screen import Screen
from ..frames.frame import MAX_DURATION_MS, Frame, Size
from ..frames.style import BLANK, Cell, Row

LAST_SCREEN_MS = 3000


class Camera:
    """Watches a screen, and gives a frame for each picture once it is known how long it stayed.

    Tell it the time before each write or marker, and `finish` at the end.
    """

    def __init__(self, screen: Screen, size: Size, *, cursor: bool) -> None:
        """`size` is that of the frames. The screen may be smaller."""
        self._screen, self._size, self._cursor = screen, size, cursor
        self._now_ms = self._since_ms = 0
        self._rows: tuple[Row, ...] = ()
        """The picture that has stood from `_since_ms` to `_now_ms`."""
        self._marker: str | None = None
        self._marks: list[str | None] = []
        """The markers of this very moment."""
        self._padded = lru_cache(maxsize=4 * size[1])(self._pad)

    def mark(self, name: str) -> None:
        """Begin a frame at this moment, with this marker."""
        self._marks.append(name)

    def advance(self, time_ms: int) -> Iterator[Frame]:
        """Let the screen stand as it is until `time_ms`. Time never steps back."""
        if time_ms > self._now_ms:
            yield from self._look(self._picture(whole=True))
            self._now_ms = time_ms

    def finish(self) -> Iterator[Frame]:
        """The last screen lasts until now, or long enough to be read."""
        yield from self._look(self._picture(whole=False))
        yield self._frame(max(self._now_ms - self._since_ms, LAST_SCREEN_MS))

    def _look(self, rows: tuple[Row, ...]) -> Iterator[Frame]:
        if not self._marks and rows != self._rows:
            self._marks.append(None)
        for marker in self._marks:
            if self._rows:
                yield self._frame(self._now_ms - self._since_ms)
            self._rows, self._since_ms, self._marker = rows, self._now_ms, marker
        self._marks.clear()

    def _frame(self, duration_ms: int) -> Frame:
        return Frame(self._rows, min(duration_ms, MAX_DURATION_MS), self._marker)

    def _picture(self, whole: bool) -> tuple[Row, ...]:
        """A `whole` picture is never one from the middle of a synchronised update."""
        rows, cursor = (whole and self._screen.held) or self._screen.view()
        if cursor and self._cursor:
            x, y = cursor
            rows = (*rows[:y], _with_cursor(rows[y], x), *rows[y + 1 :])
        if (len(rows[0]), len(rows)) != self._size:
            rows = tuple(map(self._padded, rows + ((),) * (self._size[1] - len(rows))))
        return rows

    def _pad(self, row: Row) -> Row:
        return row + (BLANK,) * (self._size[0] - len(row))


def _with_cursor(row: Row, x: int) -> Row:
    start = x if row[x].char else x - 1
    end = start + (2 if start + 1 < len(row) and not row[start + 1].char else 1)
    style = row[start].style._replace(reverse=not row[start].style.reverse)
    return row[:start] + tuple([Cell(cell.char, style) for cell in row[start:end]]) + row[end:]
