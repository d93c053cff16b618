"""What live play draws over the frames of the show: lines of text, the cursor and the help."""

from collections.abc import Sequence
from typing import NamedTuple

from ..frames.canvas import Canvas
from ..frames.style import PLAIN, Style
from ..frames.text import shortened, width
from ..scene.ascii import ascii_text
from ..scene.layout import BoardLayout
from ..scene.stage import STATUS_STYLE, StyledText
from .words import KeyHelp, Words

QUIET_STYLE = Style(dim=True)

_KEY = Style("cyan")
_CURSOR = Style("yellow", bold=True)
_GAP = "   "


def width_of(line: StyledText) -> int:
    return sum(width(text) for text, _ in line)


class Scribe(NamedTuple):
    """Writes lines of styled text on `canvas`, if need be in ASCII."""

    canvas: Canvas
    ascii: bool

    def spelled(self, line: StyledText) -> StyledText:
        return [(ascii_text(text), style) for text, style in line] if self.ascii else line

    def spare(self, line: StyledText) -> int:
        """The columns that `line` leaves free. Less than 0 if it is too long."""
        return self.canvas.size[0] - width_of(self.spelled(line))

    def write(self, x: int, y: int, line: StyledText) -> None:
        columns = self.canvas.size[0]
        for text, style in self.spelled(line):
            shown = shortened(text, max(columns - x, 0), "..." if self.ascii else "…")
            self.canvas.write(x, y, shown, style)
            x += width(text)

    def centre(self, y: int, line: StyledText) -> None:
        """Replace row `y` with `line`."""
        self.canvas.write(0, y, " " * self.canvas.size[0])
        self.write(max((self.spare(line) + 1) // 2, 0), y, line)


def draw_prompt(pen: Scribe, news: StyledText, keys: Sequence[KeyHelp]) -> None:
    """Fill the last row with `news` and as many `keys` as fit. The first is the first to go."""
    for dropped in range(len(keys) + 1):
        items = [[part] for part in news if part[0]]
        items += [[(key, _KEY), (f" {action}", QUIET_STYLE)] for key, action in keys[dropped:]]
        line = [part for item in items for part in [(_GAP, PLAIN), *item]][1:]
        if pen.spare(line) >= 0:
            break
    pen.centre(pen.canvas.size[1] - 1, line)


def draw_help(pen: Scribe, words: Words) -> None:
    """Every key, on a card in the middle of the screen. A small screen has no room for its rim."""
    every_key = [*words.ways_to_move, *words.commands]
    keys = pen.spelled([(key, _KEY) for key, _ in every_key])
    column = max(width(key) for key, _ in keys)
    lines: list[StyledText] = [
        pen.spelled([(" " * (column - width(key)) + key, style), (f"  {action}", PLAIN)])
        for (key, style), (_, action) in zip(keys, every_key, strict=True)
    ]
    inside = max(map(width_of, lines))
    columns, rows = pen.canvas.size
    left, top = (columns - inside + 1) // 2, (rows - len(lines)) // 2
    if left < 4 or top < 2:
        for y in range(rows):
            pen.centre(y, [])
    else:
        title, blank = pen.spelled([(f" {words.help_title} ", STATUS_STYLE)]), " " * (inside + 6)
        card = [
            f"┌{'─' * len(blank)}┐",
            *[f"│{blank}│"] * (len(lines) + 2),
            f"└{'─' * len(blank)}┘",
        ]
        for y, text in enumerate(card, top - 2):
            pen.write(left - 4, y, [(text, _KEY)])
        pen.write((columns - width_of(title) + 1) // 2, top - 2, title)
    for y, line in enumerate(lines, max(top, 0)):
        pen.write(max(left, 0), y, line)


def draw_cursor(pen: Scribe, layout: BoardLayout, cell: int, is_free: bool) -> None:
    """Mark the corners of `cell`. Around a mark they are small, so as not to touch it."""
    if not layout.has_board:
        return
    left, top = layout.cell_origin(cell)
    columns, rows = layout.cell_size
    arm = "━" if is_free and rows > 3 else ""
    corners = {0: ("[", "]")}
    if rows > 1:
        corners = {0: (f"┏{arm}", f"{arm}┓"), rows - 1: (f"┗{arm}", f"{arm}┛")}
    for y, (opening, closing) in corners.items():
        pen.write(left, top + y, [(opening, _CURSOR)])
        pen.write(left + columns - len(closing), top + y, [(closing, _CURSOR)])
