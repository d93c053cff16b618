"""Recognises columns and keys that are named after the squares of the board."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product

from ...game.name_matching import simplified
from ...game.rules import CELL_NAMES

_MIDDLE = ("middle", "mid", "center", "centre", "m", "c", "")
_ROWS = (
    ("top", "upper", "up", "north", "t", "u", "n"),
    _MIDDLE,
    ("bottom", "bot", "lower", "low", "down", "south", "b", "l", "s"),
)
_COLUMNS = (("left", "west", "l", "w"), _MIDDLE, ("right", "east", "r", "e"))
_SPELLINGS = [
    (row_word, column_word, 3 * row + column)
    for row, column in product(range(3), repeat=2)
    for row_word, column_word in product(_ROWS[row], _COLUMNS[column])
    if row_word or column_word
]
# Initials depend on the order: LM is the lower middle beside UM, but the left middle beside LT.
_ROW_FIRST = {row + column: cell for row, column, cell in _SPELLINGS}
_COLUMN_FIRST = {column + row: cell for row, column, cell in _SPELLINGS}
_FILLER = r"square|cell|position|pos|field|board|box|corner|edge|side"
_TRANSPOSED = [0, 3, 6, 1, 4, 7, 2, 5, 8]


@lru_cache(maxsize=64)
def square_indexes(names: tuple[str, ...]) -> list[int] | None:
    """Where in `names` each square stands, row by row, if they name all nine."""
    bare = [re.sub(_FILLER, "", simplified(name)) for name in names]
    schemes: list[Callable[[str], int | None]] = [
        (_COLUMN_FIRST | _ROW_FIRST).get,
        (_ROW_FIRST | _COLUMN_FIRST).get,
        _by_letter_and_digit,
        _by_row_and_column,
        _by_number,
    ]
    for scheme in schemes:
        # Of two names for a square the longer wins, since a column `n` may only count the rows.
        by_length = sorted(enumerate(bare), key=lambda named: len(named[1]))
        found = {cell: at for at, name in by_length if (cell := scheme(name)) is not None}
        if len(found) == 9 and max(found) - min(found) in (8, 22):  # as 1 to 9 do, or 11 to 33
            indexes = [found[cell] for cell in sorted(found)]
            # In the order 00, 10, 20, 01, the first digit must be the column.
            in_reading_order = [sorted(indexes).index(at) for at in indexes] == _TRANSPOSED
            is_unlabelled = re.fullmatch(r"[^rxy]*\d\d", bare[indexes[0]])
            return sorted(indexes) if in_reading_order and is_unlabelled else indexes
    return None


def names_a_square(name: str) -> bool:
    """Whether `name` is unmistakably a square in words, as `top_left` is and `t` is not."""
    bare = re.sub(_FILLER, "", simplified(name))
    return bare.endswith(("left", "right")) and bare in _ROW_FIRST


def _by_letter_and_digit(name: str) -> int | None:
    cell = name[-2:].upper()
    return CELL_NAMES.index(cell) if cell in CELL_NAMES else None


def _by_row_and_column(name: str) -> int | None:
    """As in `r1c2`, `cell_0_2` or `x2y0`. The result only orders the squares."""
    if match := re.fullmatch(r"\D*?(?:c|col|column|x)([0-3])(?:r|row|y)([0-3])", name):
        return int(match[2] + match[1])
    match = re.fullmatch(r"\D*([0-3])\D*([0-3])", name)
    return int(match[1] + match[2]) if match else None


def _by_number(name: str) -> int | None:
    match = re.fullmatch(r"(?!player).*?([0-9]{1,9})", name)
    return int(match[1]) if match else None
