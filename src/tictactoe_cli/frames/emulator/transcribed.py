"""A screen that also keeps its text as one stream, and knows where in that each cell was written.

The stream has the letters in the order of their writing, with each tab and each line feed. One rule
covers the other moves of the cursor: to skip blanks is to write spaces, and any other move begins a
new line. So "\\r\\n" is one newline, and a line that wraps stays whole.
"""

from collections import deque
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ..row_cache import text_of
from ..style import Cell, Row, Style
from .grid import Grid
from .pen import Pen
from .private_modes import ALTERNATE_SCREEN_MODES
from .screen import Screen
from .text_stream import TextStream
from .view import View

Ends = Sequence[int]
"""For the cells of a row, how long the stream was once each had been written. 0 for a blank one.
The blanks at the row's end are left out."""

_MAX_KEPT_STATES = 2000
REVERSE_VIDEO, FOCUS_EVENTS = 5, 1004
_char = itemgetter(0)


class State(NamedTuple):
    """The screen at one moment."""

    view: View
    cursor: tuple[int, int]
    ends: tuple[Ends, ...]
    length: int
    """Of the stream."""


class TranscribedScreen(Screen):
    """A program that draws only what has changed writes *patches*: text amid other text.

    What a patch makes of its row is not in the stream. So a screen that has new patches is kept
    before it loses any new text. Output that comes in lines has none.
    """

    grid: "_TranscribedGrid"

    def __init__(self, columns: int, height: int) -> None:
        self.length = 0
        """Of the stream."""
        self.patches: set[int] = set()
        """Where each begins in the stream."""
        self.moves: set[int] = set()
        """Where each newline is that stands for a move of the cursor."""
        self.kept: deque[State] = deque(maxlen=_MAX_KEPT_STATES)
        self._stream = TextStream()
        self._line_start = self._kept_length = 0
        self._patch_line = -1
        """The start of the last line that has a patch, which goes on to the end of that line."""
        self._next = 0, 0
        """Where the cursor would be if only text, tabs and line feeds had moved it."""
        self._has_new_patch = self._is_rewriting = False
        super().__init__(columns, height)

    def text(self, start: int, end: int) -> str:
        """A part of the stream."""
        return self._stream.read(start, end)

    def state(self) -> State:
        return State(self.view(), (self.x, self.y), tuple(self.grid.ends), self.length)

    # The stream

    def _put(self, cells: Row) -> None:
        x, y, count = self.x, self.y, len(cells)
        has_jumped = (x, y) != self._next and self._follow_cursor()
        grid, start = self.grid, self.length
        if old := grid.ends[y]:
            self.before_losing(old[x : x + count])
        if (has_jumped and x) or (old and len(old) > x + count):
            self.patches.add(start)
            self._patch_line = self._line_start
        if self._patch_line == self._line_start:
            self._has_new_patch = True
        text = "" if self._is_rewriting else "".join(map(_char, cells))
        end = self.length = start + self._stream.write(text)
        ends: Ends = range(start + 1, end + 1)
        if end - start != count or not cells[-1][0]:  # one grapheme
            ends = (end,) * count
        if old or x:
            ends = (*_padded(old, x), *ends, *old[x if self.inserting else x + count :])
        grid.ends[y], self._next = ends, (x + count, y)
        if self.inserting:
            super()._put(cells)
        else:
            grid.put(x, y, cells)

    def rewrite_last(self, start: int, cells: Row, added: str) -> None:
        self.length += self._stream.write(added)
        self._next, self._is_rewriting = (start, self.y), True
        self.grid.ends[self.y] = tuple(
            self.length if start <= x < self.x else end
            for x, end in enumerate(self.grid.ends[self.y])
        )
        super().rewrite_last(start, cells, added)
        self._next, self._is_rewriting = (self.x, self.y), False

    def line_feed(self) -> None:
        self.length = self._line_start = self.length + self._stream.write("\n")
        Screen.line_feed(self)  # quicker than `super()`
        self._next = self.x, self.y

    def skip_lines(self, text: str, pen: Pen) -> None:
        self.length = self._line_start = self.length + self._stream.share(text)
        super().skip_lines(text, pen)

    def tab(self, count: int = 1) -> None:
        self._follow_cursor()
        super().tab(count)
        if count > 0:
            self.length += self._stream.write("\t" * min(count, self.columns))
            self._next = self.x, self.y

    def _wrap(self, style: Style) -> None:
        self._follow_cursor()
        super()._wrap(style)
        self._next = self.x, self.y

    def _follow_cursor(self) -> bool:
        """Put the cursor's move into the stream. True if it did more than skip blanks."""
        (x, y), self._next = self._next, (self.x, self.y)
        if y == self.y and x <= self.x and set(map(_char, self.grid.rows[y][x : self.x])) <= {" "}:
            self.length += self._stream.write(" " * (self.x - x))
            return False
        if self.length > self._line_start:
            self.moves.add(self.length)
            self.length = self._line_start = self.length + self._stream.write("\n")
        return True

    # Screens with patches

    def before_losing(self, ends: Ends, *, is_erased: bool = False) -> None:
        """What is left after erasing is a new screen, although nothing has been written."""
        if self._has_new_patch and max(ends, default=0) > self._kept_length:
            self.kept.append(self.state())
            if not is_erased:
                self._has_new_patch, self._kept_length = False, self._line_start

    def _before_losing_all(self) -> None:
        if self._has_new_patch:
            self.before_losing((self.length + 1,))

    def _new_grid(self) -> Grid:
        return _TranscribedGrid(self)

    def reset(self) -> None:
        self._before_losing_all()
        self.ignored_modes: set[int] = set()
        """These change nothing here, but a test may ask whether they were switched off again."""
        super().reset()

    def scroll(self, up: int) -> None:
        if self._has_new_patch:
            self._before_losing_all()
        Screen.scroll(self, up)

    def delete_lines(self, count: int) -> None:
        self._before_losing_all()
        super().delete_lines(count)

    def set_private_mode(self, mode: int, on: bool) -> None:
        if mode in ALTERNATE_SCREEN_MODES:
            self._before_losing_all()
        elif mode in (REVERSE_VIDEO, FOCUS_EVENTS):
            self.ignored_modes.add(mode) if on else self.ignored_modes.discard(mode)
        super().set_private_mode(mode, on)

    def resize(self, columns: int, height: int) -> None:
        """All text then counts as equally old."""
        if (columns, height) != (self.columns, self.height):
            self._before_losing_all()
            super().resize(columns, height)
            self._next = self.x, self.y
            for grid in self.grids:
                assert isinstance(grid, _TranscribedGrid)
                grid.ends = [(0,) * len(text_of(row).rstrip()) for row in grid.rows]


class _TranscribedGrid(Grid):
    """Its `ends` follow the cells as those are moved and erased."""

    def __init__(self, screen: TranscribedScreen) -> None:
        super().__init__(screen.columns, screen.height)
        self._screen = screen
        self.ends: list[Ends] = [()] * screen.height

    def erase(self, start: int, end: int, y: int, blank: Cell) -> None:
        if y < len(self.ends) and (lost := (old := self.ends[y])[start:end]):
            self._screen.before_losing(lost, is_erased=True)
            rest = old[end:]
            self.ends[y] = (*old[:start], *[0] * len(lost), *rest) if rest else old[:start]
        super().erase(start, end, y, blank)

    def erase_rows(self, start: int, end: int, blank: Cell) -> None:
        lost = self.ends[start:end]
        self._screen.before_losing(tuple(map(max, filter(None, lost))), is_erased=True)
        self.ends[start:end] = [()] * len(lost)
        super().erase_rows(start, end, blank)

    def insert(self, x: int, y: int, cells: Row, end: int) -> None:
        old = self.ends[y]
        self._screen.before_losing(old[x:] and old, is_erased=True)
        if len(old) > x and not self._screen.inserting:
            self.ends[y] = (*old[:x], *[0] * len(cells), *old[x:])[: self.columns]
        super().insert(x, y, cells, end)

    def delete(self, x: int, y: int, count: int, blank: Cell, end: int) -> None:
        old = self.ends[y]
        self._screen.before_losing(old[x:] and old, is_erased=True)
        self.ends[y] = (*old[:x], *old[x + count :])
        super().delete(x, y, count, blank, end)

    def scroll(self, top: int, bottom: int, count: int, blank: Cell, columns: range | None) -> None:
        ends = self.ends
        if count == 1 and not columns:
            del ends[top]
            ends.insert(bottom, ())
        else:
            left, right = (columns.start, columns.stop) if columns else (0, self.columns)
            old = dict(enumerate(ends[top : bottom + 1], top))
            for y, row in old.items():
                moved = old.get(y + count, ())
                if columns:
                    moved = (*_padded(row, left), *_padded(moved, right)[left:], *row[right:])
                ends[y] = moved
        Grid.scroll(self, top, bottom, count, blank, columns)


def _padded(ends: Ends, columns: int) -> Ends:
    return (*ends[:columns], *[0] * (columns - len(ends)))
