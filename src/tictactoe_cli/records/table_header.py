"""Finds the header of a table, and what its columns hold."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import ne
from typing import NamedTuple

from ..game.rules import CELL_NAMES
from .attempts import attempt_in, whole_number
from .entry import LARGEST_GAME, Attempt
from .keys import game_columns, game_keys, matching, move_keys, simplified
from .numbering import cell_name
from .options import LAYOUTS
from .table_boards import BoardColumns, find_boards

_LINES_SEARCHED = 30
_NUMBERED_MOVE = r"(?:move|action|ply)([0-9]{1,3})(?:[xo]?(?:rowcol)?)"
_COUNTS_MOVES = r"(?:turn|ply|step|move)(?:idx|index|no|nr|num|number)?"


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    moves: Sequence[str] = ()
    """For a game a row: the one column with all its moves, or a column for each move."""
    played: str | None = None
    """For a move a row: the column with its cell, or its row."""
    boards: BoardColumns | None = None


def find_header(lines: Sequence[str], is_table: bool, per_line: bool) -> Header | None:
    """`lines` are the first of a file. Moves are read if there are any, else boards."""
    header = _header_of_moves(lines, is_table)
    boards = find_boards(lines, is_table, per_line)
    if boards and not (header and _has_real_moves(header, boards, lines)):
        return Header(boards.line, boards.delimiter, boards.names, boards=boards)
    return header


def counter_of(header: Header) -> str | None:
    """The column that counts the moves of a game."""
    counters = matching(_COUNTS_MOVES, tuple(header.names))
    return next((name for name in counters if name != header.played), None)


def _has_real_moves(header: Header, boards: BoardColumns, lines: Sequence[str]) -> bool:
    """Beside boards, a column may only count the moves, or have those of one player alone."""
    name = header.played or header.moves[0]
    if header.names.index(name) in boards.indexes:
        return len(header.moves) > 1 and simplified(name).startswith(("move", "action", "ply"))
    table = csv.reader(lines[header.line :], delimiter=header.delimiter, skipinitialspace=True)
    rows = [(dict(zip(header.names, row, strict=False)), row) for row in table]
    if not header.played:
        written = filter(None, (record.get(name) for record, _ in rows))
        return len(header.moves) > 1 or None in map(whole_number, written)
    ids = game_columns(header.names)
    games: defaultdict[object, list[tuple[str, Attempt]]] = defaultdict(list)
    for record, row in rows:
        if (signs := boards.signs_in(row)) and (move := attempt_in(record)):
            games[tuple(map(record.get, ids))].append((signs, move))
    steps = [step for game in games.values() for step in pairwise(game)]
    # Only boards can part games without ids, but only moves can tell of illegal attempts.
    changes = {sum(map(ne, before, after)) for (before, _), (after, _) in steps}
    return bool(ids or changes in ({0}, {0, 1})) and _explain_boards(steps)


def _explain_boards(steps: list[tuple[tuple[str, Attempt], tuple[str, Attempt]]]) -> bool:
    """Whether in some numbering the move before each change of the board, or after, makes it."""
    changes = 0
    explained = Counter[object]()
    for (before, earlier), (after, later) in steps:
        cells = zip(CELL_NAMES, before, after, strict=False)
        changed = [name for name, was, now in cells if was != now]
        changes += len(changed) in (1, 2)
        explained.update(
            (when, layout, base)
            for when, move in enumerate([earlier, later])
            for layout, base in [*LAYOUTS.items(), (None, 1)]
            if changed == [cell_name(move.kind, move.values, base or 0, layout)]
        )
    return not changes or 2 * max(explained.values(), default=0) > changes


def _header_of_moves(lines: Sequence[str], is_table: bool) -> Header | None:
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


def _header(line: int, delimiter: str, names: list[str], is_table: bool) -> Header | None:
    listed = game_keys(tuple(names)).get("moves", [])[:1]
    keys = move_keys(tuple(names))
    paired = "row" in keys and "column" in keys
    if numbered := _numbered(names, is_table):
        return Header(line, delimiter, names, numbered)
    if listed and not paired:
        return Header(line, delimiter, names, listed)
    is_score_sheet = set(map(simplified, names)) == {"move", "x", "o"}  # its "move" only counts
    if is_score_sheet or not (paired or "cell" in keys):
        return None
    return Header(line, delimiter, names, played=keys["row" if paired else "cell"][0])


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
