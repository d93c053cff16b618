"""The keys that can be pressed: some in the last row, and all on the card of help."""

from collections.abc import Sequence

from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..frames.text_writer import Scribe, width_of
from ..live.words import KeyHelp, Words
from ..scene.stage import QUIET_STYLE, STATUS_STYLE, StyledText

_KEY = Style("cyan")
_GAP = "   "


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
