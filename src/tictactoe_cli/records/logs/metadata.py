"""What a log states about a game beside its moves: names, who starts, the result."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...game.game import Forfeit, Notice
from ...game.names import folded
from ...game.rules import CELL_NAMES, OPPONENT
from ..boards.signs import is_board, likeliest_legend, signs_of
from ..entry import BadRecordError, Entry, Snapshot, entry_or_error, quoted
from ..judging.numbering import cell_name
from ..text.movetext import LONGEST_CAPTION
from .keys import game_keys, simplified
from .moves import listed_entry, player_of, text_of, typed_entry

_PLAIN_FIELDS = {"x_name", "o_name", "id", "label", "reason", "ending"}


def described(entry: Entry, record: Mapping[str, Any], place: Callable[[], str]) -> Entry:
    """`entry`, with the names, the id and the other facts in `record`."""
    for field, keys in game_keys(tuple(record)).items():
        value = record[keys[0]]
        if field == "moves":
            if len(keys) > 1:
                _compare_lists(entry, record, keys, place)
        elif value is None or value == "":
            continue
        elif field in _PLAIN_FIELDS:
            setattr(entry, field, text_of(value))
        elif field == "players":
            x_name, o_name = _players(value)
            entry.x_name, entry.o_name = entry.x_name or x_name, entry.o_name or o_name
        elif field == "seed":
            seed = re.fullmatch(r"\s*(-?[0-9]{1,100})(\.0)?\s*", str(value))
            entry.seed = int(seed[1]) if seed else None
        elif field in ("first", "starts"):
            entry.first = _mark_of(value, entry)
            if field == "first" and not (entry.first or (entry.moves and entry.moves[0].player)):
                cause = f"the first player is X or O, not {quoted(str(value))}"
                raise BadRecordError(cause, place())
        elif field == "captions":
            entry.captions = _captions(value, len(entry.moves), place)
        elif field == "forfeit":
            entry.forfeit = Forfeit.parse(str(value))
        elif field == "side":
            if player_of(value) == "O":
                _give_player_1_the_noughts(entry, record)
        elif not entry.start and (signs := signs_of(value)) and is_board(signs):
            if _is_start(signs, entry, field):
                entry.start = Snapshot(signs, place())
            elif field == "board":
                entry.shown = likeliest_legend([signs]).position(signs)
    return entry


def merged(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """A fact may stand in any row of a game, and a running result is only true in the last."""
    return {key: fact for row in records for key, fact in row.items() if fact not in ("", None)}


def _captions(value: object, moves: int, place: Callable[[], str]) -> tuple[tuple[int, str], ...]:
    """As `ttt check --json` writes them."""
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


def _give_player_1_the_noughts(entry: Entry, record: Mapping[str, Any]) -> None:
    """Player 1 starts, and is the first of a score such as 1-0."""
    if {"player1", "player2"}.intersection(map(simplified, record)):
        entry.x_name, entry.o_name = entry.o_name, entry.x_name
    if not (entry.first or (entry.moves and entry.moves[0].player in OPPONENT)):
        entry.first = "O"
    entry.label = {"1-0": "O wins", "0-1": "X wins"}.get(entry.label or "", entry.label)


def _is_start(signs: str, entry: Entry, field: str) -> bool:
    """A plain `board` is mostly the last one. It is the first if no move is on it."""
    if field == "start":
        return not signs.isdigit()  # a time
    if any(move.kind != "name" for move in entry.moves):
        return False
    names = {cell_name(move.kind, move.values, 0, None) for move in entry.moves}
    return all(sign == "." for sign, name in zip(signs, CELL_NAMES, strict=True) if name in names)


def _compare_lists(
    entry: Entry, record: Mapping[str, Any], keys: list[str], place: Callable[[], str]
) -> None:
    """Of two lists of moves only the first is read, so they had better be the same game."""
    lists = [key for key in keys if isinstance(record[key], list | str)]
    for key in lists[1:]:
        read = listed_entry if isinstance(record[key], list) else typed_entry
        other = entry_or_error(read, record[key], lambda *_: "")
        if isinstance(other, BadRecordError) or len(other.moves) < 2:
            continue
        if any(move.kind == "unreadable" for move in other.moves):
            continue
        if _readings(entry).isdisjoint(_readings(other)):
            doubt = f"{lists[0]} is read, but the {len(other.moves)} moves under {key} differ"
            entry.notices.append(Notice("two lists of moves", f"{place()}: {doubt}"))


def _readings(entry: Entry) -> set[tuple[str, ...]]:
    return {
        tuple(cell_name(move.kind, move.values, base, None) for move in entry.moves)
        for base in (0, 1)
    }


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
