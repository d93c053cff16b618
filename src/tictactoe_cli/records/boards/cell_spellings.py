"""The cells of a board, however they were spelt, and which mark each stands for.

A board's signs are a character for each cell: X, O, "." for a blank, a digit, or "-" for -1.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from ...game.name_matching import latin
from ...game.positions import move_between, starters
from ..entry import BadRecordError, RawBoard
from .square_names import square_indexes

NUMBERS = frozenset("-012")
LONGEST_BOARD = 300  # characters, however its nine cells are spelt and padded
FEWEST_SIGNS = 6  # two rows are taken for a faulty board, but one is not

_SIGNS = {
    **dict.fromkeys("x×✕✗❌", "X"),
    **dict.fromkeys("o○◯⭕", "O"),
    **dict.fromkeys(["", *".-_*?·□⬜be", "blank", "empty", "none", "null", "nan"], "."),
    **{digit + fraction: digit for digit in "0123456789" for fraction in ("", ".", ".0")},
    **dict.fromkeys(["-1", "-1.", "-1.0"], "-"),
    "+1": "1",
}
# The blank, and the two marks with the likelier X first. The likeliest stand first.
_WAYS_TO_NUMBER = ("01-", "012", "0-2", "-10", "-12", "210", ".1-", ".12", ".10")


@lru_cache(maxsize=256)
def sign_of(word: str) -> str | None:
    """The sign of one cell, which may be in quotes, as Python prints it."""
    bare = re.sub(r"""^b?(['"])(.*)\1$""", r"\2", latin(word).strip())
    return _SIGNS.get(bare.strip(" _\ufe0f").lower())


def signs_of(value: object) -> str | None:
    """The signs in a list, a grid, a string or named squares. None if it holds anything else."""
    if isinstance(value, str):
        return _signs_in_text(value) if len(value) < LONGEST_BOARD else None
    if isinstance(value, dict) and len(value) == 9 and (named := square_indexes(tuple(value))):
        value = [[*value.values()][at] for at in named]
    if not isinstance(value, list) or len(value) > LONGEST_BOARD:
        return None
    if len(value) == 3 and all(isinstance(row, str) and len(row) > 2 for row in value):
        return signs_of("/".join(value))
    cells = [cell for row in value for cell in (row if isinstance(row, list) else [row])]
    return joined_signs("?!" if isinstance(cell, list | dict) else str(cell) for cell in cells)


def joined_signs(words: Iterable[str]) -> str | None:
    signs = [sign_of(word) or "" for word in words]
    return "".join(signs) if all(signs) else None


@lru_cache(maxsize=8192)
def _signs_in_text(text: str) -> str | None:
    text = re.sub(r"""b?(['"])(.?.?)\1""", lambda quote: quote[2].strip() or ".", latin(text))
    rows = re.split(r"[\])]\s*,?\s*[\[(]|\\n|[/\n]", text.strip("\n"))
    bare = (re.sub(r"^\s*[\[(]+|[\])]+,?\s*$", "", row) for row in rows)
    return joined_signs(word for row in bare for word in _words(row))


def _words(row: str) -> list[str]:
    if parting := re.search("[|,;\t]", row):
        words = re.sub(r"^\s*\|(.*\|.*\|.*)\|\s*$", r"\1", row).split(parting[0])
        rows = [] if all(map(sign_of, words)) else [_words(word) for word in words]
        return [*chain(*rows)] if {*map(len, rows)} == {3} else words  # "X.O|.X.|..O"
    if len(row) in (3, 9) and not re.search("[0-9]", row):
        return list(row)
    words = row.split()
    if all(map(sign_of, words)) or len({*map(len, words)}) > 1:
        return words
    return re.findall(r"-1|[^\s\ufe0f]", row)


def is_board(signs: str | None) -> bool:
    """Nine signs, all marks or all numbers, that cannot well be anything else."""
    if not signs or len(signs) != 9:
        return False
    used = set(_without_numerals(signs))
    return used <= set("XO0.") or (used <= {*NUMBERS, "."} and len(used) <= 3)


def _without_numerals(signs: str) -> str:
    """Among marks, free cells often show their own numbers."""
    if "." not in signs and ("X" in signs or "O" in signs):
        for base in (0, 1):
            if all(sign in ("X", "O", str(cell)) for cell, sign in enumerate(signs, base)):
                return re.sub("[0-9]", ".", signs)
    return signs


class Legend(NamedTuple):
    """What the numbers on the boards of one file stand for."""

    blank: str = "."
    x: str = "X"
    o: str = "O"

    def position(self, signs: str) -> str | None:
        return _position(signs, self)

    def read(self, board: RawBoard) -> str:
        if board.stray:
            cause = f"{board.stray!r} is not a mark; a board holds X, O and blanks"
            raise BadRecordError(cause, board.place)
        if len(board.signs) >= 3 * 4:
            cause = "a board has 9 cells, but this seems to be a larger grid than 3 by 3"
            raise BadRecordError(cause, board.place)
        if len(board.signs) != 9:
            cause = f"a board has 9 cells, but this has {len(board.signs)}; write a blank as a dot"
            raise BadRecordError(cause, board.place)
        if position := self.position(board.signs):
            return position
        raise BadRecordError("a board has two marks and a blank, but this has more", board.place)

    def swapped(self) -> "Legend":
        return Legend(self.blank, self.o, self.x)

    def explained(self, why: str) -> str | None:
        """For the summary, where marks are numbers."""
        if self.x not in NUMBERS:
            return None
        return f"{self.x.replace('-', '-1')} read as X and {self.o.replace('-', '-1')} as O, {why}"


@lru_cache(maxsize=8192)
def _position(signs: str, legend: Legend) -> str | None:
    position = _without_numerals(signs).translate(str.maketrans("".join(legend), ".XO"))
    return position if len(position) == 9 and not position.strip(".XO") else None


def likeliest_legend(boards: Sequence[str]) -> Legend:
    """The legend that makes the most sense of `boards`. It cannot tell X from O."""
    scores = {
        legend: plausibility_score(boards, legend) for legend in _legends(set("".join(boards)))
    }
    best = max(scores, key=scores.__getitem__)
    # Where no more than half make sense either way, chance must not pick an unusual blank.
    usual = (legend for legend in scores if all(map(legend.position, boards)))
    return best if 2 * scores[best] > len(boards) else next(usual, best)


def _legends(used: set[str]) -> Iterator[Legend]:
    if used & {"X", "O"} or not used & NUMBERS:
        yield Legend(blank="0") if "O" in used or "." not in used else Legend(o="0")
        if "O" not in used:
            yield Legend(o="0")
    else:
        yield from (Legend(*way) for way in _WAYS_TO_NUMBER if way[0] in {"0", *used})


def plausibility_score(boards: Sequence[str], legend: Legend) -> int:
    """How many of `boards` a game can reach, plus how many follow from the one before."""
    positions = [found for found in map(legend.position, boards) if found and starters(found)]
    return len(positions) + sum(move_between(*pair) is not None for pair in pairwise(positions))


def legend_for(boards: Sequence[str], first: str | None) -> tuple[Legend, str | None]:
    """The legend by which the number that moves first is X, or `first`, and the words for it."""
    legend = likeliest_legend(boards)
    if legend.x in NUMBERS:
        known = (starters(found) for found in map(legend.position, boards) if found)
        if next((mark for mark in known if len(mark) == 1), "X") != (first or "X"):
            legend = legend.swapped()
    return legend, legend.explained(f"so that {first or 'X'} moves first")
