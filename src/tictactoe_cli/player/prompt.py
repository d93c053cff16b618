"""The prompt: a row that lists the keys that can be pressed."""

from collections.abc import Sequence

from ..frames.style import PLAIN, Style
from ..frames.text_writer import QUIET_STYLE, StyledText, TextWriter

KeyHelp = tuple[str, str]
"""A key, and what it does."""

KEY_STYLE = Style("cyan")
_GAP = "   "


def draw_prompt(writer: TextWriter, news: StyledText, keys: Sequence[KeyHelp]) -> None:
    """Fill the last row with `news` and as many `keys` as fit. The first is the first to go."""
    for dropped in range(len(keys) + 1):
        items = [[part] for part in news if part[0]]
        items += [[(key, KEY_STYLE), (f" {action}", QUIET_STYLE)] for key, action in keys[dropped:]]
        line = [part for item in items for part in [(_GAP, PLAIN), *item]][1:]
        if writer.fits(line):
            break
    writer.replace_rows(writer.canvas.size[1] - 1, line)
