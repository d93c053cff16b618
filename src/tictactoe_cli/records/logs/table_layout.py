"""Finds the layout of a table: its header, and which columns hold moves or boards."""

import csv
import re
from collections.abc import Sequence

from ...game.name_matching import simplified
from ..entry import LARGEST_GAME
from .keys import game_columns, game_keys, move_keys
from .moves import whole_number
from .rows import Row, moves_explain_boards
from .table_boards import BoardColumns, Layout, find_boards

_LINES_SEARCHED = 30  # for a header below titles and notes
_NUMBERED_MOVE = r"(?:move|action|ply)([0-9]{1,3})(?:[xo]?(?:rowcol)?)"


def find_layout(lines: Sequence[str], is_table: bool, per_line: bool) -> Layout | None:
    """`lines` are the first of a file. Moves are read if there are any, else boards."""
    header = _header_of_moves(lines, is_table)
    found = find_boards(lines, is_table, per_line)
    if found and found.boards and not (header and _has_real_moves(header, found.boards, lines)):
        return found
    return header


def _has_real_moves(header: Layout, boards: BoardColumns, lines: Sequence[str]) -> bool:
    """Beside boards, a column may only count the moves, or have those of one player alone."""
    name = header.played or header.moves[0]
    if header.names.index(name) in boards.indexes:
        return len(header.moves) > 1 and simplified(name).startswith(("move", "action", "ply"))
    table = csv.reader(lines[header.line :], delimiter=header.delimiter, skipinitialspace=True)
    rows = [
        Row("", dict(zip(header.names, row, strict=False)), signs=boards.signs_in(row))
        for row in table
    ]
    if header.played:
        return moves_explain_boards(rows, game_columns(header.names))
    written = filter(None, (row.record.get(name) for row in rows))
    return len(header.moves) > 1 or None in map(whole_number, written)


def _header_of_moves(lines: Sequence[str], is_table: bool) -> Layout | None:
    """Unless the file is known to be a table, one column alone does not make it one."""
    for number, line in enumerate(lines[:_LINES_SEARCHED], 1):
        if len(line) > LARGEST_GAME:
            break
        if line.startswith("#") and not (is_table and line[1:2] in ",;\t"):
            continue
        for delimiter in sorted(",;\t", key=line.count, reverse=True):
            try:
                names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter), [])]
            except csv.Error:
                continue
            if (is_table or len(names) > 1) and (
                header := _header(number, delimiter, names, is_table)
            ):
                return header
    return None


def _header(line: int, delimiter: str, names: list[str], is_table: bool) -> Layout | None:
    listed = game_keys(tuple(names)).get("moves", [])[:1]
    keys = move_keys(tuple(names))
    paired = "row" in keys and "column" in keys
    if numbered := _numbered(names, is_table):
        return Layout(line, delimiter, names, numbered)
    if listed and not paired:
        return Layout(line, delimiter, names, listed)
    is_score_sheet = set(map(simplified, names)) == {"move", "x", "o"}  # its "move" only counts
    if is_score_sheet or not (paired or "cell" in keys):
        return None
    return Layout(line, delimiter, names, played=keys["row" if paired else "cell"][0])


def _numbered(names: list[str], is_table: bool) -> list[str]:
    """The columns of the first move, the second and so on, whatever their order."""
    spelt = {simplified(name): name for name in names}
    found = filter(None, (re.fullmatch(_NUMBERED_MOVE, name) for name in spelt))
    if len(numbers := {int(match[1]): match[0] for match in found}) > 1:
        return [spelt[numbers[number]] for number in sorted(numbers)]
    # No game goes 1, 2, 3 up to 9, because it would be over at 7.
    for stem in ("", "m", "turn", "step"):
        for base in (0, 1):
            nine = [f"{stem}{number}" for number in range(base, base + 9)]
            if [name for name in spelt if name in nine] == nine and (stem or is_table or names[9:]):
                return [spelt[name] for name in nine]
    return []
