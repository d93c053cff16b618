"""Finds the header of a table, and what its columns hold."""

import csv
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .entry import LARGEST_GAME
from .fields import game_keys, move_keys, simplified

_LINES_SEARCHED = 30
_NUMBERED_MOVE = r"(?:move|action|ply)([0-9]{1,3})"
_NAMES_A_GAME = r"(?:(?:game|match|episode)(?:id|idx|index|key|name|no|nr|num|number)?|.*uuid)"
_COUNTS_MOVES = r"(?:turn|ply|step|move)(?:idx|index|no|nr|num|number)?"


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    moves: list[str]
    """For a game a row: the one column with all its moves, or a column for each move."""
    numbered: bool
    """There is a column for each move."""
    game: list[str]
    """For a move a row: the columns that together name its game."""
    order: str | None
    """For a move a row: the column that counts the moves."""


def find_header(lines: Iterable[str], is_table: bool) -> Header | None:
    """Unless the file is known to be a table, one column alone does not make it one."""
    for number, line in enumerate(islice(lines, _LINES_SEARCHED), 1):
        if len(line) > LARGEST_GAME:
            break
        if line.startswith("#") and not (is_table and line[1:2] in ",;\t"):
            continue
        for delimiter in sorted(",;\t", key=line.count, reverse=True):
            try:
                names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter))]
            except csv.Error:
                continue
            if (is_table or len(names) > 1) and (header := _header(number, delimiter, names)):
                return header
    return None


def _header(line: int, delimiter: str, names: list[str]) -> Header | None:
    numbered = {
        int(match[1]): name
        for name in names
        if (match := re.fullmatch(_NUMBERED_MOVE, simplified(name)))
    }
    listed = game_keys(tuple(names)).get("moves", [])[:1]
    keys = move_keys(tuple(names))
    paired = "row" in keys and "column" in keys
    if len(numbered) > 1:
        return Header(
            line, delimiter, names, [numbered[n] for n in sorted(numbered)], True, [], None
        )
    if listed and not paired:
        return Header(line, delimiter, names, listed, False, [], None)
    is_score_sheet = set(map(simplified, names)) == {"move", "x", "o"}  # its "move" only counts
    if is_score_sheet or not (paired or "cell" in keys):
        return None
    played = None if paired else keys["cell"][0]
    counters = [name for name in _matching(_COUNTS_MOVES, names) if name != played]
    order = counters[0] if counters else None
    return Header(line, delimiter, names, [], False, _matching(_NAMES_A_GAME, names), order)


def _matching(pattern: str, names: list[str]) -> list[str]:
    return [name for name in names if re.fullmatch(pattern, simplified(name))]
