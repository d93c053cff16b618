"""Games and boards in JSON and JSON Lines."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, islice
from typing import Any

from ..boards.signs import signs_of
from ..entry import (
    LARGEST_GAME,
    TOO_LARGE,
    BadRecordError,
    Entry,
    Snapshot,
    Written,
    entry_or_error,
    quoted,
)
from ..source import Source
from .json_shapes import (
    LISTS_OF_BOARDS,
    LISTS_OF_GAMES,
    SAMPLED,
    are_boards,
    are_entries,
    are_games,
    are_rows,
    board_in,
    boards_key,
    games_key,
    has_verdict,
    is_move,
    is_note,
    is_row,
    moves_key,
)
from .json_values import JsonCursor, JsonPiece, TooLongError
from .keys import game_columns, game_keys, simplified
from .metadata import described, merged
from .moves import keys_of, listed_entry, typed_entry
from .rows import Row, moves_explain_boards, read_rows

LARGEST_DOCUMENT = 256 * 2**20


Item = tuple[JsonPiece, Any]
"""A value with its text. One that cannot be parsed is its error."""


def read_json_lines(lines: Iterable[str]) -> Iterator[Written]:
    return _series(_lines(lines), 0)


def read_json(source: Source) -> Iterator[Written]:
    text = source.whole(LARGEST_DOCUMENT)
    if text is None:
        raise BadRecordError("a JSON document may take 256 MB at most; JSON Lines has no limit")
    cursor = JsonCursor(JsonPiece(text))
    while cursor.sign:
        yield from _series(_values(cursor), 0)
        if cursor.sign:
            yield from _long_contents(cursor)


def _lines(lines: Iterable[str]) -> Iterator[Item]:
    for number, line in enumerate(lines, 1):
        piece = JsonPiece(line, number)
        try:
            if len(line) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, f"line {number}")
            if line.strip() and not line.startswith(("#", "//", "\x1a")):
                yield piece, piece.parsed()
        except BadRecordError as error:
            yield piece, error


def _values(cursor: JsonCursor) -> Iterator[Item]:
    """Values may follow one another, as `jq` prints them. This stops before a long one."""
    with suppress(TooLongError):
        while cursor.sign:
            yield cursor.take()


def _members(cursor: JsonCursor) -> Iterator[Item]:
    for _ in cursor.items():
        try:
            yield cursor.take()
        except TooLongError as error:
            yield JsonPiece(""), error
            cursor.skip()


def _series(items: Iterator[Item], depth: int) -> Iterator[Written]:
    """Games, boards or lists of them; or objects that are read as the rows of a table are."""
    sample: list[Item] = []
    try:
        for item in islice(items, SAMPLED):
            sample.append(item)
            if not is_row(item[1]) and not isinstance(item[1], BadRecordError):
                break
    except BadRecordError:  # what stands before the fault is still read
        yield from _series(iter(sample), depth)
        raise
    items = chain(sample, items)
    values = [value for _, value in sample if not isinstance(value, BadRecordError)]
    if all(map(is_row, values)):
        ids = game_columns(merged(values))
        has_boards = any(map(board_in, values))
        moves = [Row("", value, signs=board_in(value)) for value in values if is_move(value)]
        # Boards cannot tell of refused attempts, nor take in the lines between them.
        if has_boards and any(has_verdict(value) or not board_in(value) for value in values):
            has_boards = not (moves and moves_explain_boards(moves, ids))
        if ids if has_boards else moves:
            rows = (_row(piece, value, has_boards) for piece, value in items)
            yield from read_rows(rows, ids, has_boards, lambda row, _: row.place)
            return
    has_moves = None
    for piece, value in items:
        try:
            for written in _contents(piece, value, depth, has_moves):
                has_moves = isinstance(written, Entry) if has_moves is None else has_moves
                yield written
        except BadRecordError as error:
            yield error


def _row(piece: JsonPiece, value: Any, has_boards: bool) -> Row:
    signs = board_in(value) if has_boards else None
    try:
        if isinstance(value, BadRecordError):
            raise value
        piece.check_depth()
        if not is_row(value) or (has_boards and not signs):
            cause = f"is not a {'board' if has_boards else 'move'}, as the others are"
            raise BadRecordError(f"{quoted(piece.text.strip())} {cause}", piece.place)
    except BadRecordError as error:
        return Row(piece.place, {}, fault=error)
    return Row(piece.place, value, len(piece.text), signs, is_note(value))


def _contents(
    piece: JsonPiece, value: Any, depth: int, has_moves: bool | None
) -> Iterable[Written]:
    """A game or a board, a collection of them, or an object with such a collection.

    In a file that began with moves, a bare list of small numbers is no board.
    """
    if key := moves_key(value):
        if not depth and are_rows(value[key], of_several_games=True):
            facts = {name: fact for name, fact in value.items() if name != key}
            rows = _members(JsonCursor(_child(piece, key)))
            return _series(((at, facts | row if is_row(row) else row) for at, row in rows), 2)
        if are_boards(value[key]):
            return _boards(piece, key, value)
    elif isinstance(value, dict):
        if key := boards_key(value):
            return _boards(piece, key, value)
        if not depth and (key := games_key(value)):
            return _each(_child(piece, key), depth + 2)
        if signs := board_in(value):
            return [Snapshot(signs, piece.place, value)]
        if not depth and are_entries(list(value.values())):
            return _each(piece, depth + 1)
    elif isinstance(value, BadRecordError):
        return [value]
    elif not has_moves and (signs := board_in(value)):
        return [Snapshot(signs, piece.place)]
    elif (not has_moves and are_boards(value)) or (
        not depth and isinstance(value, list) and (are_games(value[:SAMPLED]) or are_rows(value))
    ):
        return _each(piece, depth + 1)
    return [entry_or_error(read_value, piece, value, key, depth)]


def _each(collection: JsonPiece, depth: int) -> Iterator[Written]:
    return _series(_members(JsonCursor(collection)), depth)


def _long_contents(cursor: JsonCursor) -> Iterator[Written]:
    """What is too long for a game can only be a collection, or an object with one."""
    too_large = BadRecordError(TOO_LARGE, cursor.place)
    if found := _is_collection(cursor):
        yield from _series(_members(cursor), 1)
    elif cursor.sign == "{":
        for key in map(str, cursor.items()):
            is_usual = simplified(key) in (*LISTS_OF_GAMES, *LISTS_OF_BOARDS)
            if is_usual and (cursor.sign == "[" or _is_collection(cursor)):
                found = True
                yield from _series(_members(cursor), 2)
                continue
            try:
                cursor.take()
            except TooLongError:
                if "moves" in game_keys((key,)):
                    raise too_large from None
                cursor.skip()
    if not found:
        raise too_large


def _is_collection(cursor: JsonCursor) -> bool:
    ahead, sample = copy(cursor), list[Any]()
    if cursor.sign in ("[", "{"):
        with suppress(BadRecordError):  # the reading itself reports it, when it gets there
            sample.extend(ahead.take()[1] for _ in islice(ahead.items(), SAMPLED))
    if cursor.sign == "[":
        return not sample or are_boards(sample) or are_games(sample) or are_rows(sample)
    return len(sample) == SAMPLED and are_entries(sample)


def _boards(game: JsonPiece, key: str, facts: dict[str, Any]) -> Iterator[Written]:
    """The boards that an object lists under `key`, each with what the object says."""
    facts = {name: fact for name, fact in facts.items() if name != key}
    for _, piece, item in _child(game, key).children():
        if signs := board_in(item) or signs_of(item):
            yield Snapshot(signs, piece.place, facts | item if isinstance(item, dict) else facts)
        else:
            yield BadRecordError(f"{quoted(piece.text)} is not a board", piece.place)


def read_value(piece: JsonPiece, value: Any, key: str | None = None, depth: int = 0) -> Entry:
    """The game with its moves in `value`, or under its `key`. It was parsed from `piece`."""
    if len(piece.text) > LARGEST_GAME:
        raise BadRecordError(TOO_LARGE, piece.place)
    piece.check_depth(depth)
    moves = value[key] if key else value
    places: list[str] = []

    def place(index: int) -> str:
        if not places:
            listed = _child(piece, key) if key else piece
            places.extend(move.place for _, move, _ in listed.children())
        return places[index]

    if isinstance(moves, list):
        entry = listed_entry(moves, place)
    elif isinstance(moves, str):
        entry = typed_entry(moves, lambda: (_child(piece, key) if key else piece).place)
    elif isinstance(value, dict):
        needed = "a game needs a list under moves, actions or history, or a board"
        raise BadRecordError(f"{needed}, but has {keys_of(value)}", piece.place)
    else:
        found = quoted(piece.text.strip())
        raise BadRecordError(f"a game is a list or an object, not {found}", piece.place)
    return described(entry, value, lambda: piece.place) if key else entry


def _child(piece: JsonPiece, key: str) -> JsonPiece:
    """Of a key that stands twice, the last counts, as it does for `json`."""
    return [child for name, child, _ in piece.children() if name == key][-1]
