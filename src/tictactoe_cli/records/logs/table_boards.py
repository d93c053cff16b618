"""Finds the boards in a table by what its columns hold, since many have no header."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors.wording import brief
from ..boards.cell_spellings import (
    FEWEST_SIGNS,
    is_board,
    joined_signs,
    likeliest_legend,
    plausibility_score,
    sign_of,
    signs_of,
)
from ..boards.square_names import names_a_square, square_indexes
from ..entry import BadRecordError
from .keys import unknown_keys

_MAX_COLUMNS = 200  # each run of nine is tried, so wider tables would be slow
_TITLE_ROWS = 2  # a title and a header, which hold no boards
_FEWEST_PER_LINE = 8  # with --per-line, fewer rows of nine small numbers are more likely games


class BoardColumns(NamedTuple):
    indexes: list[int]
    """Of the one column with the whole board, or of a column for each cell."""
    has_gaps: bool
    """A blank is an empty field, so a row may end early."""

    def signs_in(self, cells: list[str]) -> str | None:
        return _signs([*cells, *[""] * 8] if self.has_gaps else cells, self.indexes)


class Layout(NamedTuple):
    line: int
    """How many lines stand above the first row of data."""
    delimiter: str
    names: list[str]
    moves: Sequence[str] = ()
    """For a game a row: the one column with all its moves, or a column for each move."""
    played: str | None = None
    """For a move a row: the column with its cell, or its row."""
    boards: BoardColumns | None = None
    pads: bool = True
    """Spaces after a delimiter are padding, and not the blanks of a board."""

    @property
    def row_holds(self) -> str:
        return "game" if self.moves else "move" if self.played else "board"

    def place(self, row: str, name: str) -> str:
        return (
            f"{row}, column {self.names.index(name) + 1} ({brief(name)})"
            if name in self.names
            else row
        )


def find_boards(lines: Sequence[str], is_table: bool, per_line: bool) -> Layout | None:
    """`lines` are the first of a file. Unless it is known to be a table, one column is too few."""
    # With the wrong delimiter, nine named columns would pass for one that holds a whole board.
    naming = [sign for sign in ",;\t| " if any(_is_header(line, sign) for line in lines)]
    for delimiter in dict.fromkeys([*naming[:1], *",;\t "]):
        if delimiter != "," and sum(delimiter in line for line in lines) < min(2, len(lines)):
            continue
        pads = delimiter == " " or any(f'{delimiter} "' in line for line in lines)
        try:
            table = csv.reader(lines, delimiter=delimiter, skipinitialspace=pads)
            numbered = [(table.line_num, trimmed(row)) for row in table]
        except csv.Error:
            continue
        rows = [row for _, row in numbered if any(row) and not row[0].startswith("#")]
        width = min(max(map(len, rows), default=0), _MAX_COLUMNS)
        ways = [list(range(at, at + 9)) for at in range(width - 8)]
        if delimiter != " " and (is_table or width > 1):
            ways += [[at] for at in range(width)]
        named = [
            *filter(None, (square_indexes(tuple(row[:width])) for row in rows[: _TITLE_ROWS + 1]))
        ]
        indexes = _likeliest(rows, named, per_line) or _likeliest(rows, ways, per_line)
        if indexes and not (is_table or named or per_line) and _is_transcript(rows, indexes):
            return None
        if indexes and (is_table or len(rows) > 1):
            return _columns(numbered, delimiter, indexes, pads)
    return None


def _is_transcript(rows: list[list[str]], indexes: list[int]) -> bool:
    """Whether the boards have their lines to themselves, with "X at 1,1" or "* * *" between."""
    boards = [at for at, row in enumerate(rows) if is_board(_signs(row, indexes))]
    beside = (cell for at in boards for x, cell in enumerate(rows[at]) if x not in indexes)
    return not any(beside) and any(
        (len(row) != len(indexes) and not signs_of(row)) or not "".join(row).strip("*")
        for row in rows[boards[0] :]
    )


def _is_header(line: str, delimiter: str) -> bool:
    """Whether `line` has nine fields or more, which are named after squares."""
    names = tuple(line.split(delimiter, _MAX_COLUMNS))
    return bool(names[8:] and (square_indexes(names) or any(map(names_a_square, names))))


def trimmed(row: list[str]) -> list[str]:
    return [cell if len(cell) == 9 and not cell.strip(" XOxo") else cell.strip() for cell in row]


def _likeliest(rows: list[list[str]], ways: list[list[int]], per_line: bool) -> list[int] | None:
    """Beside nine columns of -1, 0 and 1 often stands a tenth, for the player or the winner."""
    scores = [_score(rows, indexes, per_line) for indexes in ways]
    return ways[scores.index(max(scores))] if ways and max(scores) > 0 else None


def _score(rows: list[list[str]], indexes: list[int], per_line: bool) -> int:
    """How well these columns serve as boards: 0 or less unless most rows have one there."""
    found = [(_signs(row, indexes), len(row)) for row in rows if len(row) > max(indexes)]
    boards = [(signs, width) for signs, width in found if signs and is_board(signs)]
    shown = [signs for signs, _ in boards if signs.strip(".")]
    if not shown or 2 * len(boards) < len(found) - _TITLE_ROWS:
        return 0
    score = plausibility_score(shown, likeliest_legend(shown))
    if not any("X" in signs or "O" in signs for signs in shown):
        # Rows and columns are small numbers too, so these must be regular and make sense.
        widths = {width for _, width in boards}
        alike = sum(len(row) in widths for row in rows)
        fewest = _FEWEST_PER_LINE if per_line else 2
        makes_sense = 2 * score > len(shown) or _are_cells(rows[0], indexes, shown)
        if len(widths) > 1 or alike < fewest or not makes_sense:
            return 0
    # A row scores two at most, so one such name outweighs them all.
    return 1 + score - _known_names(rows[0], indexes) * 2 * len(rows)


def _are_cells(header: list[str], indexes: list[int], boards: list[str]) -> bool:
    """Some tables list every way to fill a board, of which few can be reached."""
    names = header[min(indexes) : max(indexes) + 1]
    is_numbered = re.fullmatch(r"(?i)(?:(?:cell|square|pos|position)[-_ ]?\d){9}", "".join(names))
    return bool(is_numbered or any(map(names_a_square, names))) and len(set("".join(boards))) == 3


def _known_names(header: list[str], indexes: list[int]) -> int:
    """How many of nine columns are called something that no cell is."""
    if not (indexes[1:] and header[max(indexes) :]):
        return 0
    names = tuple(header[at] for at in indexes if header[at][1:])
    return len(names) - len(unknown_keys(names))


def _columns(
    numbered: list[tuple[int, list[str]]], delimiter: str, indexes: list[int], pads: bool
) -> Layout:
    def is_data(row: list[str]) -> bool:
        cells = [row[at] for at in indexes if at < len(row) and row[at]]
        if len(indexes) == 1:
            return len(signs_of("".join(cells)) or "") >= FEWEST_SIGNS
        signs = [sign_of(cell) or "?" for cell in cells]
        mostly_signs = 2 * sum(sign in "XO.-012" for sign in signs) > len(signs)
        return mostly_signs or (bool(cells) and is_board(_signs(row, indexes)))

    start = next(at for at, (_, row) in enumerate(numbered) if is_data(row))
    above = [row for _, row in numbered[:start] if "".join(row).strip("-=")]
    body = [row for _, row in numbered[start:]]
    names = above[-1] if above and len(above[-1]) > max(indexes) else [""] * max(map(len, body))
    indexes = _in_order(indexes, names)
    names = [name or f"column {number}" for number, name in enumerate(names, 1)]
    has_gaps = any("" in row[min(indexes) : max(indexes) + 1] for row in body if is_data(row))
    line = numbered[start - 1][0] if start else 0
    return Layout(line, delimiter, names, boards=BoardColumns(indexes, has_gaps), pads=pads)


def _in_order(indexes: list[int], names: list[str]) -> list[int]:
    """Columns that are named after their squares may stand in any order."""
    squares = tuple(names[at] for at in indexes)
    if order := square_indexes(squares):
        return [indexes[at] for at in order]
    if any(map(names_a_square, squares)) and indexes[1:]:
        raise BadRecordError(
            "the header names some squares, but not each of the nine once; "
            "call them top_left to bottom_right, or A1 to C3"
        )
    return indexes


def _signs(row: list[str], indexes: list[int]) -> str | None:
    cells = [row[at] for at in indexes if at < len(row)]
    return signs_of("".join(cells)) if len(indexes) == 1 else joined_signs(cells)
