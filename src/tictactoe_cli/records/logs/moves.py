"""The moves in the values of a log: cells, numbers, pairs and objects."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

from ...errors.wording import quoted
from ...game.name_matching import latin
from ..entry import PLAIN_MOVES, Attempt, BadRecordError, Entry
from ..text.movetext import LONGEST_FIELD, read_move, read_movetext
from ..text.tokens import tokens_of
from .keys import move_keys

_MARKS = dict.fromkeys("Xx×✕", "X") | dict.fromkeys("Oo○", "O")
_SMALL_NUMBERS = {number: Attempt("number", (number,), str(number)) for number in range(10)}
_VERDICTS = ("valid", "invalid", "error", "status")
_YES = {"true", "t", "yes", "y", "1", "1.0", "ok", "valid", "legal", "accepted", "так"}
_NO = r"(?!none|null|nan?$|n/a)[^\W\d].*|0(\.0)?"
_REFUSAL = r".*(invalid|illegal|taken|occupied|reject|refus|bounds).*"


def attempt_of(value: object) -> Attempt:
    """A cell, a number, a pair, or an object that holds one of them."""
    if type(value) is int and value in _SMALL_NUMBERS:  # for speed
        return _SMALL_NUMBERS[value]
    if isinstance(value, str):
        return PLAIN_MOVES.get(value) or read_move(value)
    if isinstance(value, dict):
        if attempt := attempt_in(value):
            return attempt
        raise BadRecordError(f"a move needs row and col, or cell, but has {keys_of(value)}")
    if isinstance(value, list | tuple):
        return _attempt_in_list(list(value))
    if (number := whole_number(value)) is not None:
        return Attempt("number", (number,), str(number))
    return Attempt("unreadable", (), "null" if value is None else str(value))


def whole_number(value: object) -> int | None:
    if isinstance(value, str):
        move = read_move(value)
        return move.values[0] if move.kind == "number" and not move.player else None
    if isinstance(value, float):
        value = int(value) if value.is_integer() else None
    if isinstance(value, bool) or not hasattr(value, "__index__"):  # NumPy's integers have it too
        return None
    number: int = value.__index__()
    return number if abs(number) < 10**9 else None  # as in text, where it has nine digits


def _attempt_in_list(values: list[Any]) -> Attempt:
    if len(values) > 1 and (mark := player_of(values[0])) in ("X", "O"):
        cell = values[1:2] if len(values) == 2 else values[1:4]
        return _attempt_in_list(cell)._replace(player=mark)
    if len(values) == 1:
        return attempt_of(values[0])
    row, column = map(whole_number, values) if len(values) == 2 else (None, None)
    if row is None or column is None:
        return Attempt("unreadable", (), ",".join(map(str, values)))
    return Attempt("pair", (row, column), f"{row},{column}")


def attempt_in(record: Mapping[str, Any]) -> Attempt | None:
    keys = move_keys(tuple(record))
    found = {field: record[names[0]] for field, names in keys.items()}
    if "row" in found and "column" in found:
        row, column = found["row"], found["column"]
        if type(row) is type(column) is int and 0 <= row <= 3 and 0 <= column <= 3:  # for speed
            move = Attempt("pair", (row, column), f"{row},{column}")
        elif isinstance(column, str) and column.strip().isalpha():
            move = read_move(f"{column.strip()}{row}")
        else:
            move = _attempt_in_list([row, column])
    elif "cell" in found:
        readings = [attempt_of(record[key]) for key in keys["cell"]]
        move = next((move for move in readings if move.kind in ("name", "pair")), readings[0])
    elif "valid" in found or "invalid" in found:  # an answer in which the log found no move
        move = Attempt("unreadable", (), "")
    else:
        return None
    player = player_of(found.get("player"))
    if not player and (turn := player_of(found.get("counter"))) in ("X", "O"):
        player = turn
    return Attempt(move.kind, move.values, move.text, player) if player else move


def player_of(value: object) -> str | None:
    """A mark, in any of its spellings, or else whatever the player is called."""
    name = text_of(value)
    return name and _MARKS.get(latin(name), name)


def text_of(value: object) -> str | None:
    if isinstance(value, dict):
        value = value.get("name") or value.get("model") or value.get("id")
    return str(value).strip() or None if type(value) in (str, int, float) else None


def keys_of(keys: Iterable[str]) -> str:
    return quoted(", ".join(map(str, keys))) if keys else "no keys"


def listed_entry(written: Iterable[object], place: Callable[[int], str]) -> Entry:
    values: list[Any] = list(written)
    with suppress(KeyError, TypeError):  # unless all are plain names, which is fastest by far
        return Entry(tuple(map(PLAIN_MOVES.__getitem__, values)), place)
    moves: list[Attempt] = []
    try:
        moves.extend(map(attempt_of, values))
    except BadRecordError as error:
        error.place = place(len(moves))
        raise
    if not isinstance(values[0], dict):
        return Entry(tuple(moves), place)
    records = [value if isinstance(value, dict) else {} for value in values]
    keys = move_keys(tuple(dict.fromkeys(chain(*records))))
    for field in _VERDICTS:
        for key in keys.get(field, ()):
            for index in _refused_indexes(moves, field, [record.get(key) for record in records]):
                moves[index] = moves[index]._replace(refused=True)
    entry = Entry(tuple(moves), place)
    return _check_counter(entry, keys["counter"][0], records) if "counter" in keys else entry


def _check_counter(entry: Entry, key: str, records: list[Any]) -> Entry:
    """A lost or misplaced move would hand every later one to the wrong player."""
    numbers = [whole_number(record.get(key)) for record in records]
    for index, (before, number) in enumerate(pairwise(numbers), 1):
        if before is not None and number is not None and number - before not in (0, 1):
            doubt = f"{key} goes from {before} to {number}; is a move missing or misplaced?"
            return entry.noting("move numbers out of order", f"{entry.place(index)}: {doubt}")
    if numbers[0] == 2:  # a higher one may count the moves of the whole log
        doubt = f"{key} starts at 2; is the first move missing, or under another game?"
        return entry.noting("move numbers out of order", f"{entry.place(0)}: {doubt}")
    return entry


def is_refused(record: Mapping[str, Any]) -> bool:
    keys = move_keys(tuple(record))
    return any(_refuses(field, record[key]) for field in _VERDICTS for key in keys.get(field, ()))


def _refuses(field: str, verdict: object) -> bool:
    word = _word(verdict)
    if field == "valid":
        return word not in _YES and bool(re.fullmatch(_NO, word))
    return (field == "invalid" and word in _YES) or bool(re.fullmatch(_REFUSAL, word))


def _word(verdict: object) -> str:
    return str(verdict)[:LONGEST_FIELD].strip().lower()


def _refused_indexes(moves: list[Attempt], field: str, verdicts: list[object]) -> list[int]:
    """The attempts that the log itself says were not played."""
    if field == "status" and _YES.isdisjoint(map(_word, verdicts)):
        return []  # a status that never accepts a move is that of the game
    refused = [index for index, verdict in enumerate(verdicts) if _refuses(field, verdict)]
    # The same verdict on the moves of both players is one on the game.
    return refused if len(refused) < len(moves) or len({move.player for move in moves}) == 1 else []


def typed_entry(text: str, place: Callable[[], str]) -> Entry:
    """The moves in one field, such as "B2 A1 C3"."""
    try:
        entry = read_movetext(tokens_of(text))
    except BadRecordError as error:
        error.place = place()
        raise
    return entry._replace(place=lambda index: f"{place()}, move {index + 1}")
