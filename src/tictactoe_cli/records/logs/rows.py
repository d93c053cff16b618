"""Logs with a move or a board in each row, be it a row of a table or an object in JSON."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter, ne
from typing import Any, NamedTuple

from ...errors.wording import counted
from ...game.choices import LAYOUTS
from ...game.name_matching import latin, simplified
from ...game.rules import CELL_NAMES
from ..entry import (
    LARGEST_GAME,
    TOO_LARGE,
    Attempt,
    BadRecordError,
    Entry,
    RawBoard,
    Written,
    entry_or_error,
)
from ..judging.illegal_moves import SEVERAL_GAMES
from .keys import game_keys, matching, move_keys
from .metadata import apply_metadata, merged
from .moves import attempt_in, listed_entry, whole_number

_COUNTS_MOVES = r"(?:turn|ply|step|move)(?:idx|index|no|nr|num|number)?"
# These may count rows, or pairs of moves. A value in more rows than this names something else.
_ROWS_OF_ONE_GAME = {"id": 1, "round": 2}
_MAX_ROWS_WITHOUT_ID = 1000  # far more than one game has, with all its retries


class Row(NamedTuple):
    place: str
    record: dict[str, Any]
    size: int = 0
    signs: str | None = None
    """Of its board, if the log is read by its boards."""
    is_note: bool = False
    """It holds no move, but may tell of the game."""
    fault: BadRecordError | None = None


PlaceOfKey = Callable[[str, str], str]
"""From the place of a row, that of one of its keys."""


def read_rows(
    rows: Iterable[Row], ids: list[str], has_boards: bool, place: PlaceOfKey
) -> Iterator[Written]:
    """`ids` are the keys that together name a game."""
    for group in _grouped(rows, ids) if ids else [rows]:
        if has_boards:
            yield from (row.fault or RawBoard(row.signs or "", *row[:2]) for row in group)
        else:
            for game in split_at_restarts(group):
                yield entry_or_error(_game_in_rows, game, ids, place)


def split_at_restarts(rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
    """A move number that starts again begins another game, even under the same id."""
    game, first, last, highest = 0, None, 0, 0

    def game_of(row: Row) -> int:
        nonlocal game, first, last, highest
        _, counter = _move_and_counter(tuple(row.record))
        if (number := whole_number(row.record.get(counter))) is not None:
            first = number if first is None else first
            # A column that only goes 1, 2, 1, 2 tells whose turn it is.
            game += number == first and first in (0, 1) and last > first and highest > first + 1
            last, highest = number, max(highest, number)
        return game

    return (group for _, group in groupby(rows, game_of))


def moves_explain_boards(rows: Iterable[Row], ids: Sequence[str]) -> bool:
    """Beside boards, what seems a move may only count the moves, or be one player's alone."""
    games: defaultdict[object, list[tuple[str, Attempt]]] = defaultdict(list)
    for row in rows:
        if row.signs and (move := attempt_in(row.record)):
            games[str([*map(row.record.get, ids)])].append((row.signs, move))
    steps = [step for game in games.values() for step in pairwise(game)]
    # Only boards can part games without ids, but only moves can tell of illegal attempts.
    changes = [sum(map(ne, before, after)) for (before, _), (after, _) in steps]
    if not ids and set(changes) not in ({0}, {0, 1}):
        return False
    # Unless every row shows the last board, games that mostly begin late are puzzles.
    openings = [game[0][0] for game in games.values()]
    late = sum(_marks_on(signs) > 1 for signs in openings)
    if 2 * late > len(openings) and set(changes) != {0}:
        return False
    # In some numbering, the move before each change of the board, or the one after, makes it.
    explained = Counter[object]()
    for (before, earlier), (after, later) in steps:
        cells = zip(CELL_NAMES, before, after, strict=False)
        changed = [name for name, was, now in cells if was != now]
        explained.update(
            (when, layout, base)
            for when, move in enumerate([earlier, later])
            for layout, base in [*LAYOUTS.items(), (None, 1)]
            if changed == [move.cell(base or 0, layout)]
        )
    # That must hold for most of the steps of one move, or of a move and its answer.
    small = changes.count(1) + changes.count(2)
    return not small or 2 * max(explained.values(), default=0) > small


def _marks_on(signs: str) -> int:
    """Exact for the first boards of a game, where the commonest sign is the blank."""
    if "X" in signs or "O" in signs or len(set(signs)) > 3:
        return signs.count("X") + signs.count("O")
    return len(signs) - max(map(signs.count, signs))


def _grouped(rows: Iterable[Row], ids: list[str]) -> Iterator[Iterable[Row]]:
    """The rows of each game, in the order in which the games begin.

    Games that ran side by side have their rows mixed. SQLite sorts them out on disk.
    """
    import sqlite3  # some builds of Python lack it, and can read all else

    def keyed() -> Iterator[tuple[str, bytes]]:
        # A blank names the same game as the row above, which is how merged cells are saved.
        game = dict.fromkeys(ids, "")
        first_game = None
        for row in rows:
            given = ((key, row.record.get(key)) for key in ids)
            game |= {key: latin(str(name)) for key, name in given if name not in ("", None)}
            name = ascii([*game.values()])
            # Notes above the first id belong to the first game, and are no game of their own.
            first_game = first_game or (name if any(game.values()) or not row.is_note else None)
            yield "" if first_game in (None, name) else name, pickle.dumps(tuple(row))

    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("CREATE TABLE rows (game TEXT, row BLOB)")
            database.executemany("INSERT INTO rows VALUES (?, ?)", keyed())
            ordered = database.execute(
                "SELECT min(rowid) OVER (PARTITION BY game) AS start, row FROM rows "
                "ORDER BY start, rowid"
            )
        except sqlite3.Error as error:
            cause = f"its rows cannot be sorted in a temporary file: {error}"
            raise BadRecordError(cause) from None
        for _, group in groupby(ordered, itemgetter(0)):
            yield (Row._make(pickle.loads(row)) for _, row in group)


def _game_in_rows(group: Iterable[Row], ids: list[str], place: PlaceOfKey) -> Entry:
    rows: list[Row] = []
    size = 0
    for row in group:
        if (size := size + row.size) > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE, row.place)
        if not ids and len(rows) == _MAX_ROWS_WITHOUT_ID:
            raise BadRecordError(SEVERAL_GAMES, rows[0].place)
        if row.fault:
            raise row.fault
        rows.append(row)
    if not ids:
        _check_one_game(rows)

    moves = [row for row in rows if not row.is_note]
    keys = tuple(moves[0].record if moves else ())
    known = move_keys(keys)
    played, counter = _move_and_counter(keys)
    _sort(moves, counter)
    entry = listed_entry((row.record for row in moves), lambda at: place(moves[at].place, played))
    if player := known.get("player"):
        entry = entry._replace(place_of_player=lambda at: place(moves[at].place, player[0]))
    # Three cells in a row may be chance, but four are more likely a count.
    opening = [move.values for move in entry.moves[:4]]
    if played.lower() == "move" and opening in ([*zip(range(4))], [*zip(range(1, 5))]):
        doubt = f"{entry.place(0)}: these numbers are read as cells, but may only count the moves"
        entry = entry.noting("cells that count up", doubt)
    notes = [row for row in rows if row.is_note]
    if mute := [row for row in notes if game_keys(tuple(row.record)).keys() <= {"id"}]:
        skipped = f"{mute[0].place}: {counted(len(mute), 'object')} without a move skipped"
        entry = entry.noting("objects without a move", skipped)
    facts = merged(row.record for row in moves + notes)
    game_id = "-".join(str(facts[key]) for key in ids if key in facts) or None
    return apply_metadata(entry, facts, lambda: rows[0].place)._replace(id=game_id)


@lru_cache(maxsize=16)
def _move_and_counter(keys: tuple[str, ...]) -> tuple[str, str]:
    """The key of a move's cell or row, and that of its number. "" for one that is missing."""
    known = move_keys(keys)
    played, *_ = (known.get("row") if "column" in known else None) or known.get("cell") or [""]
    return played, next((key for key in matching(_COUNTS_MOVES, keys) if key != played), "")


def _check_one_game(rows: list[Row]) -> None:
    for key in rows[0].record:
        if most := _ROWS_OF_ONE_GAME.get(simplified(key)):
            counts = Counter(str(row.record.get(key)) for row in rows)
            if len(counts) > 1 and max(counts.values()) > most:
                raise BadRecordError(
                    f"the column {key} may tell several games apart; "
                    "if it does, call it game, and if not, remove it",
                    rows[0].place,
                )


def _sort(rows: list[Row], counter: str) -> None:
    """Rows that were sorted by something else go back into the order of their move numbers."""
    numbers = {row.place: whole_number(row.record.get(counter)) for row in rows}
    if None not in numbers.values() and len(set(numbers.values())) == len(rows):
        rows.sort(key=lambda row: numbers[row.place] or 0)
