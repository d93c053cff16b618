"""X and O at rest, and the corners that point at a cell, for each size of cell."""

from tic_tac_toe_3x3.logic.models import Mark

from ..frames.frame import Size
from ..frames.style import Style
from ..game.rules import MARKS

FULL_CELL = (17, 7)

MARK_STYLES = {Mark.CROSS: Style("red", bold=True), Mark.NAUGHT: Style("blue", bold=True)}
WINNING_STYLE = Style("green", bold=True)
POINTER_STYLE = Style("yellow", bold=True)

# By the height of the cell.
_PICTURES = {
    7: (
        ("▄▄▄       ▄▄▄", "    ▄▄▄▄▄    "),
        (" ▀██▄   ▄██▀ ", " ▄██▀▀▀▀▀██▄ "),
        ("   ▀██▄██▀   ", "▄█▀       ▀█▄"),
        ("     ███     ", "██         ██"),
        ("   ▄██▀██▄   ", "▀█▄       ▄█▀"),
        (" ▄██▀   ▀██▄ ", " ▀██▄▄▄▄▄██▀ "),
        ("▀▀▀       ▀▀▀", "    ▀▀▀▀▀    "),
    ),
    5: (
        ("▄▄     ▄▄", "  ▄▄▄▄▄  "),
        (" ▀█▄ ▄█▀ ", "▄█▀   ▀█▄"),
        ("   ███   ", "██     ██"),
        (" ▄█▀ ▀█▄ ", "▀█▄   ▄█▀"),
        ("▀▀     ▀▀", "  ▀▀▀▀▀  "),
    ),
    3: (
        ("▀▄ ▄▀", "▄▀▀▀▄"),
        ("  █  ", "█   █"),
        ("▄▀ ▀▄", "▀▄▄▄▀"),
    ),
    1: (("X", "O"),),
    0: (),  # on a screen without a board
}


def style_of(player: str) -> Style:
    return MARK_STYLES[MARKS[player]]


def get_symbol(mark: Mark) -> list[str]:
    """The mark at rest: 7 strings of 17 characters."""
    return mark_picture(mark, FULL_CELL)


def get_empty_cell() -> list[str]:
    """7 strings of 17 spaces."""
    width, height = FULL_CELL
    return [" " * width] * height


def mark_picture(mark: Mark, cell: Size) -> list[str]:
    width, height = cell
    return [
        (cross if mark == Mark.CROSS else naught).center(width)
        for cross, naught in _PICTURES[height]
    ]


def corners(cell: Size, *, small: bool = False) -> list[str]:
    width, height = cell
    if height == 1:
        return [f"[{' ' * (width - 2)}]"]
    arm = "━" if height > 3 and not small else ""
    between = arm + " " * (width - 2 - 2 * len(arm)) + arm
    return [f"┏{between}┓", *[""] * (height - 2), f"┗{between}┛"]
