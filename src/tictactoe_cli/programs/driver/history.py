"""Each screen since the last input, however briefly it showed, for the `Wait` of keys and tapes.

The real screen is only looked at between two reads, and by then text may be gone. So the output is
kept, and a search plays it on a second screen, which stops for a look whenever new text is about
to be overwritten or to scroll away. What is found then depends on the output alone: not on the
clock, the test's speed or where a read ended. Nothing is played until somebody searches.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...base.patterns import AnyPattern
from ...frames.emulator.dispatcher import CHUNK_SIZE
from ...frames.emulator.emulator import PIECE_SIZE, Emulator
from ...frames.emulator.watched import WatchedScreen
from ...frames.frame import Frame, Size
from ...frames.search import Match, Position, matches
from ...frames.style import Row


class _Run(NamedTuple):
    """Cells of one row that were written together."""

    y: int
    first_x: int
    last_x: int

    def overlaps(self, match: Match) -> bool:
        begins_in_time = (self.y, self.first_x) <= match.last[::-1]
        return begins_in_time and (self.y, self.last_x) >= (match.y, match.x)


@dataclass
class _Look:
    frame: Frame
    cursor: Position
    unused: list[_Run]
    """What was written since the look before and the text that was last waited for, in order."""

    def matches(self, pattern: AnyPattern) -> Iterator[tuple[int, Match]]:
        """Each match that covers some unused run, after the number of the run where it ends."""
        runs = self.unused
        for match in matches(self.frame, pattern, cursor=self.cursor) if runs else ():
            if covered := [number for number, run in enumerate(runs) if run.overlaps(match)]:
                yield max(covered, key=runs.__getitem__), match


class History:
    def __init__(self, size: Size) -> None:
        self._screen = _RunScreen(size, self._look)
        self._emulator = Emulator(self._screen)
        self._unplayed: deque[bytes | Size] = deque()
        self.unplayed_bytes = 0
        self._played = self._stale = 0
        """How many pieces have been played, and how many came before the last input."""
        self._waits: deque[tuple[AnyPattern, int]] = deque()
        """Those that have ended without a search, each with how many pieces had come by then."""
        self._looks: deque[_Look] = deque()

    def add(self, output_or_size: bytes | Size) -> None:
        if isinstance(output := output_or_size, bytes):
            self.unplayed_bytes += len(output)
            self._unplayed += (
                output[n : n + CHUNK_SIZE] for n in range(0, len(output), CHUNK_SIZE)
            )
        else:
            self._unplayed.append(output_or_size)

    def restart(self) -> None:
        """An input was sent, so what has been written until now no longer counts."""
        self._stale = self._played + len(self._unplayed)
        for each in self._waits, self._looks:
            each.clear()

    def pass_over(self, pattern: AnyPattern) -> None:
        """A wait has ended without a search. The next goes on after its pattern."""
        self._waits.append((pattern, self._played + len(self._unplayed)))

    def find_next(self, pattern: AnyPattern, pieces: int | None = None) -> Match | None:
        """The first match written since the last input or wait, in so many more pieces or all."""
        end = self._played + (len(self._unplayed) if pieces is None else pieces)
        while self._waits:
            earlier, its_end = self._waits[0]
            if not self._search(earlier, min(its_end, end)) and end < its_end:
                return None
            self._waits.popleft()
        return self._search(pattern, end)

    def _search(self, pattern: AnyPattern, end: int) -> Match | None:
        while self._looks or self._play(end):
            look = self._looks[0]
            if found := min(look.matches(pattern), default=None, key=_first):
                number, match = found
                run, *later = look.unused[number:]
                rest = run._replace(first_x=match.last[0] + 1)
                has_rest = run.y == match.last[1] and rest.first_x <= rest.last_x
                look.unused = [rest] * has_rest + later
                return match
            self._looks.popleft()
        return None

    def _play(self, end: int) -> bool:
        """Play output until there is something to look at. False if there is none."""
        while self._unplayed and self._played < end and not self._looks:
            piece = self._unplayed.popleft()
            self._screen.is_watched = self._played >= self._stale
            self._played += 1
            if isinstance(piece, bytes):
                piece += self._take_stale(min(self._stale, end))
                self.unplayed_bytes -= len(piece)
                self._emulator.write(piece)
            else:
                self._screen.resize(*piece)
            self._screen.report()
        return bool(self._looks)

    def _take_stale(self, end: int) -> bytes:
        """The next output before `end`. Nobody looks at it, so it is quickest in one write."""
        pieces = []
        for _ in range(min(end - self._played, PIECE_SIZE // CHUNK_SIZE)):
            if not isinstance(piece := self._unplayed[0], bytes):
                break
            pieces.append(piece)
            self._unplayed.popleft()
        self._played += len(pieces)
        return b"".join(pieces)

    def _look(self, runs: list[_Run]) -> None:
        screen = self._screen
        view = screen.view()
        self._looks.append(_Look(Frame(view.rows, wraps=view.wraps), (screen.x, screen.y), runs))


class _RunScreen(WatchedScreen):
    """Says, at each look, which cells were written since the one before."""

    def __init__(self, size: Size, on_look: Callable[[list[_Run]], None]) -> None:
        self._on_look, self._runs = on_look, list[_Run]()
        self._ends: dict[int, int] = {}
        """For each row, the last column of its runs."""
        super().__init__(*size, self._report_runs)

    def _report_runs(self) -> None:
        if runs := self._runs:
            self._runs, self._ends = [], {}
            self._on_look(runs)

    def _put(self, cells: Row) -> None:
        if self.x <= self._ends.get(self.y, -1):  # even with the same text: runs must not overlap
            self.report()
        super()._put(cells)
        if self.is_watched and any(cell.char != " " for cell in cells):
            self._runs.append(_Run(self.y, self.x, self.x + len(cells) - 1))
            self._ends[self.y], self.has_new_text = self._runs[-1].last_x, True

    def scroll(self, up: int) -> None:
        """In a flood of lines, one look for every half screen is enough."""
        is_low = self._ends and min(self._ends) > self.height // 2
        if not (up == 1 and is_low and self.top == 0 and self.bottom == self.height - 1):
            super().scroll(up)
            return
        self.has_new_text = False
        super().scroll(up)
        self._runs = [_Run(y - 1, first_x, last_x) for y, first_x, last_x in self._runs]
        self._ends = {y - 1: x for y, x in self._ends.items()}
        self.has_new_text = True


def _first(found: tuple[int, Match]) -> int:
    return found[0]
