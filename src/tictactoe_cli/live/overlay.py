"""What live play draws over the frames of the show: the prompt line and the cursor."""

from collections.abc import Iterator, Sequence

from ..frames.canvas import Canvas
from ..frames.style import BLANK, Style
from ..frames.text import clip, width
from ..scene.ascii import ascii_text
from ..scene.layout import BoardLayout
from .words import KeyHelp

Span = tuple[str, Style]

_KEY = Style("cyan")
_CURSOR = Style("yellow", bold=True)
_QUIET = Style(dim=True)
_GAP = "   "


def draw_prompt(canvas: Canvas, news: Sequence[Span], keys: Sequence[KeyHelp], ascii: bool) -> None:
    """Fill the last row with `news` and with as much about `keys` as fits beside it."""
    columns, rows = canvas.size
    for line in _shorter_and_shorter(news, keys):
        spans = [(ascii_text(text) if ascii else text, style) for text, style in line]
        spare = columns - sum(width(text) for text, _ in spans)
        if spare >= 0:
            break
    x = max((spare + 1) // 2, 0)
    canvas.write(0, rows - 1, " " * columns)
    for text, style in spans:
        canvas.write(x, rows - 1, clip(text, max(columns - x, 0), "..." if ascii else "…"), style)
        x += width(text)


def _shorter_and_shorter(news: Sequence[Span], keys: Sequence[KeyHelp]) -> Iterator[list[Span]]:
    """The first key is the first to go."""
    for dropped in range(len(keys) + 1):
        items = [[span] for span in news if span[0]]
        items += [[(key, _KEY), (f" {action}", _QUIET)] for key, action in keys[dropped:]]
        yield [span for item in items for span in [(_GAP, Style()), *item]][1:]


def draw_aside(canvas: Canvas, text: str, ascii: bool) -> None:
    """Put `text` in the bottom right corner, unless the show needs that corner."""
    columns, rows = canvas.size
    text = ascii_text(text) if ascii else text
    x = columns - width(text)
    if x > 0 and set(canvas.frame().rows[-1][x:]) == {BLANK}:
        canvas.write(x, rows - 1, text, _QUIET)


def draw_cursor(canvas: Canvas, layout: BoardLayout, cell: int, is_free: bool, ascii: bool) -> None:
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
        line = opening + closing.rjust(columns - len(opening))
        canvas.stamp(left, top + y, [ascii_text(line) if ascii else line], _CURSOR)


def cell_at(layout: BoardLayout, x: int, y: int) -> int | None:
    columns, rows = layout.cell_size
    for cell in range(9):
        left, top = layout.cell_origin(cell)
        if 0 <= x - left < columns and 0 <= y - top < rows:
            return cell
    return None
