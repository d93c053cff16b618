"""Drawing finer than a cell.

A place is a complex number, so that turning is multiplying. Its unit is the pixel, which is a
column wide and half a row high, and so about square. A dot of braille is half of that each way.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import floor

from ....frames import braille
from ....frames.canvas import Canvas
from ....frames.frame import TICK_MS, Frame, Size
from ....frames.style import BLANK, Cell, Style
from ....frames.text import width

# Added before rounding down, so that no platform's last digit decides on a pixel.
EPSILON = 1e-6

_SHORTEST_MS, _BLANK_MS = 2000, 150
_DOT_BITS = {dot: 1 << bit for bit, dot in enumerate(braille.DOTS)}
_UPPER_DOTS = 0x1B
_FAR = 1 << 20  # more columns than any place is from the screen

Dot = int
"""The number of its cell, in rows `_FAR` wide, and then a byte with its bit in braille.

A trail keeps thousands, and as tuples they would make the garbage collector pause the show.
"""


def pixel_at(place: complex) -> tuple[int, int]:
    return floor(place.real + EPSILON), floor(place.imag + EPSILON)


def dot_at(place: complex) -> Dot:
    x, y = floor(2 * place.real + EPSILON), floor(2 * place.imag + EPSILON)
    return ((y >> 2) * _FAR + (x >> 1)) << 8 | _DOT_BITS[x & 1, y & 3]


def dots_along(start: complex, end: complex) -> list[complex]:
    way = end - start
    steps = floor(2 * max(abs(way.real), abs(way.imag)) + EPSILON) + 1
    return [start + way * step / steps for step in range(steps + 1)]


class Sketch:
    """One picture. A letter takes its whole cell, while pixels and dots share theirs."""

    def __init__(self, size: Size, ascii: bool) -> None:
        self.size = self._columns, self._rows = size
        self.ascii = ascii
        self._cells: dict[tuple[int, int], Cell] = {}
        self._wide: list[tuple[int, int, Cell]] = []

    def letter(self, place: complex, cell: Cell) -> None:
        x, y = floor(place.real + EPSILON), floor(place.imag + EPSILON) >> 1
        if _is_wide(cell.char):
            self._wide.append((x, y, cell))
        elif 0 <= x < self._columns and 0 <= y < self._rows:
            self._cells[x, y] = cell

    def stamp(self, x: int, y: int, lines: tuple[str, ...], style: Style) -> None:
        """Narrow letters, from column `x` of row `y`. What lies under the spaces stays."""
        for right, down, cell in _letters(lines, style):
            if 0 <= x + right < self._columns and 0 <= y + down < self._rows:
                self._cells[x + right, y + down] = cell

    def pixel(self, place: complex, style: Style) -> None:
        x, y = floor(place.real + EPSILON), floor(place.imag + EPSILON)
        if 0 <= x < self._columns and 0 <= y < 2 * self._rows:
            at = x, y >> 1
            self._cells[at] = _with_pixel(self._cells.get(at, BLANK), y & 1, style)

    def dot(self, place: complex, style: Style) -> None:
        self.dots([dot_at(place)], style)

    def dots(self, dots: Iterable[Dot], style: Style) -> None:
        """Much quicker than `dot` for each, since every cell is made only once."""
        merged: dict[int, int] = {}
        for dot in dots:
            merged[dot >> 8] = merged.get(dot >> 8, 0) | dot
        for number, dot in merged.items():
            y, x = divmod(number, _FAR)
            if x < self._columns and 0 <= y < self._rows:
                self._cells[x, y] = _with_dots(self._cells.get((x, y), BLANK), dot & 0xFF, style)

    def line(self, start: complex, end: complex, style: Style) -> None:
        """Of dots. In ASCII, where they would blur, of strokes that lean as the line does."""
        way = end - start
        cells = floor(max(abs(way.real), abs(way.imag) / 2) + 0.5 + EPSILON)
        if self.ascii and cells:
            stroke = Cell(_stroke(way), style)
            for step in range(cells):
                self.letter(start + way * (step + 0.5) / cells, stroke)
        else:
            self.dots(map(dot_at, dots_along(start, end)), style)

    def cover(self, other: "Sketch") -> None:
        """Lay `other` over this one. Its cells replace those beneath, and do not mix with them."""
        self._cells.update(other._cells)
        self._wide += other._wide

    def frame(self) -> Frame:
        blank = (BLANK,) * self._columns
        drawn = defaultdict[int, list[Cell]](lambda: list(blank))
        for (x, y), cell in self._cells.items():
            drawn[y][x] = _in_ascii(cell) if self.ascii else cell
        rows = (tuple(drawn[y]) if y in drawn else blank for y in range(self._rows))
        canvas = Canvas.over(Frame(tuple(rows)))
        for x, y, cell in self._wide:
            canvas.write(x, y, *cell)
        return canvas.frame()


def animate(
    board: Frame, ascii: bool, seconds: float, draw: Callable[[Sketch, float], None]
) -> Iterator[Frame]:
    """`board`, then what `draw` makes of each moment in turn, then a blank screen.

    On a small screen it can all be over sooner. The blank moments that would follow are left out.
    """
    yield board
    blank = Canvas(board.size).frame()
    waiting = 0
    for ms in range(TICK_MS, round(seconds * 1000), TICK_MS):
        sketch = Sketch(board.size, ascii)
        draw(sketch, ms / 1000)
        frame = sketch.frame()
        if ms >= _SHORTEST_MS and frame == blank:
            waiting += 1
        else:
            yield from [*[blank] * waiting, frame]
            waiting = 0
    yield Canvas(board.size).frame(_BLANK_MS)


@lru_cache(maxsize=1024)
def _is_wide(char: str) -> bool:
    return width(char) > 1


@lru_cache(maxsize=1024)
def _letters(lines: tuple[str, ...], style: Style) -> list[tuple[int, int, Cell]]:
    return [
        (x, y, Cell(char, style))
        for y, line in enumerate(lines)
        for x, char in enumerate(line)
        if char != " "
    ]


@lru_cache(maxsize=8192)
def _with_pixel(cell: Cell, lower: int, style: Style) -> Cell:
    kept, background = cell.style._replace(bg=None), cell.style.bg
    if background and cell.char != "▀":
        return _with_pixel(Cell("█", Style(background)), lower, style)
    if lower and cell.char in "▀█":
        return _two_pixels(kept, style)
    if not lower and (background or cell.char in "▄█"):
        return _two_pixels(style, Style(background) if background else kept)
    return Cell("▀▄"[lower], style)


def _two_pixels(upper: Style, lower: Style) -> Cell:
    """A background can be neither dim nor the colour of text. Then one colour fills the cell."""
    if upper.fg == lower.fg or upper.dim or lower.dim or not lower.fg:
        return Cell("█", lower if upper.dim else upper)
    return Cell("▀", upper._replace(bg=lower.fg))


@lru_cache(maxsize=8192)
def _with_dots(cell: Cell, bits: int, style: Style) -> Cell:
    """A cell that pixels fill becomes the dots' background. Half a cell of them hides the dots."""
    behind = cell.style.fg if cell.char == "█" else cell.style.bg
    if cell.char in "▀▄" and not behind:
        return cell
    char = chr(braille.FIRST | bits | (braille.bits_of(cell.char) or 0))
    return Cell(char, style if style.bg == behind else style._replace(bg=behind))


def _stroke(way: complex) -> str:
    across, down = abs(way.real), abs(way.imag)
    if across > 1.7 * down + EPSILON:
        return "-"
    if down > 3 * across + EPSILON:
        return "|"
    return "\\" if way.real * way.imag > 0 else "/"


@lru_cache(maxsize=8192)
def _in_ascii(cell: Cell) -> Cell:
    """Dots become signs of about their weight. Blocks are left to `frames.ascii`."""
    if cell.style.bg:
        return Cell("█", cell.style._replace(bg=None))
    if not (dots := braille.bits_of(cell.char)):
        return cell
    if dots.bit_count() > 2:
        return Cell(":+**%%"[dots.bit_count() - 3], cell.style)
    upper, lower = dots & _UPPER_DOTS, dots & ~_UPPER_DOTS
    return Cell(":" if upper and lower else "'" if upper else ".", cell.style)
