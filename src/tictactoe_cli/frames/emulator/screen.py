"""A terminal's state: its two grids, its scrollback and its modes. It knows no escape codes."""

from typing import TYPE_CHECKING, NamedTuple

from ..style import Row
from ..text import fitted
from .editing import Editing
from .grid import Grid
from .key_modes import KittyKeyStack
from .movement import TAB, Movement
from .palette import Palette
from .pen import Pen
from .private_modes import (
    ALTERNATE_SCREEN_MODES,
    AUTOWRAP,
    BRACKETED_PASTE,
    CURSOR_SHOWN,
    INPUT_MODES,
    KEPT_MODES,
    MOUSE_ENCODINGS,
    MOUSE_TRACKING,
    ORIGIN,
    SIDE_MARGINS,
    SYNCHRONISED,
)
from .reflow import Buffer, resized, rewrapped
from .scrolled_rows import ScrolledRows, unfinished_line
from .view import View

if TYPE_CHECKING:
    from .pictures.inline import InlinePictures

CELL_PIXELS = 10, 20
"""The size of a cell, for programs that ask and for pictures that give their size in pixels."""
PLACEHOLDER = "\U0010eeee"
"""In kitty's graphics protocol, this character stands for one cell of a picture."""

# By DECSCUSR's number. The odd ones would blink.
_CURSOR_SHAPES = ("block", "block", "block", "underline", "underline", "bar", "bar")
MAX_ROWS_ABOVE = 50
"""A frame notes so many rows of the scrollback: a secret on the screen may begin there."""


class _SavedCursor(NamedTuple):
    x: int = 0
    y: int = 0
    pen: Pen = Pen()
    charsets: tuple[str | None, ...] = (None,) * 4
    shift: int = 0
    origin: bool = False
    is_past_margin: bool = False


class Screen(Editing):
    def __init__(self, columns: int, height: int) -> None:
        super().__init__(columns, height)
        self.narrow_trigrams = False
        """Unicode 16 made ☰ wide, but the status lines in real recordings count one column."""
        self.scrollback = ScrolledRows()
        self.keeps_scrollback = True
        """While this is off, rows that scroll off are neither kept nor counted."""
        self.title = ""
        """The window's title, as the program last set it."""
        self._saved_titles: list[str] = []
        self._pictures: InlinePictures | None = None
        self.reset()

    def _new_grid(self) -> Grid:
        return Grid(self.columns, self.height)

    def reset(self) -> None:
        Movement.__init__(self, self.columns, self.height)
        self.grid = self._main = self._new_grid()
        self._alternate = self._new_grid()
        self._kitty_stacks = KittyKeyStack(), KittyKeyStack()
        self.palette = Palette()
        self.has_picture = False
        self._clear_scrollback()
        self.last = ""
        """The grapheme that was just printed, if no control has come since."""
        self.held: View | None = None
        """What still shows during a synchronised update."""
        self.newline_mode = False
        self._saved: dict[bool, _SavedCursor] = {}
        """By whether it was saved on the alternate screen."""
        self.soft_reset()

    def soft_reset(self) -> None:
        self.modes = self.modes & INPUT_MODES | {AUTOWRAP, CURSOR_SHOWN}
        self.cursor_shape = "block"
        self.inserting = False
        self.modify_other_keys = 0
        """The level of xterm's modifyOtherKeys that the program has asked for."""
        self.held = None
        _, _, self.pen, self.charsets, self.shift, *_ = _SavedCursor()
        self.top, self.bottom = 0, self.height - 1
        self._clear_side_margins()
        self._saved[self.is_alternate] = _SavedCursor()

    @property
    def is_alternate(self) -> bool:
        return self.grid is not self._main

    @property
    def kitty_stack(self) -> KittyKeyStack:
        return self._kitty_stacks[self.is_alternate]

    @property
    def kitty_keys(self) -> int:
        """The flags of kitty's keyboard protocol that the program has asked for."""
        return self.kitty_stack.flags

    @property
    def grids(self) -> tuple[Grid, Grid]:
        return self._main, self._alternate

    @property
    def pictures(self) -> "InlinePictures":
        if not self._pictures:
            from .pictures.inline import InlinePictures  # most output has none, and it needs Pillow

            self._pictures = InlinePictures(self)
        return self._pictures

    def with_pictures(self, rows: list[Row]) -> list[Row]:
        """`rows` with the cells of pictures in place of their placeholders."""
        return self._pictures.resolved(rows) if self._pictures else rows

    def view(self) -> View:
        rows, wrapped_at, before = self.grid.rows, tuple(self.grid.wrapped_at), self.grid.before
        back, scrolled_off = self.scrolled_back, self.scrolled_off
        above = self.scrollback.last_lazily(MAX_ROWS_ABOVE)
        if self.grid is self._alternate:
            above, back, scrolled_off = (), 0, 0
        if back:
            lines = [*self.scrollback, *zip(rows, wrapped_at, strict=True)]
            top = len(self.scrollback) - back
            rows = [fitted(row, self.columns) for row, _ in lines[top : top + self.height]]
            wrapped_at = tuple(x for _, x in lines[top : top + self.height])
            before, above = unfinished_line(lines[:top]), tuple(lines[:top][-MAX_ROWS_ABOVE:])
        x, y = min(self.x, self.edge - 1), self.y + back
        cursor = (x, y) if CURSOR_SHOWN in self.modes and y < self.height else None
        shown = self.palette.applied(self.with_pictures(rows))
        shape, has_picture = self.cursor_shape, self.has_picture
        return View(shown, cursor, shape, wrapped_at, scrolled_off, before, has_picture, above)

    def resize(self, columns: int, height: int) -> None:
        if (columns, height) == (self.columns, self.height):
            return
        lost_above = max(self.y + 1 - height, 0)  # the cursor's row stays in sight
        self._alternate.crop(columns, height, lost_above)
        saved = self._saved.get(False, _SavedCursor())
        if self.is_alternate:
            x, y = self._reflow(columns, height, saved.x, saved.y)
            self._saved[False] = saved._replace(x=x, y=y)
            x, y = min(self.x, columns - 1), self.y - lost_above
        else:
            x, y = self._reflow(columns, height, self.x, self.y)
            self._saved[False] = saved._replace(y=min(max(saved.y + y - self.y, 0), height - 1))
        self.tab_stops |= {x for x in range(0, columns, TAB) if x >= self.columns}
        self.columns, self.height, self.top, self.bottom = columns, height, 0, height - 1
        self._clear_side_margins()
        self.x, self.y, self.held = x, y, None

    def _reflow(self, columns: int, height: int, x: int, y: int) -> tuple[int, int]:
        """Resize the main screen with its scrollback, and give its cursor's new place."""
        grid, old = self._main, [*self.scrollback]
        joined = old if self.keeps_scrollback else []
        rows = [*joined, *zip(self.with_pictures(grid.rows), grid.wrapped_at, strict=True)]
        # Shells and other line editors ask for bracketed paste while they read a line.
        is_editing = BRACKETED_PASTE in self.modes and not self.is_alternate
        layout = Buffer(rows, len(joined), x, len(joined) + min(y, self.height - 1))
        rows, top, x, y = resized(layout, columns, height, is_editing=is_editing)
        above = rows[:top] if self.keeps_scrollback else rewrapped(old, columns)
        grid.show(rows[top:], above if self.keeps_scrollback else rows[:top])
        self.scrollback.replace(above)
        self.scrolled_off += len(above) - len(old)
        self.scroll_back(0)
        return x, y - top

    # Character sets

    def designate(self, slot: int, charset: str | None) -> None:
        self.charsets = (*self.charsets[:slot], charset, *self.charsets[slot + 1 :])

    def invoke(self, slot: int) -> None:
        self.shift = slot

    # The cursor

    def set_cursor_shape(self, number: int) -> None:
        if number < len(_CURSOR_SHAPES):
            self.cursor_shape = _CURSOR_SHAPES[number]

    def save_cursor(self) -> None:
        origin, is_past_margin = ORIGIN in self.modes, self.x == self.edge < self.columns
        self._saved[self.is_alternate] = _SavedCursor(
            self.x, self.y, self.pen, self.charsets, self.shift, origin, is_past_margin
        )

    def save_cursor_or_set_side_margins(self, left: int, right: int) -> None:
        """One control has both meanings."""
        if SIDE_MARGINS in self.modes:
            self.set_side_margins(left - 1 if left else 0, (right or self.columns) - 1)
        elif not (left or right):
            self.save_cursor()

    def restore_cursor(self) -> None:
        saved = self._saved.get(self.is_alternate, _SavedCursor())
        x, y, self.pen, self.charsets, self.shift, origin, is_past_margin = saved
        self.modes = self.modes | {ORIGIN} if origin else self.modes - {ORIGIN}
        self.move_to(x - is_past_margin - self.left * origin, y - self.top * origin)
        if x == self.edge:  # the next letter was to wrap, and still does
            self.x = x

    # The scrollback

    def _keep(self, count: int) -> None:
        if self.keeps_scrollback and not self.is_alternate:
            rows = self._main.rows[:count]
            if self._pictures:
                rows = self._pictures.resolved(rows)
            self.scrollback.extend(zip(rows, self._main.wrapped_at))  # noqa: B905 (it is slower)
            self.scrolled_off += len(rows)
            if self.scrolled_back:  # the view stays on its text
                self.scroll_back(len(rows))

    def _clear_scrollback(self) -> None:
        self.scrollback.clear()
        self.scrolled_off = self.scrolled_back = 0

    def scroll_back(self, rows: int) -> None:
        """Move the view into the scrollback, or out of it, as a mouse wheel does."""
        self.scrolled_back = max(min(self.scrolled_back + rows, len(self.scrollback)), 0)

    def erase_in_display(self, part: int) -> None:
        """Clearing all of it clears the scrollback too, and 3 clears only that."""
        if (part in (2, 3) or (part, self.x, self.y) == (0, 0, 0)) and not self.is_alternate:
            self._clear_scrollback()
        super().erase_in_display(part)

    def can_skip_lines(self) -> bool:
        """Whether lines of text would simply wrap and scroll off, with nobody to see them."""
        is_plain = AUTOWRAP in self.modes and not (self.inserting or self.charsets[self.shift])
        scrolls_off = self.top == 0 and self.y <= self.bottom and not self._side_margins
        return is_plain and scrolls_off and self.columns > 1 and not self.scrolled_back

    def skip_lines(self, text: str, pen: Pen) -> None:
        """Go on in a new row as if lines with `text` had been written, and had left `pen`."""
        self.pen = pen
        self.grid.rows[self.y] = (pen.erased,) * self.columns

    # Modes

    def change_colours(self, command: str, arguments: list[str]) -> None:
        self.palette = self.palette.after(command, arguments)

    def set_title(self, title: str) -> None:
        self.title = title

    def save_title(self) -> None:
        self._saved_titles = [*self._saved_titles[-9:], self.title]  # xterm keeps ten

    def restore_title(self) -> None:
        if self._saved_titles:
            self.title = self._saved_titles.pop()

    def set_modify_other_keys(self, level: int) -> None:
        self.modify_other_keys = level

    def mode(self, mode: int) -> bool | None:
        """Whether a mode is on. None for one that this terminal does not have."""
        return {4: self.inserting, 20: self.newline_mode}.get(mode)

    def private_mode(self, mode: int) -> bool | None:
        if mode in ALTERNATE_SCREEN_MODES:
            return self.is_alternate
        if mode == SYNCHRONISED:
            return self.held is not None
        return mode in self.modes if mode in KEPT_MODES else None

    def set_mode(self, mode: int, on: bool) -> None:
        if mode == 4:
            self.inserting = on
        elif mode == 20:
            self.newline_mode = on

    def set_private_mode(self, mode: int, on: bool) -> None:
        if mode in MOUSE_TRACKING:
            self.modes -= MOUSE_TRACKING
        if mode in MOUSE_ENCODINGS and on:
            self.modes -= MOUSE_ENCODINGS
        if mode in KEPT_MODES:
            self.modes.add(mode) if on else self.modes.discard(mode)
        if mode == ORIGIN:
            self.move_to(0, 0)
        if mode == SIDE_MARGINS and not on:
            self._clear_side_margins()
        if mode == SYNCHRONISED:
            self.held = (self.held or self.view()) if on else None
        if mode in (1048, 1049) and on:
            self.save_cursor()
        if (mode == 1049 and on) or (mode == 1047 and not on and self.is_alternate):
            self._alternate.erase_rows(0, self.height, self.pen.erased)
        if mode in ALTERNATE_SCREEN_MODES:
            self.grid = self._alternate if on else self._main
        if mode in (1048, 1049) and not on:
            self.restore_cursor()
