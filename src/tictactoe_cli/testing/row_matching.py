"""Pairs the lines of two texts, so that one new line does not make all those below it differ."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from operator import ne

from .sequence_matching import matches

Pair = tuple[int | None, int | None]
"""An index on each side, or None on the side that lacks the item."""

_MOST_PAIRS_TRIED = 400


def matched_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[Pair]:
    """Every line of both, in order. Equal lines are paired first, and then those that are alike."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[~n] != new[~n]), most - head)
    old_end, new_end = len(old) - tail, len(new) - tail
    yield from zip(range(head), range(head), strict=True)
    x = y = head
    for i, j in matches(old[head:old_end], new[head:new_end]):
        i, j = i + head, j + head
        if (i, j) != (x, y):
            yield from _alike(old, new, range(x, i), range(y, j))
        yield i, j
        x, y = i + 1, j + 1
    yield from _alike(old, new, range(x, old_end), range(y, new_end))
    yield from zip(range(old_end, len(old)), range(new_end, len(new)), strict=True)


def matched_rows(old: Sequence[str], new: Sequence[str]) -> list[Pair] | None:
    """The same for two screens. None unless text has moved, and that explains the difference.

    A drawing that moved is better compared cell by cell.
    """
    in_place = sum(map(ne, old, new))
    if in_place < 2:
        return None
    old, new = without_blank_end(old), without_blank_end(new)
    pairs = list(matched_lines(old, new))
    equal = [(i, j) for i, j in pairs if i is not None and j is not None and old[i] == new[j]]
    has_moved = any(i != j and any(map(str.isalnum, old[i])) for i, j in equal)
    return pairs if has_moved and len(pairs) - len(equal) <= in_place else None


def without_blank_end(rows: Sequence[str]) -> Sequence[str]:
    return rows[: next((n for n in range(len(rows), 0, -1) if rows[n - 1]), 0)]


def common_start(a: str, b: str) -> int:
    """How many characters are the same at the start of both."""
    return next((n for n, differs in enumerate(map(ne, a, b)) if differs), min(len(a), len(b)))


def _alike(old: Sequence[str], new: Sequence[str], left: range, right: range) -> Iterator[Pair]:
    def likeness(pair: tuple[int, int]) -> tuple[float, int]:
        a, b = old[pair[0]], new[pair[1]]
        was, now = set(a.split()), set(b.split())
        return len(was & now) / max(len(was), len(now), 1), common_start(a, b)

    if len(left) == len(right) or not 0 < len(left) * len(right) <= _MOST_PAIRS_TRIED:
        yield from zip_longest(left, right)
        return
    i, j = max(product(left, right), key=likeness)
    yield from _alike(old, new, range(left.start, i), range(right.start, j))
    yield i, j
    yield from _alike(old, new, range(i + 1, left.stop), range(j + 1, right.stop))
