"""The escape sequences that turn one screen into the next."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from ..frames.changes import changed_cells, changed_spans
from ..frames.style import PLAIN, Row, Style
from ..frames.style_codes import basic_codes, underline_codes

RESET = "\x1b[0m"
CLEAR = "\x1b[2J\x1b[H"
HIDE_CURSOR = "\x1b[?25l"
SHOW_CURSOR = "\x1b[?25h"

# Writing this many unchanged cells again is no longer than moving the cursor past them.
_SHORT_GAP = 4


@lru_cache(maxsize=4096)
def sgr(style: Style) -> str:
    """The sequence that sets `style`, whatever was set before."""
    return f"\x1b[{';'.join(basic_codes(style))}m" + underline_sgr(style)


def underline_sgr(style: Style) -> str:
    """What gives an underline its style and colour, if it has any.

    These are sequences of their own, so a terminal that skips them still draws a straight line.
    """
    return "".join([f"\x1b[{code}m" for code in underline_codes(style)])


def repaint(
    before: Sequence[Row], after: Sequence[Row], set_style: Callable[[Style], str] = sgr
) -> str:
    """Write the cells that differ. The terminal's style is plain before and after."""
    parts = []
    current = PLAIN
    for y, columns in changed_cells(before, after):
        row = after[y]
        for start, end in _spans(row, columns):
            parts.append(f"\x1b[{y + 1};{start + 1}H")
            for x, (char, style) in enumerate(row[start:end], start + 1):
                if style != current:
                    parts.append(set_style(style))
                    current = style
                parts.append(char)
                if len(char) != 1 and x < end and row[x].char:
                    # Terminals disagree about how wide these are, so say where the next cell is.
                    parts.append(f"\x1b[{x + 1}G")
    if current != PLAIN:
        parts.append(set_style(PLAIN))
    return "".join(parts)


def _spans(row: Row, columns: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Some terminals give each code point a column, so what follows such a cell is written anew."""
    for start, end in changed_spans(row, columns, _SHORT_GAP):
        if any(len(cell.char) > 1 for cell in row[start:end]):
            yield start, len(row)
            return
        yield start, end
