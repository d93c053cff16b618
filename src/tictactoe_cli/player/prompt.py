"""The keys that can be pressed: as a prompt of one row, and as a card of help."""

from collections.abc import Sequence

from ..frames.style import PLAIN, Style
from ..frames.text_writer import QUIET_STYLE, STATUS_STYLE, StyledText, TextWriter, line_width
from .keys import Click

KeyHelp = tuple[str, str]
"""A key, and what it does."""

_KEY_STYLE = Style("cyan")
_GAP = "   "


def draw_prompt(
    writer: TextWriter, y: int, news: StyledText, keys: Sequence[KeyHelp]
) -> dict[Click, str]:
    """Fill row `y` with `news` and as many `keys` as fit. The first is the first to go.

    Returns the key that stands at each place, for a mouse.
    """
    for dropped in range(len(keys) + 1):
        items = [[part] for part in news if part[0]]
        items += [
            [(key, _KEY_STYLE), (f" {action}", QUIET_STYLE)] for key, action in keys[dropped:]
        ]
        line = [part for item in items for part in [(_GAP, PLAIN), *item]][1:]
        if writer.fits(line):
            break
    writer.replace_rows(y, line)

    places: dict[Click, str] = {}
    x = (writer.canvas.size[0] - line_width(line, writer.ascii) + 1) // 2
    for item in items:
        end = x + line_width(item, writer.ascii)
        if item[0][1] == _KEY_STYLE:
            places |= {Click(column, y): item[0][0] for column in range(x, end)}
        x = end + len(_GAP)
    return places


def draw_help(writer: TextWriter, title: str, keys: Sequence[KeyHelp]) -> None:
    """A card in the middle of the screen. A small screen has no room for its border."""
    widths = [line_width([(key, PLAIN)], writer.ascii) for key, _ in keys]
    lines = [
        [(" " * (max(widths) - width) + key, _KEY_STYLE), (f"  {action}", PLAIN)]
        for (key, action), width in zip(keys, widths, strict=True)
    ]
    inside = max(line_width(line, writer.ascii) for line in lines)
    columns, rows = writer.canvas.size
    left, top = (columns - inside + 1) // 2, (rows - len(lines)) // 2
    if left < 4 or top < 2:
        writer.replace_rows(0, *[[]] * rows)
    else:
        edge, blank = "─" * (inside + 6), " " * (inside + 6)
        for y, text in enumerate([f"┌{edge}┐", *[f"│{blank}│"] * (len(lines) + 2), f"└{edge}┘"]):
            writer.write(left - 4, top - 2 + y, [(text, _KEY_STYLE)])
        writer.centre(top - 2, [(f" {title} ", STATUS_STYLE)])
    for y, line in enumerate(lines, min(top, rows - len(lines))):
        writer.write(max(left, 0), y, line)
