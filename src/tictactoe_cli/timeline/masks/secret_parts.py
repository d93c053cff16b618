"""Finds the parts of a secret that are on the screen while it is typed, printed or erased.

A pattern matches only the whole secret. So each match is followed through the frames before and
after its own. Where a line has only gained or lost text, what is left of the match is a *part*, and
is followed on in turn. Text that never becomes a match is never a part.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ...frames.frame import Frame
from .edits import TOO_LONG_FOR_CHANCE, parts_left
from .rules import Rule
from .screen_lines import FrameLines, LetterRange, LineReader, PlacedLine

MAX_FRAMES_AHEAD = 2000
"""A frame is held back until so many more have come, since any of them may complete a secret."""
# Scrolling moves a line up by any distance. One that is far lower down is another line.
_MAX_ROWS_DOWN = 3


def with_lines(
    frames: Iterable[Frame], rules: Sequence[Rule]
) -> Iterator[tuple[Frame, list[PlacedLine]]]:
    """Each frame, and its lines with their matches and their parts of secrets."""
    held: deque[FrameLines] = deque()
    failure = None
    try:
        for newest in map(LineReader(rules).read, frames):
            if held:
                _follow(held[-1].screen, newest.screen, is_forward=True)
            held.append(newest)
            for later, earlier in pairwise(reversed(held)):
                is_new = _follow_scrolled(
                    later.above + later.screen, earlier.above + earlier.screen
                )
                if not (_follow(later.screen, earlier.screen, is_forward=False) or is_new):
                    break
            if len(held) > MAX_FRAMES_AHEAD:
                yield held.popleft().finished()
    except Exception as error:  # which comes after the frames before it, as it would without masks
        failure = error
    while held:
        yield held.popleft().finished()
    if failure:
        raise failure


def _follow_scrolled(later: list[PlacedLine], earlier: list[PlacedLine]) -> bool:
    """Add their parts to the lines that have since grown and scrolled. Say if any were new.

    The terminal has counted the rows, so this needs no guess, even among many copies of a secret.
    """
    sources = {each.row: each for each in later if each.parts or each.line.matches}
    is_new = False
    for target in earlier if sources else ():
        source, letters = sources.get(target.row), target.line.letters
        if (
            source
            and (source.top != target.top or target.top < 0)
            and source.line.letters.startswith(letters)
        ):
            left = [span for span in source.secrets if span.start < len(letters)]
            is_new |= target.add(span._replace(end=min(span.end, len(letters))) for span in left)
    return is_new


def _follow(known: list[PlacedLine], other: list[PlacedLine], *, is_forward: bool) -> bool:
    """Add to `other` the parts of the secrets in its neighbour `known`. Say if any were new."""
    if not (sources := [each for each in known if each.parts or each.line.matches]):
        return False
    change, is_new = _Change(known, other, is_forward), False
    for source in sources:
        if source.parts and (copy := change.copy_of(source)):
            is_new |= copy.add(source.parts)
        for target in change.edits_of(source):
            is_new |= target.add(change.parts_in(target, source))
    return is_new


class _Change:
    """How the lines of the screen `other` differ from those of its neighbour `known`."""

    def __init__(self, known: list[PlacedLine], other: list[PlacedLine], is_forward: bool) -> None:
        self._is_forward = is_forward
        self._in_place = {_place(each): each for each in other}
        known_places = set(map(_place, known))
        self._moved = [each for place, each in self._in_place.items() if place not in known_places]
        self._gained = Counter([each.line.letters for each in other])
        self._gained.subtract([each.line.letters for each in known])
        self._edited = [
            e for e in self._moved if e.line.letters and self._gained[e.line.letters] > 0
        ]

    def copy_of(self, source: PlacedLine) -> PlacedLine | None:
        """The same line: in its place, or else the nearest that has moved."""
        copies = (
            each
            for each in self._moved
            if each.line.letters == source.line.letters and _may_be_one(each, source)
        )
        return self._in_place.get(_place(source)) or min(
            copies, key=lambda each: abs(each.top - source.top), default=None
        )

    def edits_of(self, source: PlacedLine) -> list[PlacedLine]:
        """The lines that may be `source` with more or less text."""
        if self._is_forward and self._gained[source.line.letters] >= 0:
            return []  # it is still there, so no other line is what is left of it
        down = 1 if self._is_forward else -1
        near = (each for each in self._edited if (each.top - source.top) * down <= _MAX_ROWS_DOWN)
        return [each for each in near if _may_be_one(each, source)]

    def parts_in(self, target: PlacedLine, source: PlacedLine) -> list[LetterRange]:
        """A line that seems to have stayed may be a new copy, which scrolled to that row.

        A short part then counts only where it is being typed.
        """
        if not (parts := [*parts_left(source, target)]) or _place(source) not in self._in_place:
            return parts
        is_typing = not self._is_forward and target.cursor == target.line.columns[-1] + 1
        return [part for part in parts if is_typing or part.end - part.start >= TOO_LONG_FOR_CHANCE]


def _may_be_one(target: PlacedLine, source: PlacedLine) -> bool:
    """A very short line may recur by chance, so it must have stayed or scrolled."""
    is_long = min(len(source.line.letters), len(target.line.letters)) >= TOO_LONG_FOR_CHANCE
    return is_long or target.top == source.top or target.row == source.row


def _place(placed: PlacedLine) -> tuple[int, str]:
    return placed.top, placed.line.letters
