"""Games in CSV and TSV: a game a row, or a move a row."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from ..game.game import Notice
from .entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, attempt
from .fields import (
    described,
    listed_entry,
    move_keys,
    move_of,
    simplified,
    typed_entry,
    whole_number,
)
from .json_records import read_value
from .json_text import Piece
from .table_header import Header
from .tokens import plain

_NO_MOVE = {"", "?", "-", "na", "n/a", "nan", "none", "null"}
# These may count rows, or pairs of moves. A value in more rows than this names something else.
_ROWS_OF_ONE_GAME = {"id": 1, "round": 2}


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(lines: Iterable[str], header: Header) -> Iterator[Entry | BadRecordError]:
    rows = _rows(lines, header)
    if header.moves:
        return (attempt(_game_in_row, row, header) for row in rows)
    return (attempt(_game_in_rows, group, header) for group in _grouped(rows, header))


def _rows(lines: Iterable[str], header: Header) -> Iterator[_Row]:
    """The rows below the header, without repeats of it."""
    line = header.line + 1
    exhausted = False

    def below_header() -> Iterator[str]:
        nonlocal exhausted
        for text in islice(lines, header.line, None):
            if len(text) > LARGEST_GAME:
                raise BadRecordError(f"line {line}: {TOO_LARGE}")
            yield text
        exhausted = True

    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_GAME))
    table = csv.reader(below_header(), delimiter=header.delimiter, skipinitialspace=True)
    try:
        for written in table:
            if exhausted:  # the reader looked for the rest of a field, and found the end
                raise BadRecordError(f"line {line}: a quote is opened and never closed")
            cells = [cell.strip() for cell in written]
            if cells != header.names and _holds_data(cells):
                yield _Row(line, cells)
            line = header.line + table.line_num + 1
    except csv.Error:
        raise BadRecordError(f"line {line}: {TOO_LARGE}; is a quote left open?") from None


def _holds_data(cells: list[str]) -> bool:
    """Empty rows, rules of dashes, comments and totals do not."""
    if not "".join(cells).strip("-=_\x1a"):
        return False
    is_comment = cells[0].startswith("# ") and not any(cells[1:])
    return not is_comment and cells[0].lower().rstrip("s:") not in ("total", "grand total")


def _record(row: _Row, header: Header) -> dict[str, str]:
    cells, names = row.cells, header.names
    if any(cells[len(names) :]):
        raise BadRecordError(
            f"line {row.line}: the row has {len(cells)} fields, but the header {len(names)}; "
            f"put quotes around a field that holds {header.delimiter!r}"
        )
    return dict(zip(names, cells, strict=False))


def _place(row: _Row, header: Header, name: str) -> str:
    return f"line {row.line}, column {header.names.index(name) + 1} ({name[:20]})"


def _game_in_row(row: _Row, header: Header) -> Entry:
    record = _record(row, header)
    if header.moves[0] not in record:
        raise BadRecordError(f"line {row.line}: the row ends before its moves")
    cells = [record.get(name, "") for name in header.moves]
    while cells and cells[-1].lower() in _NO_MOVE:
        cells.pop()

    def place(index: int = 0) -> str:
        return _place(row, header, header.moves[index])

    if header.numbered or not cells:
        entry = listed_entry(cells, place)
    elif cells[0].startswith("[{"):
        piece = Piece(cells[0], row.line)
        entry = read_value(piece, piece.parsed())
        entry.place = lambda index: f"{place()}, move {index + 1}"
    else:
        entry = typed_entry(cells[0], place)
        beside = row.cells[header.names.index(header.moves[0]) + 1 :]
        if len(entry.moves) == 1 and beside and move_of(beside[0]).kind == "name":
            raise BadRecordError(
                f"{place()}: the moves run into the next field; put them in quotes"
            )
    return described(entry, record, lambda: f"line {row.line}")


def _grouped(rows: Iterable[_Row], header: Header) -> Iterator[Iterator[_Row]]:
    """The rows of each game, in the order in which the games begin.

    Games that ran side by side have their rows mixed. SQLite sorts them out on disk.
    """
    if not header.game:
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
            yield (_Row(line, json.loads(cells)) for _, line, cells in group)


def _keyed(rows: Iterable[_Row], header: Header) -> Iterator[tuple[str, int, str]]:
    """A blank names the same game as the row above, which is how merged cells are saved."""
    game = dict.fromkeys(map(header.names.index, header.game), "")
    for line, cells in rows:
        game |= {at: plain(cells[at]) for at in game if at < len(cells) and cells[at]}
        yield json.dumps(list(game.values())), line, json.dumps(cells)


def _game_in_rows(group: Iterable[_Row], header: Header) -> Entry:
    rows = []
    size = 0
    for row in group:
        if (size := size + sum(map(len, row.cells)) + len(row.cells)) > LARGEST_GAME:
            raise BadRecordError(f"line {row.line}: {TOO_LARGE}")
        rows.append((row, _record(row, header)))
    if not rows:
        raise BadRecordError(f"line {header.line}: there are no rows below the header")
    if not header.game:
        _check_one_game(rows, header)
    _sort(rows, header.order)

    keys = move_keys(tuple(header.names))
    played = keys["row"][0] if "row" in keys and "column" in keys else keys["cell"][0]
    entry = listed_entry(
        (record for _, record in rows), lambda index: _place(rows[index][0], header, played)
    )
    counted = [move.values for move in entry.moves[:4]]
    if played.lower() == "move" and counted in ([(0,), (1,), (2,), (3,)], [(1,), (2,), (3,), (4,)]):
        doubt = f"{entry.place(0)}: these numbers are read as cells, but may only count the moves"
        entry.notices.append(Notice("cells that count up", doubt))
    # A fact may stand in any row, and a running result is only true in the last.
    facts = {name: cell for _, record in rows for name, cell in record.items() if cell}
    described(entry, facts, lambda: f"line {rows[0][0].line}")
    entry.id = "-".join(facts[name] for name in header.game if name in facts) or None
    return entry


def _check_one_game(rows: list[tuple[_Row, dict[str, str]]], header: Header) -> None:
    for name in header.names:
        if most := _ROWS_OF_ONE_GAME.get(simplified(name)):
            counts = Counter(record.get(name) for _, record in rows)
            if len(counts) > 1 and max(counts.values()) > most:
                raise BadRecordError(
                    f"line {header.line}: the column {name} may tell several games apart; "
                    "if it does, call it game, and if not, remove it"
                )


def _sort(rows: list[tuple[_Row, dict[str, str]]], counter: str | None) -> None:
    """Rows that were sorted by something else go back into the order of their move numbers."""
    numbers = {row.line: whole_number(record.get(counter or "")) for row, record in rows}
    if None not in numbers.values() and len(set(numbers.values())) == len(rows):
        rows.sort(key=lambda item: numbers[item[0].line] or 0)
