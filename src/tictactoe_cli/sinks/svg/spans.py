"""An animation as groups of cells that come and go together. Each is drawn once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...frames.changes import blank_rows, changed_cells
from ...frames.crop import is_blank
from ...frames.frame import Frame, Size
from ...frames.style import BLANK, Cell, Row

# When a fifth of the cells that came to a row together are gone, the rest are written again.
# Left alone they would need animations of their own, which cost a browser time at every frame.
_REWRITE_RATIO = 5

PlacedCell = tuple[int, int, Cell]
"""A row, a column, and the cell there."""


class Span(NamedTuple):
    """Cells that appear together and disappear together."""

    cells: list[PlacedCell]
    start_ms: int
    end_ms: int
    in_still: bool
    """The still is the frame with the poster's marker, else the last that is not blank."""


class SpanTracker:
    """Follows frames, and notes since when each cell has been as it is."""

    def __init__(self, size: Size, poster: str | None) -> None:
        self._poster = poster
        self.elapsed_ms = 0
        self._size = size
        self._rows: Sequence[Row] = blank_rows(size)
        self._written: list[dict[int, set[int]]] = [{} for _ in self._rows]
        """For each row, the columns that are not blank, by when they were written."""
        self._still_ms: int | None = None

    def spans(self, frames: Iterable[Frame]) -> Iterator[Span]:
        """Each span as it ends."""
        for frame in self._noting_blank_end(frames):
            if frame.duration_ms:
                yield from self._show(frame.rows)
                if self._poster and frame.marker == self._poster and self._still_ms is None:
                    self._still_ms = self.elapsed_ms
                self.elapsed_ms += frame.duration_ms
        if not frame.duration_ms:  # it is what stays at the end, all the same
            yield from self._show(frame.rows)
            self.elapsed_ms += 1
        if self._still_ms is None:
            self._still_ms = self.elapsed_ms - 1
        yield from self._show(blank_rows(self._size))

    def _noting_blank_end(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """`frames`. Blank ones are held back, to put the still before them if they are the last."""
        held: list[Frame] = []
        for frame in frames:
            held.append(frame)
            if not is_blank(frame) or (self._poster and frame.marker == self._poster):
                yield from held
                held = []
        if held and self.elapsed_ms and self._still_ms is None:
            self._still_ms = self.elapsed_ms - 1
        yield from held

    def _show(self, rows: Sequence[Row]) -> list[Span]:
        leaving: dict[int, list[PlacedCell]] = defaultdict(list)
        for y, columns in changed_cells(self._rows, rows):
            changed, groups = set(columns), self._written[y]
            for start_ms, group in list(groups.items()):
                if gone := group & changed:
                    if len(gone) * _REWRITE_RATIO >= len(group):
                        gone = groups.pop(start_ms)
                        changed |= gone
                    else:
                        group -= gone
                    leaving[start_ms] += [(y, x, self._rows[y][x]) for x in sorted(gone)]
            if written := {x for x in changed if rows[y][x] != BLANK}:
                groups[self.elapsed_ms] = written
        self._rows = rows
        still_ms = -1 if self._still_ms is None else self._still_ms
        return [
            Span(cells, start_ms, self.elapsed_ms, in_still=start_ms <= still_ms)
            for start_ms, cells in leaving.items()
        ]
