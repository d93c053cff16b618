"""Tells what a parsed JSON value is: a game, a board, or a list of either."""

from contextlib import suppress
from typing import Any

from .attempts import attempt_in, whole_number
from .entry import BadRecordError
from .keys import game_keys, simplified, unknown_keys
from .movetext import are_pairs
from .signs import is_board, joined_signs, signs_of

LISTS_OF_GAMES = ("games", "matches", "episodes", "records", "results", "data")
LISTS_OF_BOARDS = ("boards", "boardstates", "boardhistory", "states", "positions", "steps")
SAMPLED = 100


def moves_key(value: Any) -> str | None:
    """`moves` may be a count, beside a list under `history`."""
    if isinstance(value, dict):
        for key in game_keys(tuple(value)).get("moves", ()):
            if isinstance(value[key], (list, str)):
                return key
    return None


def games_key(record: dict[str, Any]) -> str | None:
    lists = (key for key, value in record.items() if value and isinstance(value, list))
    return next((key for key in lists if simplified(key) in LISTS_OF_GAMES), None)


def boards_key(record: dict[str, Any]) -> str | None:
    lists = (key for key, value in record.items() if value and isinstance(value, list))
    usual = (key for key in lists if simplified(key) in LISTS_OF_BOARDS)
    return next((key for key in usual if board_in(record[key][0])), None)


def are_games(items: list[Any]) -> bool:
    """Whether the items of a list are games, and not the moves of one."""
    lists = [item for item in items if isinstance(item, list)]
    if not lists:
        objects = (item for item in items if isinstance(item, dict))
        return any(moves_key(item) or boards_key(item) for item in objects)
    if all(len(item) == 1 and isinstance(item[0], int) for item in lists):  # [[4], [0], [8]]
        return False
    if all(item and item[0] in ("X", "O", "x", "o") for item in lists):  # [["X", 4], ["O", 0]]
        return False
    numbers = ([whole_number(part) for part in item] for item in lists if len(item) == 2)
    couples = [(row, column) for row, column in numbers if row is not None and column is not None]
    return len(couples) < len(lists) or not are_pairs(couples)


def are_boards(items: Any) -> bool:
    """Moves that each show their board stay moves, for as long as they can be one game."""
    if not (isinstance(items, list) and items and board_in(items[0])):
        return False
    if not _is_move(items[0]):
        return True
    boards = list(filter(None, map(board_in, items[:SAMPLED])))
    blank = max(sorted(set(boards[0])), key=boards[0].count)
    free = [board.count(blank) for board in boards]
    return len(set(boards)) > 1 and (free[0] < 8 or free != sorted(free, reverse=True))


def board_in(value: Any) -> str | None:
    """The signs of a list, a grid or a string that is a board, or of an object that holds one."""
    if isinstance(value, dict):
        return None if moves_key(value) else _board_in_object(value)
    if not isinstance(value, (list, str)) or len(value) < 3:
        return None
    signs = signs_of(value) or ""
    is_three_games = len(value) == 3 and all({*signs[at : at + 3]} == {*"012"} for at in (0, 3, 6))
    return signs if is_board(signs) and not is_three_games else None


def _board_in_object(record: dict[str, Any]) -> str | None:
    """Under a usual key, even with a wrong number of cells; under any other; or under nine."""
    keys = tuple(record)
    for key in game_keys(keys).get("board", ()):
        if len(signs := signs_of(record[key]) or "") > 5:
            return signs
    if not (others := [record[key] for key in unknown_keys(keys)]):
        return None
    # Under an unknown key, noughts and ones alone are more likely a mask of the legal moves.
    whole = [signs for signs in map(signs_of, others) if signs and signs.strip("01")]
    spread = joined_signs(str(value)[:9] for value in others[:9])
    return next(filter(is_board, [*whole, spread]), None)


def _is_move(item: Any) -> bool:
    with suppress(BadRecordError):
        attempt = attempt_in(item) if isinstance(item, dict) else None
        return attempt is not None and attempt.kind != "unreadable" and len(attempt.text) < 9
    return False
