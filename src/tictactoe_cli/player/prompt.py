"""The prompt: a row that lists the keys that can be pressed."""

from collections.abc import Sequence

from ..frames.style import PLAIN, Style
from ..frames.text_writer import QUIET_STYLE, StyledText, TextWriter, line_width
from .keys import Click

KeyHelp = tuple[str, str]
"""A key, and what it does."""

KEY_STYLE = Style("cyan")
_GAP = "   "


def draw_prompt(
    writer: TextWriter, y: int, news: StyledText, keys: Sequence[KeyHelp]
) -> dict[Click, str]:
    """Fill row `y` with `news` and as many `keys` as fit. The first is the first to go.

    Returns the key that stands at each place, for a mouse.
    """
    for dropped in range(len(keys) + 1):
        items = [[part] for part in news if part[0]]
        items += [[(key, KEY_STYLE), (f" {action}", QUIET_STYLE)] for key, action in keys[dropped:]]
        line = [part for item in items for part in [(_GAP, PLAIN), *item]][1:]
        if writer.fits(line):
            break
    writer.replace_rows(y, line)

    places: dict[Click, str] = {}
    x = (writer.canvas.size[0] - line_width(line, writer.ascii) + 1) // 2
    for item in items:
        end = x + line_width(item, writer.ascii)
        if item[0][1] == KEY_STYLE:
            places |= {Click(column, y): item[0][0] for column in range(x, end)}
        x = end + len(_GAP)
    return places
