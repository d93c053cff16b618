"""What has scrolled off a live program's screen, as text."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from operator import itemgetter

from ...frames.emulator.lazy_deque import Block, LazyDeque
from ...frames.emulator.scrolled_rows import ScrolledRows, WrappedRow
from ...frames.style import Row

_MAX_ROWS_AS_CELLS = 5000
_char = itemgetter(0)


class Scrollback(ScrolledRows):
    """A screen's scrollback of `rows`, which also keeps `lines` of text.

    Text takes a tenth of the memory of cells, and it stays when the program clears the screen.
    """

    def __init__(self, rows: int, lines: int | None) -> None:
        super().__init__(rows)
        self._new_rows: deque[WrappedRow] = deque(maxlen=lines)
        """These become text only when it is needed, as most of a flood never is."""
        self._lines: LazyDeque[str] = LazyDeque(lines)
        self._unfinished: list[str] = []
        """The start of the line that the screen's top row goes on with."""
        self._lines_since_clear = 0
        self.clears = 0
        """How often the main screen has been cleared."""

    def extend(self, items: Iterable[WrappedRow]) -> None:
        for row in items:
            self._items.append(row)
            self._new_rows.append(row)
        if len(self._new_rows) > _MAX_ROWS_AS_CELLS:
            self._convert()

    def add_skipped(self, rows: Block[WrappedRow], text: str) -> None:
        super().add_skipped(rows, text)
        self._convert()
        count = text.count("\n")
        self._lines.add_block(Block(count, partial(_last_lines, text)))
        self._lines_since_clear += count

    def clear(self) -> None:
        super().clear()
        self._convert()
        self._lines_since_clear, self.clears = 0, self.clears + 1

    def lines(self) -> LazyDeque[str]:
        self._convert()
        return self._lines

    def replace(self, rows: list[WrappedRow]) -> None:
        self._convert()
        self._take_back_text()
        super().replace(rows)
        self._add_text(rows)

    def above(self, screen: list[str], count: int | None = None) -> list[str]:
        """The lines of `screen`, beneath all that scrolled off, or `count` since it was cleared."""
        self._convert()
        count = len(self._lines) if count is None else min(count, self._lines_since_clear)
        screen = ["".join(self._unfinished) + screen[0], *screen[1:]]
        return [*self._lines.last(count), *map(str.rstrip, screen)]

    def _convert(self) -> None:
        if len(self._new_rows) == self._new_rows.maxlen:  # so older ones may have been dropped
            self._lines.clear()
            self._unfinished.clear()
        self._add_text(self._new_rows)
        self._new_rows.clear()

    def _add_text(self, rows: Iterable[WrappedRow]) -> None:
        for row, wrapped_at in rows:
            self._unfinished.append(_text(row, wrapped_at))
            if not wrapped_at:
                self._lines.extend(["".join(self._unfinished).rstrip()])
                self._unfinished.clear()
                self._lines_since_clear += 1

    def _take_back_text(self) -> None:
        """Remove the text of the rows that are kept. The first of them may be in mid-line."""
        line, kept = "".join(self._unfinished), list[str]()
        for row, wrapped_at in reversed([*self]):
            if not wrapped_at:
                line, kept = self._lines.pop() if self._lines else "", []
                self._lines_since_clear -= 1
            kept.append(_text(row, wrapped_at))
        end = "".join(reversed(kept)).rstrip()
        self._unfinished = [line.rstrip().removesuffix(end) if kept else line]


def _last_lines(text: str, count: int) -> list[str]:
    return [*map(str.rstrip, text.rsplit("\n", count + 1)[-count - 1 : -1])]


def _text(row: Row, wrapped_at: int) -> str:
    return "".join(map(_char, row[: wrapped_at or None]))
