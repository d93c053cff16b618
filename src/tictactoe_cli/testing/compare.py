"""Pairs the frames of two `.frames` files, and says how each pair differs."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..framefile.lines import Line, Place, flipped, row_of
from ..framefile.writer import FrameFile, StoredFrame
from ..frames.changes import blank_rows
from ..frames.frame import Size
from ..frames.style import Cell, Row
from .row_matching import Pair, matched_rows
from .sequence_matching import matches
from .stored_cursor import moved_cursor

Difference = Literal[
    "size",
    "text",
    "scrolled text",
    "cursor",
    "style",
    "timing",
    "marker",
    "exit status",
    "inserted",
    "removed",
]

# Frames that are equal are paired first, then those that are ever less alike. So an inserted frame
# is still found as such when every duration, or every colour, has changed as well.
_MATCH_KEYS: tuple[Callable[[StoredFrame], Hashable], ...] = (
    lambda frame: frame.compared,
    lambda frame: frame.lines,
    lambda frame: tuple([line.text for line in frame.lines]),
    lambda frame: frame.marker,
)


class Pairing(NamedTuple):
    """A frame's index on each side, or None on the side that lacks it."""

    expected: int | None
    actual: int | None
    changes: tuple[Difference, ...]


class Picture(NamedTuple):
    rows: tuple[Row, ...]
    """Without the cursor, if it moved."""
    cursor: Place | None = None


@dataclass(frozen=True)
class Comparison:
    expected: FrameFile
    actual: FrameFile
    steps: list[Pairing]

    @property
    def size(self) -> Size:
        """A screen that holds either side."""
        columns, rows = map(max, self.expected.size, self.actual.size)
        return columns, rows

    def rows(self, frame: StoredFrame) -> tuple[Row, ...]:
        columns, rows = self.size
        own = tuple(row_of(line, columns) for line in frame.lines)
        return own + blank_rows((columns, rows - len(own)))

    def pictures(self, old: StoredFrame, new: StoredFrame) -> tuple[Picture, Picture]:
        (old, was), (new, now) = _without_moved_cursor(old, new, self.size[0])
        return Picture(self.rows(old), was), Picture(self.rows(new), now)


def compare(expected: FrameFile, actual: FrameFile, *, with_timing: bool = True) -> Comparison:
    old, new = expected.stored, actual.stored
    columns = max(expected.size[0], actual.size[0])
    resized: tuple[Difference, ...] = ("size",) if expected.size != actual.size else ()
    if not with_timing:
        old, new = ([frame._replace(duration_ms=0) for frame in side] for side in (old, new))
    steps = []
    for i, j in _pairs(old, new, range(len(old)), range(len(new))):
        if i is None or j is None:
            steps.append(Pairing(i, j, ("inserted" if i is None else "removed",)))
        else:
            steps.append(Pairing(i, j, (*resized, *_changes(old[i], new[j], columns))))
    return Comparison(expected, actual, steps)


def moved_rows(old: StoredFrame, new: StoredFrame) -> list[Pair] | None:
    """Which row is which, if text has moved up or down."""
    return matched_rows(*([line.text for line in frame.lines] for frame in (old, new)))


def is_restyled(old: Cell, new: Cell) -> bool:
    """Whether only the style differs. A cell with another character is a change of text."""
    return old.char == new.char and old.style != new.style


def _pairs(
    old: Sequence[StoredFrame],
    new: Sequence[StoredFrame],
    left: range,
    right: range,
    level: int = 0,
) -> Iterator[Pair]:
    if not (left and right) or len(left) == len(right) == 1 or level == len(_MATCH_KEYS):
        yield from zip_longest(left, right)
        return
    key = _MATCH_KEYS[level]
    x = y = 0
    for i, j in matches([key(old[i]) for i in left], [key(new[j]) for j in right]):
        if (i, j) != (x, y):
            yield from _pairs(old, new, left[x:i], right[y:j], level + 1)
        yield left[i], right[j]
        x, y = i + 1, j + 1
    yield from _pairs(old, new, left[x:], right[y:], level + 1)


def _without_moved_cursor(
    old: StoredFrame, new: StoredFrame, columns: int
) -> list[tuple[StoredFrame, Place | None]]:
    """Each frame and its cursor, which is taken out of it unless both have it in one place."""
    cursors: Sequence[Place | None] = None, None
    was, now = old.terminal, new.terminal
    if not (was and now and was.knows_cursor and now.knows_cursor):
        cursors = moved_cursor(old.lines, new.lines, columns)
    elif was.cursor != now.cursor and old.lines != new.lines:
        cursors = was.cursor, now.cursor
    return [
        (frame._replace(lines=flipped(frame.lines, cursor, columns)), cursor)
        for frame, cursor in zip((old, new), cursors, strict=True)
    ]


def _changes(old: StoredFrame, new: StoredFrame, columns: int) -> Iterator[Difference]:
    was = now = None
    if old.lines != new.lines:
        (old, was), (new, now) = _without_moved_cursor(old, new, columns)
    rows = [(a, b) for a, b in zip_longest(old.lines, new.lines, fillvalue=Line()) if a != b]
    if any(a.text != b.text or a.shapes != b.shapes for a, b in rows):
        yield "text"
    if old.scrolled_text != new.scrolled_text:
        yield "scrolled text"
    if was or now:
        yield "cursor"
    if any(a.styles != b.styles for a, b in rows) and (pairs := moved_rows(old, new)):
        rows = [(old.lines[i], new.lines[j]) for i, j in pairs if i is not None and j is not None]
    cells = ((row_of(a, columns), row_of(b, columns)) for a, b in rows if a.styles != b.styles)
    if any(any(map(is_restyled, a, b)) for a, b in cells):
        yield "style"
    if old.duration_ms != new.duration_ms:
        yield "timing"
    if old.marker != new.marker:
        yield "marker"
    if old.exit_status != new.exit_status:
        yield "exit status"
