"""The card that `?` shows, with every key."""

from collections.abc import Sequence

from ..frames.style import PLAIN
from ..frames.text_writer import STATUS_STYLE, TextWriter, line_width
from ..player.prompt import KEY_STYLE, KeyHelp


def draw_help(writer: TextWriter, title: str, keys: Sequence[KeyHelp]) -> None:
    """Draw it in the middle of the screen. A small screen has no room for its border."""
    widths = [line_width([(key, PLAIN)], writer.ascii) for key, _ in keys]
    lines = [
        [(" " * (max(widths) - width) + key, KEY_STYLE), (f"  {action}", PLAIN)]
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
            writer.write(left - 4, top - 2 + y, [(text, KEY_STYLE)])
        writer.centre(top - 2, [(f" {title} ", STATUS_STYLE)])
    for y, line in enumerate(lines, min(top, rows - len(lines))):
        writer.write(max(left, 0), y, line)
