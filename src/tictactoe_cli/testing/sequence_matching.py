"""Finds what two sequences have in common, in time that grows with their length.

difflib is quadratic on the repetitive sequences that animations are. Here items that occur once
on each side serve as anchors, and the stretches between them get an edit search of bounded depth.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

Anchor = tuple[int, int]

_EDITS_AHEAD = 24


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Anchor]:
    """Positions of equal items, rising on both sides."""
    numbers: dict[Hashable, int] = {}
    a, b = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    found: list[Anchor] = []
    i = j = 0
    for next_i, next_j in [*_anchors(a, b), (len(a), len(b))]:
        found += [(i + x, j + y) for x, y in _between_anchors(a[i:next_i], b[j:next_j])]
        found.append((next_i, next_j))
        i, j = next_i + 1, next_j + 1
    return found[:-1]


def _anchors(a: list[int], b: list[int]) -> list[Anchor]:
    """The most items, of those that occur once on each side, that keep their order."""
    in_a, in_b = Counter(a), Counter(b)
    places = {item: j for j, item in enumerate(b) if in_a[item] == in_b[item] == 1}
    ends: list[Anchor] = []  # at n, the lowest end of a rising chain of n + 1 anchors
    before: dict[Anchor, Anchor | None] = {}
    for anchor in ((i, places[item]) for i, item in enumerate(a) if item in places):
        length = bisect_left(ends, anchor[1], key=lambda end: end[1])
        before[anchor] = ends[length - 1] if length else None
        ends[length : length + 1] = [anchor]

    chain = ends[-1:]
    while chain and (previous := before[chain[-1]]):
        chain.append(previous)
    return chain[::-1]


def _between_anchors(a: list[int], b: list[int]) -> Iterator[Anchor]:
    if set(a).isdisjoint(b):
        return
    # With both common ends taken off, one insertion is found whole, however long it is.
    head = _run_length(a, b, 0, 0)
    tail = _run_length(a[head:][::-1], b[head:][::-1], 0, 0)
    a, b = a[: len(a) - tail], b[: len(b) - tail]

    i = j = 0
    while i < len(a) and j < len(b):
        path = _furthest_path(a, b, i, j)
        yield from path.matches()
        i, j = path.i, path.j
    yield from zip(range(len(a), len(a) + tail), range(len(b), len(b) + tail), strict=True)


class _Path(NamedTuple):
    """A way to (i, j): the path `before`, one edit, and then a `run` of equal items."""

    i: int
    j: int
    run: int
    before: "_Path | None"

    def matches(self) -> Iterator[Anchor]:
        if self.before:
            yield from self.before.matches()
        yield from ((self.i - back, self.j - back) for back in range(self.run, 0, -1))


def _furthest_path(a: list[int], b: list[int], i: int, j: int) -> _Path:
    """How far a few replacements, insertions and removals lead from (i, j), after Ukkonen."""
    run = _run_length(a, b, i, j)
    best = {i - j: _Path(i + run, j + run, run, None)}  # for each shift between the sides
    whole_shift = len(a) - len(b)
    for _ in range(_EDITS_AHEAD):
        if whole_shift in best and best[whole_shift].i == len(a):
            return best[whole_shift]
        paths = list(best.values())
        for down, right in (1, 1), (1, 0), (0, 1):
            for path in paths:
                x, y = path.i + down, path.j + right
                if x <= len(a) and y <= len(b) and (x - y not in best or best[x - y].i < x):
                    run = _run_length(a, b, x, y)
                    best[x - y] = _Path(x + run, y + run, run, path)
    # The shift that a path leaves to be made up for counts against it.
    return max(best.values(), key=lambda p: p.i + p.j - abs(p.i - p.j - whole_shift))


def _run_length(a: list[int], b: list[int], i: int, j: int) -> int:
    run, most = 0, min(len(a) - i, len(b) - j)
    while run < most and a[i + run] == b[j + run]:
        run += 1
    return run
