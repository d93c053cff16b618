"""Shows where two pictures differ, in plain text that fits 80 columns and a log file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from ..errors.wording import counted
from ..framefile.lines import spell_spans, style_name
from ..frames.changes import changed_cells, changed_spans
from ..frames.style import Cell, Row, Style
from ..frames.text import cut
from .compare import is_restyled

_PANEL_COLUMNS, _PANEL_ROWS = 22, 9
_STACK_COLUMNS, _STACK_ROWS = 58, 3
_RESTYLINGS_NAMED = 3


class _Diff(NamedTuple):
    """Two pictures, and the columns that differ in each row that does."""

    old: Sequence[Row]
    new: Sequence[Row]
    changed: dict[int, list[int]]

    @property
    def columns(self) -> range:
        changed = self.changed.values()
        return range(min(xs[0] for xs in changed), max(xs[-1] for xs in changed) + 1)

    @property
    def rows(self) -> range:
        return range(min(self.changed), max(self.changed) + 1)

    def leftmost(self) -> "_Diff":
        """The changes up to the first two columns without any, as those of one sprite would be."""
        columns = set(chain(*self.changed.values()))
        end = next(x for x in count(min(columns)) if x not in columns and x + 1 not in columns)
        changed = {y: [x for x in xs if x < end] for y, xs in self.changed.items() if xs[0] < end}
        return self._replace(changed=changed)

    def cells(self) -> Iterator[tuple[Cell, Cell]]:
        return ((self.old[y][x], self.new[y][x]) for y, xs in self.changed.items() for x in xs)

    def views(self, y: int, window: range) -> tuple[str, str, str]:
        """Part of a row: as it was, as it is, and with a caret for each cell that differs."""
        spans = changed_spans(self.new[y], self.changed.get(y, ()))
        carets = "".join("^" if any(a <= x < b for a, b in spans) else " " for x in window)
        return _text(self.old[y], window), _text(self.new[y], window), carets

    def window(self, wanted: range, width: int) -> range:
        """`width` columns around `wanted`, or from its start if it is wider."""
        screen = len(self.old[0])
        start = wanted.start - max(width - len(wanted), 0) // 2
        start = max(min(start, screen - width), 0)
        return range(start, min(start + width, screen))


def excerpt(old: Sequence[Row], new: Sequence[Row], labels: tuple[str, str]) -> Iterator[str]:
    """Lines that point out the cells that differ, or none if the pictures are equal."""
    diff = _Diff(old, new, dict(changed_cells(old, new)))
    if not diff.changed:
        return
    yield from _summary(diff, labels)
    yield ""
    # A change as tall as a sprite reads best as a picture, and one as wide as a sentence as rows.
    for sprite in diff, diff.leftmost():
        if len(sprite.changed) > _STACK_ROWS and len(sprite.columns) <= _PANEL_COLUMNS:
            yield from _panels(diff, sprite, labels)
            return
    yield from _stack(diff, labels)


def _summary(diff: _Diff, labels: tuple[str, str]) -> Iterator[str]:
    was, now = labels
    total = sum(map(len, diff.changed.values()))
    rows, columns = _axis_range("row", diff.rows), _axis_range("column", diff.columns)
    yield f"  {counted(total, 'cell')} in {rows}, {columns}"
    if retyped := next(((old, new) for old, new in diff.cells() if old.char != new.char), None):
        yield f"  first character: {was} {_cell(retyped[0])}, {now} {_cell(retyped[1])}"
    restyled = Counter((old.style, new.style) for old, new in diff.cells() if is_restyled(old, new))
    for (old, new), cells in restyled.most_common(_RESTYLINGS_NAMED):
        yield f"  style of {counted(cells, 'cell')}: {was} {_style(old)}, {now} {_style(new)}"
    yield from _and_more(len(restyled) - _RESTYLINGS_NAMED, "more style")


def _panels(diff: _Diff, sprite: _Diff, labels: tuple[str, str]) -> Iterator[str]:
    window = diff.window(sprite.columns, _PANEL_COLUMNS)
    width = max(len(window) + 2, *map(len, labels))
    yield f"  row {labels[0]:<{width}} {labels[1]:<{width}} difference"
    gap = " " * (width - len(window) - 1)
    rows = sprite.rows[:_PANEL_ROWS]
    for y in rows:
        yield f"  {y + 1:>3} " + gap.join(f"|{view}|" for view in diff.views(y, window))
    hidden = (y not in rows or x not in window for y, xs in diff.changed.items() for x in xs)
    yield from _and_more(sum(hidden), "more cell")


def _stack(diff: _Diff, labels: tuple[str, str]) -> Iterator[str]:
    for y, columns in islice(diff.changed.items(), _STACK_ROWS):
        fits = len(diff.columns) <= _STACK_COLUMNS
        wanted = diff.columns if fits else range(columns[0], columns[-1] + 1)
        old, new, carets = diff.views(y, diff.window(wanted, _STACK_COLUMNS))
        yield f"  row {y + 1:<3} {labels[0]:>9} |{old}|"
        yield f"{labels[1]:>19} |{new}|"
        yield f"{'':21}{carets}".rstrip()
    yield from _and_more(len(diff.changed) - _STACK_ROWS, "more row")


def _and_more(number: int, noun: str) -> Iterator[str]:
    if number > 0:
        yield f"  and {counted(number, noun)}"


def _text(row: Row, window: range) -> str:
    first, *rest = (cell.char for cell in cut(row, window.stop)[window.start :])
    return (first or " ") + "".join(rest)


def _axis_range(axis: str, span: range) -> str:
    return f"{axis}{'s' * (len(span) > 1)} {spell_spans([(span.start, span.stop)])}"


def _cell(cell: Cell) -> str:
    """Code points tell apart what looks alike, such as a Latin and a Cyrillic X."""
    if not cell.char:
        return "half of a wide character"
    is_obvious = cell.char.isascii() or (len(cell.char) == 1 and "─" <= cell.char <= "▟")
    codes = "" if is_obvious else " ".join(f"U+{ord(point):04X}" for point in cell.char[:4])
    return " ".join(filter(None, [style_name(cell.style), f'"{cell.char}"', codes]))


def _style(style: Style) -> str:
    return style_name(style) or "plain"
