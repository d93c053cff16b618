"""Games in CSV and TSV: a game, a move or a board a row."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from ..game.game import Notice
from ..wording import counted
from .attempts import attempt_of, listed_entry, typed_entry, whole_number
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
from .faults import SEVERAL_GAMES
from .fields import described
from .json_records import read_value
from .json_text import JsonPiece
from .keys import game_columns, game_keys, move_keys, simplified
from .table_boards import BoardColumns, trimmed
from .table_header import Header, counter_of
from .tokens import plain

_NO_MOVE = {"", "?", "-", "--", "---", "na", "n/a", "nan", "none", "null"}
# These may count rows, or pairs of moves. A value in more rows than this names something else.
_ROWS_OF_ONE_GAME = {"id": 1, "round": 2}
_MOST_ROWS_WITHOUT_ID = 1000


class _TableRow(NamedTuple):
    line: int
    cells: list[str]


def read_table(lines: Iterable[str], header: Header) -> Iterator[Written]:
    totals: list[_TableRow] = []
    rows = _rows(lines, header, totals)
    found: Iterator[Written]
    if header.boards:
        groups = _grouped(rows, header)
        found = (_board_in_row(row, header, header.boards) for group in groups for row in group)
    elif header.moves:
        found = (entry_or_error(_game_in_row, row, header) for row in rows)
    else:
        found = (entry_or_error(_game_in_rows, group, header) for group in _grouped(rows, header))
    # The last game is held back, since a row of totals below it needs a game to warn of it.
    last = None
    try:
        for written in found:
            yield from filter(None, [last])
            last = written
    except BadRecordError:
        yield from filter(None, [last])
        raise
    if totals:
        message = f"line {totals[0].line}: {counted(len(totals), 'row')} of totals skipped"
        notice = Notice("totals skipped", message)
        if isinstance(last, Snapshot):
            last = last._replace(notices=(notice,))
        elif isinstance(last, Entry):
            last.notices.append(notice)
    yield from filter(None, [last])


def _rows(lines: Iterable[str], header: Header, totals: list[_TableRow]) -> Iterator[_TableRow]:
    """The rows below the header, without repeats of it. `totals` gets those that sum up."""
    line = header.line + 1
    exhausted = False

    def below_header() -> Iterator[str]:
        nonlocal exhausted
        for text in islice(lines, header.line, None):
            if len(text) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, f"line {line}")
            yield text
        exhausted = True

    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_GAME))
    pads = not header.boards or header.boards.pads
    table = csv.reader(below_header(), delimiter=header.delimiter, skipinitialspace=pads)
    try:
        for written in table:
            if exhausted:  # the reader looked for the rest of a field, and found the end
                raise BadRecordError("a quote is opened and never closed", f"line {line}")
            cells = trimmed(written) if header.boards else [cell.strip() for cell in written]
            if _is_totals(cells, header):
                totals.append(_TableRow(line, cells))
            elif _holds_data(cells) and cells != header.names:
                yield _TableRow(line, cells)
            line = header.line + table.line_num + 1
    except csv.Error:
        raise BadRecordError(f"{TOO_LARGE}; is a quote left open?", f"line {line}") from None


def _holds_data(cells: list[str]) -> bool:
    """Empty rows, rules of dashes and comments do not."""
    is_comment = bool(cells) and cells[0].startswith("# ") and not any(cells[1:])
    return bool("".join(cells).strip("-=_\x1a")) and not is_comment


def _is_totals(cells: list[str], header: Header) -> bool:
    """A player or a game may be called Total too, but then the row has more than figures."""
    if not cells or cells[0].lower().rstrip("s:") not in ("total", "grand total"):
        return False
    name = (header.names[0],)
    is_player = {*game_keys(name), *move_keys(name)} & {"x_name", "o_name", "player"}
    if is_player and header.played and all(cells):
        return False
    return all(re.fullmatch(r"[-$€]?\d*([.,]\d+)?%?", cell) for cell in cells[1:])


def _record(row: _TableRow, header: Header) -> dict[str, str]:
    cells, names = row.cells, header.names
    if any(cells[len(names) :]):
        raise BadRecordError(
            f"the row has {len(cells)} fields, but the header {len(names)}; "
            f"put quotes around a field that holds {header.delimiter!r}",
            f"line {row.line}",
        )
    return dict(zip(names, cells, strict=False))


def _place(row: _TableRow, header: Header, name: str) -> str:
    return f"line {row.line}, column {header.names.index(name) + 1} ({name[:20]})"


def _board_in_row(row: _TableRow, header: Header, boards: BoardColumns) -> Written:
    place = f"line {row.line}"
    if not (signs := boards.signs_in(row.cells)):
        cells = quoted(",".join(row.cells[min(boards.indexes) : max(boards.indexes) + 1]))
        return BadRecordError(f"{cells} is not a board, as in the other rows", place)
    beside = zip(header.names, row.cells, strict=False)
    facts = {name: cell for at, (name, cell) in enumerate(beside) if at not in boards.indexes}
    return Snapshot(signs, place, facts)


def _game_in_row(row: _TableRow, header: Header) -> Entry:
    record = _record(row, header)
    if header.moves[0] not in record:
        raise BadRecordError("the row ends before its moves", f"line {row.line}")
    cells = [record.get(name, "") for name in header.moves]
    while cells and cells[-1].lower() in _NO_MOVE:
        cells.pop()

    def place(index: int = 0) -> str:
        return _place(row, header, header.moves[index])

    if len(header.moves) > 1 or not cells:
        entry = listed_entry(cells, place)
    elif cells[0].startswith("[{"):
        piece = JsonPiece(cells[0], row.line)
        entry = read_value(piece, piece.parsed())
        entry.place = lambda index: f"{place()}, move {index + 1}"
    else:
        entry = typed_entry(cells[0], place)
        beside = row.cells[header.names.index(header.moves[0]) + 1 :]
        if len(entry.moves) == 1 and beside and attempt_of(beside[0]).kind == "name":
            raise BadRecordError("the moves run into the next field; put them in quotes", place())
    return described(entry, record, lambda: f"line {row.line}")


def _grouped(rows: Iterable[_TableRow], header: Header) -> Iterator[Iterator[_TableRow]]:
    """The rows of each game, in the order in which the games begin.

    Games that ran side by side have their rows mixed. SQLite sorts them out on disk.
    """
    if not game_columns(header.names):
        yield iter(rows)
        return

    import sqlite3

    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("CREATE TABLE rows (game TEXT, line INTEGER, cells TEXT)")
            database.executemany("INSERT INTO rows VALUES (?, ?, ?)", _keyed(rows, header))
            ordered = database.execute(
                "SELECT min(line) OVER (PARTITION BY game) AS start, line, cells FROM rows "
                "ORDER BY start, line"
            )
        except sqlite3.Error as error:
            raise BadRecordError(
                f"its rows cannot be sorted in a temporary file: {error}"
            ) from None
        for _, group in groupby(ordered, itemgetter(0)):
            yield (_TableRow(line, json.loads(cells)) for _, line, cells in group)


def _keyed(rows: Iterable[_TableRow], header: Header) -> Iterator[tuple[str, int, str]]:
    """A blank names the same game as the row above, which is how merged cells are saved."""
    game = dict.fromkeys(map(header.names.index, game_columns(header.names)), "")
    for line, cells in rows:
        game |= {at: plain(cells[at]) for at in game if at < len(cells) and cells[at]}
        yield json.dumps(list(game.values())), line, json.dumps(cells)


def _game_in_rows(group: Iterable[_TableRow], header: Header) -> Entry:
    ids = game_columns(header.names)
    rows: list[tuple[_TableRow, dict[str, str]]] = []
    size = 0
    for row in group:
        if (size := size + sum(map(len, row.cells)) + len(row.cells)) > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE, f"line {row.line}")
        if not ids and len(rows) == _MOST_ROWS_WITHOUT_ID:
            raise BadRecordError(SEVERAL_GAMES, f"line {header.line}")
        rows.append((row, _record(row, header)))
    if not rows:
        raise BadRecordError("there are no rows below the header", f"line {header.line}")
    if not ids:
        _check_one_game(rows, header)
    _sort(rows, counter_of(header))

    played = header.played or ""
    entry = listed_entry(
        (record for _, record in rows), lambda index: _place(rows[index][0], header, played)
    )
    if player := move_keys(tuple(header.names)).get("player"):
        entry.place_of_player = lambda index: _place(rows[index][0], header, player[0])
    opening = [move.values for move in entry.moves[:4]]
    if played.lower() == "move" and opening in ([(0,), (1,), (2,), (3,)], [(1,), (2,), (3,), (4,)]):
        doubt = f"{entry.place(0)}: these numbers are read as cells, but may only count the moves"
        entry.notices.append(Notice("cells that count up", doubt))
    # A fact may stand in any row, and a running result is only true in the last.
    facts = {name: cell for _, record in rows for name, cell in record.items() if cell}
    described(entry, facts, lambda: f"line {rows[0][0].line}")
    entry.id = "-".join(facts[name] for name in ids if name in facts) or None
    return entry


def _check_one_game(rows: list[tuple[_TableRow, dict[str, str]]], header: Header) -> None:
    for name in header.names:
        if most := _ROWS_OF_ONE_GAME.get(simplified(name)):
            counts = Counter(record.get(name) for _, record in rows)
            if len(counts) > 1 and max(counts.values()) > most:
                raise BadRecordError(
                    f"the column {name} may tell several games apart; "
                    "if it does, call it game, and if not, remove it",
                    f"line {header.line}",
                )


def _sort(rows: list[tuple[_TableRow, dict[str, str]]], counter: str | None) -> None:
    """Rows that were sorted by something else go back into the order of their move numbers."""
    numbers = {row.line: whole_number(record.get(counter or "")) for row, record in rows}
    if None not in numbers.values() and len(set(numbers.values())) == len(rows):
        rows.sort(key=lambda item: numbers[item[0].line] or 0)
