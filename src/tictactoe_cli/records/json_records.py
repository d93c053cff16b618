"""Games in JSON and JSON Lines."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, attempt, quoted
from .fields import (
    described,
    game_keys,
    keys_of,
    listed_entry,
    simplified,
    typed_entry,
    whole_number,
)
from .json_text import Piece
from .movetext import are_pairs
from .source import Source

LARGEST_DOCUMENT = 256 * 2**20

_LISTS_OF_GAMES = ("games", "matches", "episodes", "records", "results", "data")
_ITEMS_SAMPLED = 100


def read_json_lines(lines: Iterable[str]) -> Iterator[Entry | BadRecordError]:
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > LARGEST_GAME:
                raise BadRecordError(f"line {number}: {TOO_LARGE}")
            if line.strip() and not line.startswith(("#", "//", "\x1a")):
                piece = Piece(line, number)
                yield from _entries(piece, piece.parsed())
        except BadRecordError as error:
            yield error


def read_json(source: Source) -> Iterator[Entry | BadRecordError]:
    text = source.whole(LARGEST_DOCUMENT)
    if text is None:
        raise BadRecordError("a JSON document may take 256 MB at most; JSON Lines has no limit")
    document = Piece(text)
    # A long list can only be one of games, and parsed whole it would take ten times its size.
    if len(text) > LARGEST_GAME and source.head.lstrip().startswith("["):
        if not _are_games([value for *_, value in islice(document.children(), _ITEMS_SAMPLED)]):
            raise BadRecordError(TOO_LARGE)
        yield from _each_game(document, depth=1)
    else:
        for piece, value in document.values():
            yield from _entries(piece, value)


def _entries(piece: Piece, value: Any) -> Iterable[Entry | BadRecordError]:
    """A game, a list of games, or an object with such a list."""
    if isinstance(value, list) and _are_games(value[:_ITEMS_SAMPLED]):
        return _each_game(piece, depth=1)
    if isinstance(value, dict) and not _moves_key(value) and (key := _games_key(value)):
        return _each_game(_child(piece, key), depth=2)
    return [attempt(read_value, piece, value)]


def _each_game(games: Piece, depth: int) -> Iterator[Entry | BadRecordError]:
    return (attempt(read_value, piece, value, depth) for _, piece, value in games.children())


def _are_games(items: list[Any]) -> bool:
    """Whether the items of a list are games, and not the moves of one."""
    lists = [item for item in items if isinstance(item, list)]
    if not lists:
        return any(isinstance(item, dict) and _moves_key(item) for item in items)
    if all(len(item) == 1 and isinstance(item[0], int) for item in lists):  # [[4], [0], [8]]
        return False
    if all(item and item[0] in ("X", "O", "x", "o") for item in lists):  # [["X", 4], ["O", 0]]
        return False
    numbers = ([whole_number(part) for part in item] for item in lists if len(item) == 2)
    couples = [(row, column) for row, column in numbers if row is not None and column is not None]
    return len(couples) < len(lists) or not are_pairs(couples)


def read_value(piece: Piece, value: Any, depth: int = 0) -> Entry:
    """The game in `value`, which was parsed from `piece`."""
    if len(piece.text) > LARGEST_GAME:
        raise BadRecordError(f"{piece.place}: {TOO_LARGE}")
    piece.check_depth(depth)
    key = _moves_key(value) if isinstance(value, dict) else None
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
        raise BadRecordError(
            f"{piece.place}: a game needs a list under moves, actions or history, "
            f"but has {keys_of(value)}"
        )
    else:
        found = quoted(piece.text.strip())
        raise BadRecordError(f"{piece.place}: a game is a list or an object, not {found}")
    return described(entry, value, lambda: piece.place) if key else entry


def _moves_key(record: dict[str, Any]) -> str | None:
    """`moves` may be a count, beside a list under `history`."""
    for key in game_keys(tuple(record)).get("moves", ()):
        if isinstance(record[key], (list, str)):
            return key
    return None


def _games_key(record: dict[str, Any]) -> str | None:
    lists = (key for key, value in record.items() if value and isinstance(value, list))
    return next((key for key in lists if simplified(key) in _LISTS_OF_GAMES), None)


def _child(piece: Piece, key: str) -> Piece:
    """Of a key that stands twice, the last counts, as it does for `json`."""
    return [child for name, child, _ in piece.children() if name == key][-1]
