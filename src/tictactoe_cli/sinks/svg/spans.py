"""An animation as groups of cells that come and go together. Each is drawn once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...frames.background import BackgroundFinder
from ...frames.changes import blank_rows, changed_cells
from ...frames.crop import is_blank
from ...frames.frame import Frame, Size
from ...frames.style import BLANK, Cell, Row
from ...picture.box_drawing import figure

# When a fifth of a group's cells are gone, the rest are written again. Left alone they would need
# animations of their own, which cost a browser time at every frame.
_REWRITE_RATIO = 5
# So are this many more cells of figures, which join into a path of few bytes.
_CHEAP_FIGURES = 40

PlacedCell = tuple[int, int, Cell]
"""A row, a column, and the cell there."""


class Span(NamedTuple):
    """Cells that appear together and disappear together."""

    cells: list[PlacedCell]
    start_ms: int
    end_ms: int
    in_still: bool
    """The still is the frame with the poster's marker, else the last that is not blank."""


@dataclass(eq=False, slots=True)
class _Group:
    """What is left of cells that were written together: a row's text, or figures of one kind."""

    start_ms: int
    places: set[int]
    """Counted in reading order."""
    cheap: int
    """How many of them cost next to nothing to write again."""


class SpanTracker:
    """Follows frames, and notes since when each cell has been as it is."""

    def __init__(self, size: Size, poster: str | None) -> None:
        self._poster = poster
        self.elapsed_ms = 0
        self._size = size
        self._rows: Sequence[Row] = blank_rows(size)
        self._group_at: dict[int, _Group] = {}
        self.still_ms: int | None = None
        self._background_of = BackgroundFinder()
        self.backgrounds: list[tuple[str | None, int]] = [(None, 0)]
        """Each background of the program's own, and when it comes."""

    def spans(self, frames: Iterable[Frame]) -> Iterator[Span]:
        """Each span as it ends."""
        for frame in self._noting_blank_end(frames):
            if frame.duration_ms:
                yield from self._show(frame.rows)
                if self._poster and frame.marker == self._poster and self.still_ms is None:
                    self.still_ms = self.elapsed_ms
                self.elapsed_ms += frame.duration_ms
        if not frame.duration_ms:  # it is what stays at the end, all the same
            yield from self._show(frame.rows)
            self.elapsed_ms += 1
        if self.still_ms is None:
            self.still_ms = self.elapsed_ms - 1
        yield from self._show(blank_rows(self._size))

    def _noting_blank_end(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """`frames`. Blank ones are held back, to put the still before them if they are the last."""
        held: list[Frame] = []
        for frame in frames:
            held.append(frame)
            if not is_blank(frame) or (self._poster and frame.marker == self._poster):
                yield from held
                held = []
        if held and self.elapsed_ms and self.still_ms is None:
            self.still_ms = self.elapsed_ms - 1
        yield from held

    def _show(self, rows: Sequence[Row]) -> list[Span]:
        if (background := self._background_of(rows)) != self.backgrounds[-1][0]:
            self.backgrounds.append((background, self.elapsed_ms))
        width, before = self._size[0], self._rows
        changed = {y * width + x for y, columns in changed_cells(before, rows) for x in columns}
        leaving = self._remove(changed)
        self._add(changed.union(*leaving.values()), rows)
        self._rows = rows
        still_ms = -1 if self.still_ms is None else self.still_ms
        return [
            Span(self._cells(places, before), start_ms, self.elapsed_ms, start_ms <= still_ms)
            for start_ms, places in sorted(leaving.items())
        ]

    def _remove(self, changed: set[int]) -> dict[int, set[int]]:
        """The places that changed or are better written again, by when they were written."""
        leaving: dict[int, set[int]] = defaultdict(set)
        for group in filter(None, set(map(self._group_at.get, changed))):
            gone = group.places & changed
            if len(gone) * _REWRITE_RATIO + group.cheap >= len(group.places):
                gone = group.places.copy()
            group.places -= gone
            leaving[group.start_ms] |= gone
        return leaving

    def _add(self, places: set[int], rows: Sequence[Row]) -> None:
        kinds: dict[Hashable, set[int]] = defaultdict(set)
        width = self._size[0]
        for place in places:
            if (cell := rows[place // width][place % width]) == BLANK:
                self._group_at.pop(place, None)
            elif shape := _figure_kind(cell.char):
                kinds[shape, cell.style].add(place)
            else:
                kinds[place // width].add(place)
        for kind, alike in kinds.items():
            group = _Group(self.elapsed_ms, alike, 0 if isinstance(kind, int) else _CHEAP_FIGURES)
            self._group_at.update(dict.fromkeys(alike, group))

    def _cells(self, places: set[int], rows: Sequence[Row]) -> list[PlacedCell]:
        width = self._size[0]
        return [(y := place // width, x := place % width, rows[y][x]) for place in sorted(places)]


@lru_cache(maxsize=8192)
def _figure_kind(char: str) -> tuple[bool, bool] | None:
    """The same for figures that mostly share a path, at any size. None for text."""
    shape = figure(char, 10, 20)
    return (shape.solid, shape.dotted) if shape else None
