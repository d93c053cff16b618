"""What a log states about a game beside its moves: names, who starts, the result."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...errors.wording import quoted
from ...game.game import Forfeit
from ...game.name_matching import folded, simplified
from ...game.rules import CELL_NAMES, OPPONENT
from ..boards.cell_spellings import is_board, likeliest_legend, signs_of
from ..entry import BadRecordError, Entry, RawBoard, entry_or_error
from ..text.movetext import LONGEST_CAPTION
from .keys import game_keys
from .moves import listed_entry, player_of, text_of, typed_entry


def apply_metadata(entry: Entry, record: Mapping[str, Any], place: Callable[[], str]) -> Entry:
    """`entry`, with the names, the id and the other facts in `record`."""
    for field, keys in game_keys(tuple(record)).items():
        value = record[keys[0]]
        if field == "moves":
            if len(keys) > 1:
                entry = _compare_lists(entry, record, keys, place)
        elif value is not None and value != "":
            entry = entry._replace(**_stated(field, value, entry, record, place))
    return entry


def _stated(
    field: str, value: object, entry: Entry, record: Mapping[str, Any], place: Callable[[], str]
) -> dict[str, Any]:
    """The fields of an entry that one fact of `record` settles."""
    match field:
        case "x_name" | "o_name" | "id" | "label" | "reason" | "ending":
            return {field: text_of(value)}
        case "players":
            x_name, o_name = _players(value)
            return {"x_name": entry.x_name or x_name, "o_name": entry.o_name or o_name}
        case "seed":
            seed = re.fullmatch(r"\s*(-?[0-9]{1,100})(\.0)?\s*", str(value))
            return {"seed": int(seed[1]) if seed else None}
        case "first" | "starts":
            first = _mark_of(value, entry)
            if field == "first" and not (first or (entry.moves and entry.moves[0].player)):
                cause = f"the first player is X or O, not {quoted(str(value))}"
                raise BadRecordError(cause, place())
            return {"first": first}
        case "captions":
            return {"captions": _captions(value, len(entry.moves), place) or entry.captions}
        case "forfeit":
            return {"forfeit": Forfeit.parse(str(value))}
        case "side" if player_of(value) == "O":
            return _player_1_as_o(entry, record)
        case "start" | "board" if not entry.start and is_board(signs := signs_of(value) or ""):
            if _is_start(signs, entry, field):
                return {"start": RawBoard(signs, place())}
            if field == "board":
                return {"shown": likeliest_legend([signs]).position(signs)}
    return {}


def merged(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """A fact may stand in any row of a game, and a running result is only true in the last."""
    return {key: fact for row in records for key, fact in row.items() if fact not in ("", None)}


def _captions(value: object, moves: int, place: Callable[[], str]) -> tuple[tuple[int, str], ...]:
    """As `ttt check` writes them in JSON."""
    captions: dict[int, str] = {}
    for caption in value if isinstance(value, list) else ():
        match caption:
            case {"after": int(after), "text": str(text)} if 0 <= after <= moves:
                captions[after] = " ".join(f"{captions.get(after, '')} {text}".split())
                if len(captions[after]) > LONGEST_CAPTION:
                    cause = f"a caption may have {LONGEST_CAPTION} characters at most"
                    raise BadRecordError(cause, place())
            case {"after": _}:
                cause = f"a caption has a text, and comes after 0 to {moves} moves"
                raise BadRecordError(cause, place())
    return tuple((after, text) for after, text in sorted(captions.items()) if text)


def _mark_of(value: object, entry: Entry) -> str | None:
    player = player_of(value)
    if not player or player in OPPONENT:
        return player
    names = {"X": entry.x_name, "O": entry.o_name}
    marks = [mark for mark, name in names.items() if name == player]
    marks = marks or [mark for mark, name in names.items() if folded(name or "") == folded(player)]
    return marks[0] if len(marks) == 1 else None


def _player_1_as_o(entry: Entry, record: Mapping[str, Any]) -> dict[str, Any]:
    """Player 1 starts, and is the first of a score such as 1-0."""
    facts = {"label": {"1-0": "O wins", "0-1": "X wins"}.get(entry.label or "", entry.label)}
    if {"player1", "player2"}.intersection(map(simplified, record)):
        facts |= {"x_name": entry.o_name, "o_name": entry.x_name}
    if not (entry.first or (entry.moves and entry.moves[0].player in OPPONENT)):
        facts["first"] = "O"
    return facts


def _is_start(signs: str, entry: Entry, field: str) -> bool:
    """A plain `board` is mostly the last one. It is the first if no move is on it."""
    if field == "start":
        return not signs.isdigit()  # a time
    if any(move.kind != "name" for move in entry.moves):
        return False
    names = {move.cell() for move in entry.moves}
    return all(sign == "." for sign, name in zip(signs, CELL_NAMES, strict=True) if name in names)


def _compare_lists(
    entry: Entry, record: Mapping[str, Any], keys: list[str], place: Callable[[], str]
) -> Entry:
    """Of two lists of moves only the first is read, so they had better be the same game."""
    lists = [key for key in keys if isinstance(record[key], list | str)]
    for key in lists[1:]:
        read = listed_entry if isinstance(record[key], list) else typed_entry
        other = entry_or_error(read, record[key], lambda *_: "")
        if isinstance(other, BadRecordError) or any(m.kind == "unreadable" for m in other.moves):
            continue
        if other.moves[1:] and _readings(entry).isdisjoint(_readings(other)):
            doubt = f"{lists[0]} is read, but the {len(other.moves)} moves under {key} differ"
            entry = entry.noting("two lists of moves", f"{place()}: {doubt}")
    return entry


def _readings(entry: Entry) -> set[tuple[str, ...]]:
    return {tuple(move.cell(base) for move in entry.moves) for base in (0, 1)}


def _players(value: object) -> tuple[str | None, str | None]:
    """Names by mark, or a list of two in which X comes first unless they state their marks."""
    if isinstance(value, dict):
        keys = game_keys(tuple(value))
        x_name, o_name = (
            value[keys[field][0]] if field in keys else None for field in ("x_name", "o_name")
        )
        return text_of(x_name), text_of(o_name)
    if not (isinstance(value, list) and len(value) == 2):
        return None, None
    first, second = value
    if isinstance(first, dict) and "O" in map(player_of, first.values()):
        first, second = second, first
    return text_of(first), text_of(second)
