"""The background that a program paints out to the edge of its screen, for a picture's padding."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .style import BLANK, Cell, Row


class BackgroundFinder:
    """Call it with the rows of each frame. It gives a style's colour, or None for the theme's.

    Most of the edge must be painted. Then each side offers the colour of most of its cells, and
    the one that covers most of the screen wins. So a header, a status line or a gutter does not.
    """

    def __init__(self) -> None:
        self._counted: dict[int, tuple[Row, Counter[str | None]]] = {}

    def __call__(self, rows: Sequence[Row]) -> str | None:
        half_edge = len(rows) + len(rows[0])
        if rows[0].count(BLANK) + rows[-1].count(BLANK) >= half_edge:  # as in most frames
            return None
        sides = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        counts = [self._in_row(rows, 0), self._in_row(rows, len(rows) - 1), *map(_count, sides[2:])]
        if sum(count[None] for count in counts) >= half_edge:
            return None
        offered = {
            colour: None
            for side, count in zip(sides, counts, strict=True)
            for colour, cells in count.items()
            if 2 * cells > len(side)
        }
        screen = [self._in_row(rows, y) for y in range(len(rows))] if len(offered) > 1 else []
        return max(offered, key=lambda colour: sum(row[colour] for row in screen), default=None)

    def _in_row(self, rows: Sequence[Row], y: int) -> Counter[str | None]:
        if y not in self._counted or self._counted[y][0] is not rows[y]:
            self._counted[y] = rows[y], _count(rows[y])
        return self._counted[y][1]


def _count(cells: Iterable[Cell]) -> Counter[str | None]:
    return Counter([style.fg if style.reverse else style.bg for _, style in cells])
