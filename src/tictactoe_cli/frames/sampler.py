"""Takes frames of a screen as time passes. Casts and captures both get theirs this way."""

import math
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import lru_cache

from ..errors import check_range
from .cursor import joined_cursor, reversed_at
from .emulator.screen import Screen
from .emulator.view import View
from .frame import MAX_DURATION_MS, Cursor, Frame, Size
from .style import Row, Wraps
from .text import fitted

LAST_SCREEN_MS = 3000

_fitted = lru_cache(maxsize=1024)(fitted)  # so that rows which were shared stay shared


class FrameSampler:
    """Gives a frame for each picture on a screen, once it is known how long the picture stayed.

    Call `advance` before each write, resize or marker, and `finish` at the end.
    """

    def __init__(self, screen: Screen, min_size: Size = (1, 1), *, cursor: bool) -> None:
        """A frame has the size that the screen has at the time, padded to `min_size`."""
        self._screen, self._min_size, self._shows_cursor = screen, min_size, cursor
        self.now_ms = self._since_ms = 0
        self._rows: tuple[Row, ...] = ()
        """The picture that has stood from `_since_ms` to `now_ms`."""
        self._cursor: Cursor | None = None
        self.marker: str | None = None
        """That of the picture that stands now."""
        self._scrolled_off = 0
        self._wraps: Wraps | None = None
        self._has_picture = False
        self._new_markers: tuple[str | None, ...] = ()
        """Those of this very moment."""

    def mark(self, name: str) -> None:
        """Begin a frame at this moment, with this marker."""
        self._new_markers += (name,)

    def advance(self, time_ms: int) -> Iterator[Frame]:
        """Let the screen stand as it is until `time_ms`. Time never steps back."""
        if time_ms > self.now_ms:
            yield from self._sample(self._screen.held or self._screen.view())
            self.now_ms = time_ms

    def finish(self) -> Iterator[Frame]:
        """The last screen lasts until now, or long enough to be read."""
        yield from self._sample(self._screen.view())
        yield self._frame(max(self.now_ms - self._since_ms, LAST_SCREEN_MS))

    def unfinished(self, *markers: str) -> Iterator[Frame]:
        """What `finish` would give now, after `markers`. The sampler goes on as if not asked."""
        fork = copy(self)
        fork._new_markers += markers
        return fork.finish()

    def snapshot(self) -> Frame:
        """The screen as it shows now, as a frame that is no part of the animation."""
        rows, cursor = self._picture(view := self._screen.held or self._screen.view())
        return Frame(rows, cursor=cursor, wraps=view.wraps, has_picture=view.has_picture)

    def _sample(self, view: View) -> Iterator[Frame]:
        rows, cursor = self._picture(view)
        if not self._new_markers and rows != self._rows:
            self._new_markers = (None,)
        for marker in self._new_markers:
            if self._rows:
                yield self._frame(self.now_ms - self._since_ms)
            self._rows, self._since_ms, self.marker = rows, self.now_ms, marker
            self._cursor, self._wraps, self._has_picture = cursor, view.wraps, view.has_picture
        self._new_markers = ()
        self._scrolled_off = view.scrolled_off
        if cursor != self._cursor:
            self._cursor = joined_cursor(self._cursor, cursor, self.now_ms - self._since_ms)

    def _frame(self, duration_ms: int) -> Frame:
        ms, cursor, lost = min(duration_ms, MAX_DURATION_MS), self._cursor, self._scrolled_off
        return Frame(
            self._rows,
            ms,
            self.marker,
            cursor=cursor,
            scrolled_off=lost,
            wraps=self._wraps,
            has_picture=self._has_picture,
        )

    def _picture(self, view: View) -> tuple[tuple[Row, ...], Cursor | None]:
        rows = _padded_rows(view.rows, self._min_size)
        if not (view.cursor and self._shows_cursor):
            return rows, None
        x, y = view.cursor
        if not rows[y][x].char:  # the second half of a wide grapheme
            x -= 1
        return reversed_at(rows, x, y), Cursor(x, y, view.cursor_shape)


def check_idle(seconds: float | None) -> None:
    if seconds is not None:
        check_range("idle", seconds, 0.001, math.inf)


def padded(frames: Iterable[Frame]) -> list[Frame]:
    """The frames of a screen that was resized, filled with blanks up to the largest size."""
    frames = list(frames)
    columns, rows = map(max, zip((1, 1), *(frame.size for frame in frames), strict=True))
    return [replace(frame, rows=_padded_rows(frame.rows, (columns, rows))) for frame in frames]


def _padded_rows(rows: tuple[Row, ...], min_size: Size) -> tuple[Row, ...]:
    columns, height = max(min_size[0], len(rows[0])), min_size[1]
    if len(rows[0]) == columns and len(rows) >= height:
        return rows
    return tuple([_fitted(row, columns) for row in rows + ((),) * (height - len(rows))])
