"""Games and boards in JSON and JSON Lines."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import Any

from .attempts import keys_of, listed_entry, typed_entry
from .entry import (
    LARGEST_GAME,
    TOO_LARGE,
    BadRecordError,
    Entry,
    Snapshot,
    Written,
    entry_or_error,
    quoted,
)
from .fields import described
from .json_shapes import (
    LISTS_OF_BOARDS,
    LISTS_OF_GAMES,
    SAMPLED,
    are_boards,
    are_games,
    board_in,
    boards_key,
    games_key,
    moves_key,
)
from .json_text import JsonCursor, JsonPiece, TooLongError
from .keys import game_keys, simplified
from .signs import signs_of
from .source import Source

LARGEST_DOCUMENT = 256 * 2**20


def read_json_lines(lines: Iterable[str]) -> Iterator[Written]:
    has_moves = None
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, f"line {number}")
            if line.strip() and not line.startswith(("#", "//", "\x1a")):
                piece = JsonPiece(line, number)
                for written in _contents(piece, piece.parsed(), 0, has_moves):
                    has_moves = isinstance(written, Entry) if has_moves is None else has_moves
                    yield written
        except BadRecordError as error:
            yield error


def read_json(source: Source) -> Iterator[Written]:
    text = source.whole(LARGEST_DOCUMENT)
    if text is None:
        raise BadRecordError("a JSON document may take 256 MB at most; JSON Lines has no limit")
    cursor = JsonCursor(JsonPiece(text))
    while cursor.sign:  # values may follow one another, as `jq` prints them
        try:
            piece, value = cursor.take()
        except TooLongError:
            yield from _long_contents(cursor)
        else:
            yield from _contents(piece, value, 0, None)


def _contents(
    piece: JsonPiece, value: Any, depth: int, has_moves: bool | None
) -> Iterable[Written]:
    """A game or a board, a list of them, or an object with such a list.

    In a file that began with moves, a bare list of small numbers is no board.
    """
    if key := moves_key(value):
        if are_boards(value[key]):
            return _boards(piece, key, value)
    elif isinstance(value, dict):
        if key := boards_key(value):
            return _boards(piece, key, value)
        if not depth and (key := games_key(value)):
            return _each(JsonCursor(_child(piece, key)), depth=2)
        if signs := board_in(value):
            return [Snapshot(signs, piece.place, value)]
    elif not has_moves and (signs := board_in(value)):
        return [Snapshot(signs, piece.place)]
    elif (not has_moves and are_boards(value)) or (
        not depth and isinstance(value, list) and are_games(value[:SAMPLED])
    ):
        return _each(JsonCursor(piece), depth + 1)
    return [entry_or_error(read_value, piece, value, key, depth)]


def _long_contents(cursor: JsonCursor, depth: int = 1) -> Iterator[Written]:
    """What is too long for a game can only be a list of them, or an object with such a list."""
    too_large = BadRecordError(TOO_LARGE, cursor.place)
    found = False
    if cursor.sign == "[":
        ahead, sample = copy(cursor), list[Any]()
        with suppress(BadRecordError):  # the reading itself reports it, when it gets there
            sample.extend(ahead.take()[1] for _ in islice(ahead.items(), SAMPLED))
        if found := not sample or are_boards(sample) or are_games(sample):
            yield from _each(cursor, depth)
    elif cursor.sign == "{":
        for key in map(str, cursor.items()):
            if cursor.sign == "[" and simplified(key) in (*LISTS_OF_GAMES, *LISTS_OF_BOARDS):
                found = True
                yield from _each(cursor, depth + 1)
                continue
            try:
                cursor.take()
            except TooLongError:
                if "moves" in game_keys((key,)):
                    raise too_large from None
                cursor.skip()
    if not found:
        raise too_large


def _each(cursor: JsonCursor, depth: int) -> Iterator[Written]:
    has_moves = None
    for _ in cursor.items():
        try:
            piece, value = cursor.take()
        except TooLongError as error:
            yield error
            cursor.skip()
            continue
        for written in _contents(piece, value, depth, has_moves):
            has_moves = isinstance(written, Entry) if has_moves is None else has_moves
            yield written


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
