"""Draws frames on a terminal, and restores the terminal on every way out."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style as RichStyle

from ...base.signals import exiting_on_signals, handling
from ...frames.changes import blank_rows
from ...frames.encodable import encodable
from ...frames.frame import MAX_SIZE, Frame, Size
from ...frames.style import BLANK, PLAIN, SWITCHES, Cell, Row, Style
from ...frames.text import cut
from ...picture.theme import Theme
from ..escapes import HIDE_CURSOR, RESET, SHOW_CURSOR, repaint, sgr, underline_sgr
from .capabilities import at_depth, colour_depth, in_theme, without_empty_force_color
from .modes import echo_off, stop_until_continued

Mode = Callable[[], AbstractContextManager[object]]

_ALTERNATE_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
# Without wrapping, a frame that meets a terminal in mid-resize cannot scroll it.
_NO_WRAPPING = "\x1b[?7l", "\x1b[?7h"
_BEGIN_UPDATE, _END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"
_ERASE = "\x1b[H\x1b[J"
_UNPAINTED = Cell("\0")
_DRAWING_CHARACTERS = "╔═╬┏━█▀▄▓▒░·…"


class LiveScreen:
    """The terminal that frames are drawn on. Unless it `is_live`, it can only `print`.

    A `theme` colours what is drawn, background and all, in place of the terminal's own colours.
    """

    def __init__(self, console: Console | None = None, theme: Theme | None = None) -> None:
        self.console = without_empty_force_color(console or Console())
        self._depth, self._theme = colour_depth(self.console), theme
        self._set_style = lru_cache(maxsize=4096)(self._sequence_for)
        self._shown: tuple[Row, ...] | None = None
        self._modes: list[Mode] = []
        self._active_modes = ExitStack()
        self._is_writing = self._stop_is_pending = False
        self._time_stopped = 0.0

    @property
    def is_live(self) -> bool:
        console = self.console
        # Under FORCE_COLOR rich takes a pipe for a terminal.
        is_terminal = console.is_terminal and console.file.isatty()
        return is_terminal and not (console.is_dumb_terminal or console.legacy_windows)

    @property
    def has_colour(self) -> bool:
        return self._depth is not None

    @property
    def size(self) -> Size:
        """As the terminal reports it. Rich prefers COLUMNS and LINES, which miss a resize."""
        with suppress(OSError, ValueError):
            columns, rows = os.get_terminal_size(self.console.file.fileno())
            if columns and rows:
                return columns, rows
        return self.console.size

    @property
    def frame_size(self) -> Size:
        """The largest frame that fits."""
        columns, rows = map(min, self.size, MAX_SIZE)
        return columns, rows

    def can_draw(self, words: str = "") -> bool:
        """Whether the output's encoding has boxes, blocks and `words`."""
        text = _DRAWING_CHARACTERS + words
        return encodable(text, self.console.encoding) == text

    def now(self) -> float:
        """Seconds on a clock that stands still between Ctrl-Z and `fg`."""
        return time.monotonic() - self._time_stopped

    @contextmanager
    def taken(self, mode: Mode = nullcontext, *, alternate: bool = True) -> Iterator[None]:
        """Hide the cursor and the echo and enter `mode`, until the end or a Ctrl-Z."""
        self._modes = [
            lambda: echo_off(self.console.file),
            lambda: self.switched(*_ALTERNATE_SCREEN) if alternate else self._main_screen(),
            lambda: self.switched(HIDE_CURSOR, _END_UPDATE + RESET + SHOW_CURSOR),
            lambda: self.switched(*_NO_WRAPPING),
            mode,
        ]
        with exiting_on_signals(), handling("SIGTSTP", self._on_stop), self._active_modes:
            with self._deferring_stop():
                self._enter()
            yield
            self._is_writing = True  # too late to stop and come back

    @contextmanager
    def switched(self, on: str, off: str) -> Iterator[None]:
        """Write the escape sequence `on` now, and `off` at the end."""
        try:
            self._write(on)
            yield
        finally:
            with suppress(OSError):  # a terminal that hung up cannot be restored
                self._write(off)

    def draw(self, frame: Frame) -> None:
        """Write the cells that changed, as one update."""
        with self._deferring_stop():
            size = self.size
            rows = fitted(frame, size).rows
            before, erase = self._shown, ""
            if before is None or (len(before[0]), len(before)) != size:
                before, erase = blank_rows(size), RESET + _ERASE
                if self._theme:  # not every terminal erases to the current background
                    before, erase = ((_UNPAINTED,) * size[0],) * size[1], self._set_style(PLAIN)
            self._shown = rows
            if changes := erase + repaint(before, rows, self._set_style):
                self._write(_BEGIN_UPDATE + changes + _END_UPDATE)

    def forget(self) -> None:
        """Have the next `draw` paint everything, as something else may have changed the screen."""
        self._shown = None

    def print(self, frame: Frame) -> None:
        """Print `frame` as ordinary lines, without its blank rows at the top and bottom."""
        filled = [y for y, row in enumerate(frame.rows) if _trimmed(row)]
        columns = self.size[0] if self.is_live else frame.size[0]
        segments = []
        for row in frame.rows[filled[0] : filled[-1] + 1] if filled else ():
            for style, run in groupby(_trimmed(cut(row, columns)), attrgetter("style")):
                text = encodable("".join([cell.char for cell in run]), self.console.encoding)
                if self.console.color_system and not self.console.legacy_windows:
                    text = underline_sgr(at_depth(style, self._depth)) + text  # rich has none
                segments.append(Segment(text, _rich_style(style)))
            segments.append(Segment.line())
        self.console.print(Segments(segments), crop=False)

    def _sequence_for(self, style: Style) -> str:
        themed = in_theme(style, self._theme, self._depth) if self._theme else style
        return sgr(at_depth(themed, self._depth))

    def _write(self, text: str) -> None:
        self.console.file.write(encodable(text, self.console.encoding))
        self.console.file.flush()

    def _enter(self) -> None:
        self.forget()
        for mode in self._modes:
            self._active_modes.enter_context(mode())

    @contextmanager
    def _main_screen(self) -> Iterator[None]:
        """The picture stays, so leave the cursor on the line beneath it."""
        try:
            yield
        finally:
            if filled := [y for y, row in enumerate(self._shown or (), 1) if _trimmed(row)]:
                with suppress(OSError):
                    self._write(f"\x1b[{filled[-1]};1H\n")

    @contextmanager
    def _deferring_stop(self) -> Iterator[None]:
        """Put off a Ctrl-Z. Its handler writes, which Python forbids in the middle of a write."""
        self._is_writing = True
        yield
        self._is_writing = False
        if self._stop_is_pending:
            self._on_stop()

    def _on_stop(self, *signal: object) -> None:
        self._stop_is_pending = self._is_writing
        if self._is_writing:
            return
        with self._deferring_stop():
            stopped_at = time.monotonic()
            self._active_modes.close()
            stop_until_continued()
            self._enter()
            self._time_stopped += time.monotonic() - stopped_at


def margins(inner: Size, outer: Size) -> tuple[int, int]:
    """The columns left of a fitted frame, and the rows above it."""
    return max(outer[0] - inner[0], 0) // 2, max(outer[1] - inner[1], 0) // 2


def fitted(frame: Frame, size: Size) -> Frame:
    """`frame` centred on a screen of `size`. One too large loses its right and bottom edges."""
    if frame.size == size:
        return frame
    left, top = margins(frame.size, size)
    before, after = (BLANK,) * left, (BLANK,) * (size[0] - left - frame.size[0])
    rows = list(blank_rows(size))
    for y, row in enumerate(frame.rows[: size[1]], top):
        rows[y] = before + cut(row, size[0]) + after
    return Frame(tuple(rows), frame.duration_ms, frame.marker)


def _trimmed(row: Row) -> Row:
    end = len(row)
    while end and row[end - 1] == BLANK:
        end -= 1
    return row[:end]


def _rich_style(style: Style) -> RichStyle:
    attributes = {name: getattr(style, name) or None for name in SWITCHES}
    return RichStyle(color=style.fg, bgcolor=style.bg, **attributes)
