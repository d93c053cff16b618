"""The usual keys and columns of game logs, and the moves in their values."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..game.game import Notice
from .entry import PLAIN_MOVES, BadRecordError, Entry, Move, quoted
from .movetext import read_move, read_movetext
from .tokens import tokens_of

# For each field its keys, the likeliest first, in lower case and without punctuation.
_NAME_KEYS = "{0}name {0} {0}model {0}player {0}agent player{0} model{0} agent{0} name{0} player{1}"
GAME_KEYS = {
    "moves": "moves actions history movelist movehistory actionhistory",
    "x_name": _NAME_KEYS.format("x", 1),
    "o_name": _NAME_KEYS.format("o", 2),
    "players": "players agents",
    "id": "matchid gameid episodeid id uuid game match episode gamenumber gameno",
    "first": "first firstplayer startingplayer startingmark starter",
    "seed": "seed",
    "label": "winner result outcome",
    "reason": "invalidreason reason",
}
MOVE_KEYS = {
    "row": "row moverow",
    "column": "col column movecol movecolumn",
    "cell": "cell movecell action position pos square move",  # beside another, "move" only counts
    "counter": "turn ply step turnnumber movenumber turnno moveno",
    "player": "mark symbol movemark player moveplayer agent side",
}
_SPELLINGS = dict.fromkeys("xХхＸｘ×✕", "X") | dict.fromkeys("oОоＯｏ○", "O")


def simplified(key: str) -> str:
    return re.sub(r"[\W_]+", "", key.lower())


def _finder(table: Mapping[str, str]) -> Callable[[tuple[str, ...]], dict[str, list[str]]]:
    # The records of one log have the same keys, so they are looked up once.
    @lru_cache(maxsize=16)
    def find(keys: tuple[str, ...]) -> dict[str, list[str]]:
        given = {simplified(str(key)): key for key in reversed(keys)}
        found = {
            field: [given[key] for key in usual.split() if key in given]
            for field, usual in table.items()
        }
        return {field: keys for field, keys in found.items() if keys}

    return find


game_keys = _finder(GAME_KEYS)
move_keys = _finder(MOVE_KEYS)


def move_of(value: object) -> Move:
    """A cell, a number, a pair, or an object that holds one of them."""
    if isinstance(value, str):
        return PLAIN_MOVES.get(value) or read_move(value)
    if isinstance(value, dict):
        return _move_in_object(value)
    if isinstance(value, list | tuple):
        return _move_in_list(list(value))
    if (number := whole_number(value)) is not None:
        return Move("number", (number,), str(number))
    return Move("unreadable", (), "null" if value is None else str(value))


def whole_number(value: object) -> int | None:
    if isinstance(value, str):
        move = read_move(value)
        return move.values[0] if move.kind == "number" and not move.player else None
    if isinstance(value, float):
        value = int(value) if value.is_integer() else None
    if isinstance(value, bool) or not hasattr(value, "__index__"):  # NumPy's integers have it too
        return None
    number: int = value.__index__()
    return number if abs(number) < 10**9 else None


def _move_in_list(values: list[Any]) -> Move:
    if len(values) > 1 and (mark := player_of(values[0])) in ("X", "O"):
        return _move_in_list(values[1:2] if len(values) == 2 else values[1:4])._replace(player=mark)
    if len(values) == 1:
        return move_of(values[0])
    row, column = map(whole_number, values) if len(values) == 2 else (None, None)
    if row is None or column is None:
        return Move("unreadable", (), ",".join(map(str, values)))
    return Move("pair", (row, column), f"{row},{column}")


def _move_in_object(record: dict[str, Any]) -> Move:
    keys = move_keys(tuple(record))
    found = {field: record[names[0]] for field, names in keys.items()}
    if "row" in found and "column" in found:
        row, column = found["row"], found["column"]
        if isinstance(column, str) and column.strip().isalpha():
            move = read_move(f"{column.strip()}{row}")
        else:
            move = _move_in_list([row, column])
    elif "cell" in found:
        readings = [move_of(record[key]) for key in keys["cell"]]
        move = next((move for move in readings if move.kind in ("name", "pair")), readings[0])
    else:
        raise BadRecordError(f"a move needs row and col, or cell, but has {keys_of(record)}")
    player = player_of(found.get("player"))
    if not player and (turn := player_of(found.get("counter"))) in ("X", "O"):
        player = turn
    return move._replace(player=player) if player else move


def player_of(value: object) -> str | None:
    """A mark, in any of its spellings, or else whatever the player is called."""
    name = _text(value)
    return name and _SPELLINGS.get(name, name)


def listed_entry(values: Iterable[object], place: Callable[[int], str]) -> Entry:
    values = list(values)
    entry = Entry([], place)
    try:
        entry.moves.extend(map(move_of, values))
    except BadRecordError as error:
        raise BadRecordError(f"{place(len(entry.moves))}: {error}") from None
    if values and isinstance(values[0], dict):
        for key in move_keys(tuple(values[0])).get("counter", ())[:1]:
            _check_counter(entry, key, values)
    return entry


def _check_counter(entry: Entry, key: str, records: list[Any]) -> None:
    """A lost or misplaced move would hand every later one to the wrong player."""
    numbers = [whole_number(r.get(key)) if isinstance(r, dict) else None for r in records]
    for index, (before, number) in enumerate(pairwise(numbers), 1):
        if before is not None and number is not None and number - before not in (0, 1):
            doubt = f"{key} goes from {before} to {number}; is a move missing or misplaced?"
            entry.notices.append(
                Notice("move numbers out of order", f"{entry.place(index)}: {doubt}")
            )
            return


def typed_entry(text: str, place: Callable[[], str]) -> Entry:
    """The moves in one field, such as "B2 A1 C3"."""
    try:
        entry = read_movetext(tokens_of(text))
    except BadRecordError as error:
        raise BadRecordError(f"{place()}: {error.message.partition(': ')[2]}") from None
    entry.place = lambda index: f"{place()}, move {index + 1}"
    return entry


def described(entry: Entry, record: Mapping[str, Any], place: Callable[[], str]) -> Entry:
    """`entry`, with the names, the id and the other facts in `record`."""
    for field, keys in game_keys(tuple(record)).items():
        value = record[keys[0]]
        if field == "moves" or value is None or value == "":
            continue
        if field == "players":
            x_name, o_name = _players(value)
            entry.x_name, entry.o_name = entry.x_name or x_name, entry.o_name or o_name
        elif field == "seed":
            seed = re.fullmatch(r"\s*(-?[0-9]{1,100})(\.0)?\s*", str(value))
            entry.seed = int(seed[1]) if seed else None
        elif field == "first":
            entry.first = _first_mark(value, entry, place)
        else:
            setattr(entry, field, _text(value))
    return entry


def _first_mark(value: object, entry: Entry, place: Callable[[], str]) -> str | None:
    first = player_of(value)
    if first in ("X", "O"):
        return first
    if first in (entry.x_name, entry.o_name) and entry.x_name != entry.o_name:
        return "X" if first == entry.x_name else "O"
    if entry.moves and entry.moves[0].player:
        return None
    raise BadRecordError(f"{place()}: the first player is X or O, not {quoted(str(value))}")


def _players(value: object) -> tuple[str | None, str | None]:
    """Names by mark, or a list of two in which X comes first unless they state their marks."""
    if isinstance(value, dict):
        keys = game_keys(tuple(value))
        x_name, o_name = (
            value[keys[field][0]] if field in keys else None for field in ("x_name", "o_name")
        )
        return _text(x_name), _text(o_name)
    if not (isinstance(value, list) and len(value) == 2):
        return None, None
    first, second = value
    if isinstance(first, dict) and "O" in map(player_of, first.values()):
        first, second = second, first
    return _text(first), _text(second)


def _text(value: object) -> str | None:
    if isinstance(value, dict):
        value = value.get("name") or value.get("model") or value.get("id")
    return str(value).strip() or None if type(value) in (str, int, float) else None


def keys_of(keys: Mapping[str, Any]) -> str:
    return quoted(", ".join(map(str, keys))) if keys else "no keys"
