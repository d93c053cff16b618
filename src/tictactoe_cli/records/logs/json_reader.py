"""Reads the games and boards in JSON values, each as what `json_shapes` says that it holds."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ...errors.wording import quoted
from ..boards.cell_spellings import signs_of
from ..entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, NoRecordError, RawBoard, Written
from .json_shapes import SAMPLED, board_in, content_of, is_note, is_row, row_layout
from .json_values import JsonValue
from .metadata import apply_metadata
from .moves import keys_of, listed_entry, typed_entry
from .rows import Row, read_rows


def read_json(items: Iterator[JsonValue], is_nested: bool = False) -> Iterator[Written]:
    """Games, boards or collections of them; or objects that are read as the rows of a table are."""
    sample: list[JsonValue] = []
    for item in islice(items, SAMPLED):
        sample.append(item)
        if not is_row(item.value) and not isinstance(item.value, BadRecordError):
            break
    items = chain(sample, items)
    values = [item.value for item in sample if not isinstance(item.value, BadRecordError)]
    if layout := row_layout(values):
        ids, has_boards = layout
        rows = (_row(item, has_boards) for item in items)
        yield from read_rows(rows, ids, has_boards, lambda place, _: place)
        return
    has_moves = None
    for item in items:
        try:
            for written in _read(item, is_nested, bool(has_moves)):
                has_moves = isinstance(written, Entry) if has_moves is None else has_moves
                yield written
        except BadRecordError as error:
            yield error


def _row(item: JsonValue, has_boards: bool) -> Row:
    if isinstance(item.value, BadRecordError):
        return Row(item.place, {}, fault=item.value)
    signs = board_in(item.value) if has_boards else None
    if is_row(item.value) and (signs or not has_boards):
        return Row(item.place, item.value, len(item.text), signs, is_note(item.value))
    cause = f"{quoted(item.text)} is not a {'board' if has_boards else 'move'}, as the others are"
    return Row(item.place, {}, fault=BadRecordError(cause, item.place))


def _read(item: JsonValue, is_nested: bool, has_moves: bool) -> Iterable[Written]:
    value = item.value
    if isinstance(value, BadRecordError):
        return [value]
    content, key = content_of(value, is_nested, has_moves)
    if content == "game":
        return [read_json_game(item, key)]
    if content == "board":
        return [
            RawBoard(board_in(value) or "", item.place, value if isinstance(value, dict) else {})
        ]
    items = (item.child(key) if key else item).items()
    if content == "collection":
        return read_json(items, is_nested=True)
    # What the object says beside its list holds for each row or board in it.
    facts = {name: fact for name, fact in value.items() if name != key}
    if content == "rows":
        rows = (
            row._replace(value=facts | row.value) if is_row(row.value) else row for row in items
        )
        return read_json(rows, is_nested=True)
    return (_board(board, facts) for board in items)


def _board(item: JsonValue, facts: dict[str, object]) -> RawBoard | BadRecordError:
    if signs := board_in(item.value) or signs_of(item.value):
        return RawBoard(
            signs, item.place, facts | item.value if isinstance(item.value, dict) else facts
        )
    return BadRecordError(f"{quoted(item.text)} is not a board", item.place)


def read_json_game(item: JsonValue, key: str | None = None) -> Entry:
    """The game whose moves are `item`, or stand under its `key`."""
    if isinstance(item.value, BadRecordError):
        raise item.value
    if len(item.text) > LARGEST_GAME:
        raise BadRecordError(TOO_LARGE, item.place)
    moves = item.value[key] if key else item.value
    places: list[str] = []

    def place(index: int) -> str:
        if not places:
            places.extend(move.place for move in (item.child(key) if key else item).items())
        return places[index]

    if isinstance(moves, list) and not key and moves and all(map(_is_other_data, moves)):
        raise _without_moves(moves[0], place(0))
    if isinstance(moves, list):
        entry = listed_entry(moves, place)
    elif isinstance(moves, str):
        entry = typed_entry(moves, lambda: (item.child(key) if key else item).place)
    elif isinstance(moves, dict):
        raise _without_moves(moves, item.place)
    else:
        raise BadRecordError(f"a game is a list or an object, not {quoted(item.text)}", item.place)
    return apply_metadata(entry, item.value, lambda: item.place) if key else entry


def _is_other_data(value: object) -> bool:
    return isinstance(value, dict) and is_note(value)


def _without_moves(record: dict[str, object], place: str) -> NoRecordError:
    needed = "a game needs a list under moves, actions or history, or a board"
    return NoRecordError(f"{needed}, but has {keys_of(record)}", place, "JSON without moves")
