"""A screen that calls back before it loses text, so that a search misses nothing that it showed."""

from collections.abc import Callable

from ..style import BLANK, Cell, Row
from .grid import Grid
from .screen import ALTERNATE_SCREEN_MODES, Screen


class WatchedScreen(Screen):
    """Calls `before_change` just before text is overwritten, erased, moved or scrolled away.

    It calls only if text was printed since the last call. Text that goes into blank cells, a
    change of style and a move of the cursor lose nothing, and cause no call. So whoever reads the
    screen in the callback, and after each write, sees all text however the output was cut.
    """

    def __init__(self, columns: int, height: int, before_change: Callable[[], None]) -> None:
        self._before_change = before_change
        self.has_new_text = False
        """Set this to False after reading the screen, to save the next call."""
        self.is_watched = True
        """While this is off, lines may scroll away without a call."""
        super().__init__(columns, height)

    def report(self) -> None:
        if self.has_new_text:
            self.has_new_text = False
            self._before_change()

    def can_skip_lines(self) -> bool:
        return not self.is_watched and super().can_skip_lines()

    def _new_grid(self) -> Grid:
        return _WatchedGrid(self)

    def reset(self) -> None:
        self.report()
        super().reset()

    def resize(self, columns: int, height: int) -> None:
        self.report()
        super().resize(columns, height)

    def scroll(self, up: int) -> None:
        self.report()  # before the top row is in the scrollback as well as on the screen
        super().scroll(up)

    def set_private_mode(self, mode: int, on: bool) -> None:
        if mode in ALTERNATE_SCREEN_MODES:
            self.report()
        super().set_private_mode(mode, on)
        self.has_new_text |= mode in ALTERNATE_SCREEN_MODES


class _WatchedGrid(Grid):
    def __init__(self, screen: WatchedScreen) -> None:
        super().__init__(screen.columns, screen.height)
        self._screen = screen

    def put(self, x: int, y: int, cells: Row) -> None:
        old = self.rows[y][x : x + len(cells)]
        if old == cells:
            return
        text = _text(cells)
        if old.count(BLANK) != len(old) and not text.startswith(_text(old).rstrip(" ")):
            self._screen.report()
        super().put(x, y, cells)
        self._screen.has_new_text |= not text.isspace()

    def insert(self, x: int, y: int, cells: Row, end: int) -> None:
        self._screen.report()
        super().insert(x, y, cells, end)
        self._screen.has_new_text = True

    def delete(self, x: int, y: int, count: int, blank: Cell, end: int) -> None:
        self._screen.report()
        super().delete(x, y, count, blank, end)
        self._screen.has_new_text = True

    def erase_rows(self, start: int, end: int, blank: Cell) -> None:
        if any(row.count(BLANK) != len(row) for row in self.rows[start:end]):
            self._screen.report()
        super().erase_rows(start, end, blank)

    def scroll(self, top: int, bottom: int, count: int, blank: Cell, columns: range | None) -> None:
        self._screen.report()
        super().scroll(top, bottom, count, blank, columns)


def _text(cells: Row) -> str:
    return "".join([cell.char or "\0" for cell in cells])  # half of a wide character counts too
