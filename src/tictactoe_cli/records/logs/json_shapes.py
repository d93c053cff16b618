"""Tells what a parsed JSON value is: a game, a board, or a list of either."""

from contextlib import suppress
from typing import Any, Literal

from ...errors.wording import brief
from ...game.name_matching import simplified
from ..boards.cell_spellings import FEWEST_SIGNS, is_board, joined_signs, signs_of
from ..boards.square_names import square_indexes
from ..entry import BadRecordError
from ..text.movetext import are_pairs
from .keys import game_columns, game_keys, move_keys, unknown_keys
from .metadata import merged
from .moves import attempt_in, whole_number
from .rows import Row, moves_explain_boards, split_at_restarts

_LISTS_OF_GAMES = ("games", "matches", "episodes", "records", "results", "data")
_LISTS_OF_BOARDS = ("boards", "boardstates", "boardhistory", "states", "positions", "steps")
SAMPLED = 100  # items of a collection, which tell what all of it holds

Content = Literal["game", "board", "boards", "rows", "collection"]


def content_of(value: Any, is_nested: bool, has_moves: bool) -> tuple[Content, str | None]:
    """What a value holds, and under which key. Only one at the top can hold many games.

    In a file that `has_moves` so far, a bare list of small numbers is no board.
    """
    if key := _moves_key(value):
        if not is_nested and _are_rows(value[key], of_several_games=True):
            return "rows", key
        return "boards" if _are_boards(value[key]) else "game", key
    if isinstance(value, dict):
        if key := _boards_key(value):
            return "boards", key
        if not is_nested and (key := _games_key(value)):
            return "collection", key
        if board_in(value):
            return "board", None
        return "game" if is_nested or not _are_entries([*value.values()]) else "collection", None
    if not has_moves and board_in(value):
        return "board", None
    may_be_many = isinstance(value, list) and not is_nested
    is_many = may_be_many and (_are_games(value[:SAMPLED]) or _are_rows(value))
    return "collection" if is_many or (not has_moves and _are_boards(value)) else "game", None


def row_layout(values: list[Any]) -> tuple[list[str], bool] | None:
    """If `values` are rows: the keys that name their games, and whether to go by their boards."""
    if not all(map(is_row, values)):
        return None
    ids = game_columns(merged(values))
    has_boards = any(map(board_in, values))
    moves = [Row("", value, signs=board_in(value)) for value in values if _is_move(value)]
    # Boards cannot tell of refused attempts, nor take in the lines between them.
    if has_boards and any(_has_verdict(value) or not board_in(value) for value in values):
        has_boards = not (moves and moves_explain_boards(moves, ids))
    return (ids, has_boards) if (ids if has_boards else moves) else None


def _moves_key(value: Any) -> str | None:
    """`moves` may be a count, beside a list under `history`."""
    if isinstance(value, dict):
        for key in game_keys(tuple(value)).get("moves", ()):
            if isinstance(value[key], (list, str)):
                return key
        return _unknown_moves_key(value)
    return None


def _games_key(record: dict[str, Any]) -> str | None:
    """A usual key for a list of games, or else the only key with many games or boards."""
    usual = (key for key in _lists_in(record) if simplified(key) in _LISTS_OF_GAMES)
    found = [key for key, value in record.items() if _are_entries(_values_of(value))]
    return next(usual, found[0] if len(found) == 1 and not board_in(record) else None)


def _boards_key(record: dict[str, Any]) -> str | None:
    usual = (key for key in _lists_in(record) if simplified(key) in _LISTS_OF_BOARDS)
    return next((key for key in usual if board_in(record[key][0])), None)


def _unknown_moves_key(record: dict[str, Any]) -> str | None:
    """Moves that name their players are not just those that are on offer."""
    lists = _lists_in(record)
    found = [key for key in lists if _is_move(record[key][0], needs_player=True)]
    if len(found) != 1 or any(simplified(key) in _LISTS_OF_GAMES for key in {*lists} - {*found}):
        return None
    return None if _board_in_object(record) or _board_in_object(record[found[0]][0]) else found[0]


def _lists_in(record: dict[str, Any]) -> list[str]:
    return [key for key, value in record.items() if value and isinstance(value, list)]


def _values_of(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _are_entries(items: list[Any]) -> bool:
    """Whether there are items, and each is an object with a game or a board."""
    return bool(items) and all(
        isinstance(item, dict) and (_moves_key(item) or _boards_key(item) or board_in(item))
        for item in items[:SAMPLED]
    )


def is_row(value: Any) -> bool:
    """An object that holds no game, but at most one move or board."""
    return isinstance(value, dict) and not (
        _moves_key(value) or _boards_key(value) or _games_key(value)
    )


def is_note(row: dict[str, Any]) -> bool:
    """Whether it does not even try to be a move, as {"winner": "X"} does not."""
    keys = move_keys(tuple(row)).keys()
    is_turn = "player" in keys and "label" not in game_keys(tuple(row))
    return not (is_turn or _has_verdict(row) or keys & {"row", "column", "cell"})


def _has_verdict(row: dict[str, Any]) -> bool:
    return not {"valid", "invalid"}.isdisjoint(move_keys(tuple(row)))


def _are_rows(items: Any, of_several_games: bool = False) -> bool:
    """Whether a list is more than the moves of one game: it has notes, or it parts into games."""
    if not (items and isinstance(items[0], dict)):
        return False
    if ids := game_columns(items[0]):
        games = {str([*map(item.get, ids)]) for item in items if isinstance(item, dict)}
        if 1 < len(games) < len(items):
            return is_row(items[0])
    if of_several_games or not all(isinstance(item, dict) for item in items):
        return False
    has_restart = len(list(split_at_restarts(Row("", item) for item in items))) > 1
    return any(map(_is_move, items)) and (has_restart or any(map(is_note, items)))


def _are_games(items: list[Any]) -> bool:
    """Whether the items of a list are games, and not the moves of one."""
    lists = [item for item in items if isinstance(item, list)]
    if not lists:
        objects = (item for item in items if isinstance(item, dict))
        return any(_moves_key(item) or _boards_key(item) for item in objects)
    if all(len(item) == 1 and isinstance(item[0], int) for item in lists):  # [[4], [0], [8]]
        return False
    if all(item and item[0] in ("X", "O", "x", "o") for item in lists):  # [["X", 4], ["O", 0]]
        return False
    numbers = ([whole_number(part) for part in item] for item in lists if len(item) == 2)
    couples = [(row, column) for row, column in numbers if row is not None and column is not None]
    return len(couples) < len(lists) or not are_pairs(couples)


def _are_boards(items: Any) -> bool:
    """Moves that each show their board stay moves, for as long as they can be one game."""
    if not (isinstance(items, list) and items and board_in(items[0])):
        return False
    if not _is_move(items[0]):
        return True
    boards = list(filter(None, map(board_in, items[:SAMPLED])))
    blank = max(sorted(set(boards[0])), key=boards[0].count)
    # One game begins with a mark at most, and never gains a free cell.
    free = [board.count(blank) for board in boards]
    return len(set(boards)) > 1 and (free[0] < 8 or free != sorted(free, reverse=True))


def board_in(value: Any) -> str | None:
    """The signs of a list, a grid or a string that is a board, or of an object that holds one."""
    if isinstance(value, dict):
        return None if _moves_key(value) else _board_in_object(value)
    if not isinstance(value, (list, str)) or len(value) < 3:
        return None
    signs = signs_of(value) or ""
    is_three_games = len(value) == 3 and all({*signs[at : at + 3]} == {*"012"} for at in (0, 3, 6))
    return signs if is_board(signs) and not is_three_games else None


def _board_in_object(record: dict[str, Any]) -> str | None:
    """Under a usual key, even with a wrong number of cells; under any other; or under nine."""
    keys = tuple(record)
    for key in game_keys(keys).get("board", ()):
        if len(signs := signs_of(record[key]) or "") >= FEWEST_SIGNS:
            return signs
    if not (others := [record[key] for key in unknown_keys(keys)]):
        return None
    # Under an unknown key, noughts and ones alone are more likely a mask of the legal moves.
    whole = [signs for signs in map(signs_of, others) if signs and signs.strip("01")]
    named = square_indexes(tuple(unknown_keys(keys))) if others[8:] else None
    cells = [others[at] for at in named] if named else others[:9]
    spread = joined_signs(brief(str(value)) for value in cells)
    return next(filter(is_board, [*whole, spread]), None)


def _is_move(item: Any, needs_player: bool = False) -> bool:
    with suppress(BadRecordError):
        if isinstance(item, dict) and (move := attempt_in(item)):
            is_cell = move.kind != "unreadable" and len(move.text) < 9  # nine signs may be a board
            return is_cell and bool(move.player or not needs_player)
    return False
