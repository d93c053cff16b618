"""Finds text on a screen."""

from collections.abc import Iterator
from typing import Protocol

from ..frames.emulator.screen import Screen
from ..frames.frame import Frame
from .mouse import Position


class Searchable(Protocol):
    def search(self, text: str, /) -> object: ...


def matches(screen: Screen, pattern: Searchable, *, whole_screen: bool = True) -> bool:
    """Whether `pattern` is on the screen, or else on the cursor's line."""
    return any(pattern.search("\n".join(lines)) for lines in _readings(screen, whole_screen))


def is_in(frame: Frame, pattern: Searchable) -> bool:
    rows = frame.text.split("\n")
    return any(pattern.search("\n".join(lines)) for lines in (rows, map(str.rstrip, rows)))


def _readings(screen: Screen, whole_screen: bool) -> Iterator[list[str]]:
    """A pattern may end with a space, as "Name: " does, or with `$`, and may span a wrapped row."""
    view = screen.held or screen.view()
    rows = view.rows if whole_screen else [view.rows[screen.y]]
    yield (texts := ["".join([cell.char for cell in row]) for row in rows])
    yield list(map(str.rstrip, texts))
    lines = [line for line in view.lines() if whole_screen or screen.y in line.rows]
    yield [line.text for line in lines]
    yield [line.text.rstrip() for line in lines]
    for line in lines:
        if (cursor := (screen.x, screen.y)) in line.cells:  # such as after the prompt "> "
            yield [line.text[: max(line.cells.index(cursor), len(line.text.rstrip()))]]


def find(screen: Screen, text: str) -> Position | None:
    """The cell in the middle of the first place that shows `text`."""
    for line in (screen.held or screen.view()).lines():
        if (start := line.text.find(text)) >= 0:
            return line.cells[start + (len(text) - 1) // 2]
    return None
