"""Puts rows above a screen: those that scrolled off it, or the command that it shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .crop import is_blank
from .cursor import without_cursor
from .emulator.emulator import Emulator
from .emulator.screen import Screen
from .frame import Frame
from .sampler import LAST_SCREEN_MS
from .style import Row, Wraps
from .text import fitted, printable

_MAX_PROMPT_ROWS = 50


def still_with_scrollback(frames: Iterable[Frame], screen: Screen) -> Iterator[Frame]:
    """One frame: the last that is not blank, beneath what had scrolled off `screen` by then.

    `frames` are taken of `screen`.
    """
    frames = iter(frames)
    last = frame = next(frames)
    for frame in frames:
        if frame.scrolled_off or not is_blank(frame):
            last = frame
    if last.cursor and last.cursor.x == 0:  # after the last line, it would only add a row
        last = without_cursor(last)
    kept, scrolled_since = list(screen.scrollback), screen.scrolled_off - last.scrolled_off
    rows = kept[: max(len(kept) - scrolled_since, 0)] if scrolled_since >= 0 else []
    last = beneath_scrollback(rows, screen, last)
    lost = last.scrolled_off - len(rows)
    last = replace(last, exit_status=frame.exit_status)
    yield replace(last, duration_ms=LAST_SCREEN_MS, marker=None, scrolled_off=lost)


def beneath_scrollback(kept: list[tuple[Row, int]], screen: Screen, frame: Frame) -> Frame:
    """`frame` beneath rows of the scrollback of `screen`, each with where it wrapped."""
    if kept and frame.wraps:  # the start of its first line is now in sight
        frame = replace(frame, wraps=frame.wraps._replace(before=(), above=()))
    return _beneath(screen.palette.applied([row for row, _ in kept]), [x for _, x in kept], frame)


def with_prompt(frames: Iterable[Frame], command: str) -> Iterator[Frame]:
    """`frames` beneath `$ command`. The program keeps its whole screen, and cannot erase it."""
    rows: tuple[Row, ...] = ()
    for frame in frames:
        if not rows:
            screen = Screen(frame.size[0], _MAX_PROMPT_ROWS)
            Emulator(screen).write(f"\x1b[1;32m$\x1b[m {printable(command)}")
            rows = screen.view().rows[: screen.y + 1]
        yield _beneath(rows, screen.grid.wrapped_at[: len(rows)], frame)


def _beneath(rows: tuple[Row, ...], wrapped_at: list[int], frame: Frame) -> Frame:
    above = [fitted(row, frame.size[0]) for row in rows]
    cursor = frame.cursor and frame.cursor._replace(y=frame.cursor.y + len(rows))
    wraps = frame.wraps or Wraps()
    wraps = wraps._replace(at=(*wrapped_at, *wraps.at), top=wraps.top + len(rows))
    return replace(frame, rows=(*above, *frame.rows), cursor=cursor, wraps=wraps)
