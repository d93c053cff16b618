"""What differs between two pictures of one size."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne

from .style import BLANK, Row


def blank_rows(size: tuple[int, int]) -> tuple[Row, ...]:
    columns, rows = size
    return ((BLANK,) * columns,) * rows


def changed_cells(before: Sequence[Row], after: Sequence[Row]) -> Iterator[tuple[int, list[int]]]:
    """Each row that differs, with the columns where it does.

    A wide grapheme that changed is listed at its first column, and perhaps at its second.
    """
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old is not new and old != new:
            yield y, list(compress(count(), map(ne, old, new)))


def changed_spans(row: Row, columns: Sequence[int], gap: int = 0) -> list[tuple[int, int]]:
    """`columns` as (start, end) ranges of whole graphemes, joined across up to `gap` cells."""
    spans: list[tuple[int, int]] = []
    for x in columns:
        end = x + 2 if x + 1 < len(row) and not row[x + 1].char else x + 1
        if spans and x <= spans[-1][1] + gap:
            spans[-1] = spans[-1][0], end
        else:
            spans.append((x, end))
    return spans
