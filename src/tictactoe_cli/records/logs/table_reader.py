"""Games in CSV and TSV: a game, a move or a board a row."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ...game.game import Notice
from ...wording import counted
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
from .json_reader import read_value
from .json_values import JsonPiece
from .keys import game_columns, game_keys, move_keys
from .metadata import described
from .moves import attempt_of, listed_entry, typed_entry
from .rows import Row, read_rows
from .table_boards import trimmed
from .table_layout import Header

_NO_MOVE = {"", "?", "-", "--", "---", "na", "n/a", "nan", "none", "null"}


def read_table(lines: Iterable[str], header: Header) -> Iterator[Written]:
    totals: list[str] = []
    body = _body(lines, header, totals)
    found: Iterator[Written]
    if header.moves:
        found = (entry_or_error(_game_in_row, cells, place, header) for cells, place in body)
    else:
        rows = (_row(cells, place, header) for cells, place in body)
        found = read_rows(rows, game_columns(header.names), bool(header.boards), header.place)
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
        message = f"{totals[0]}: {counted(len(totals), 'row')} of totals skipped"
        notice = Notice("totals skipped", message)
        if isinstance(last, Snapshot):
            last = last._replace(notices=(notice,))
        elif isinstance(last, Entry):
            last.notices.append(notice)
    yield from filter(None, [last])


def _body(
    lines: Iterable[str], header: Header, totals: list[str]
) -> Iterator[tuple[list[str], str]]:
    """The cells and place of each row, without repeats of the header. `totals` gets the sums."""
    place = f"line {header.line + 1}"
    exhausted = False

    def below_header() -> Iterator[str]:
        nonlocal exhausted
        for text in islice(lines, header.line, None):
            if len(text) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, place)
            yield text
        exhausted = True

    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_GAME))
    pads = not header.boards or header.boards.pads
    table = csv.reader(below_header(), delimiter=header.delimiter, skipinitialspace=pads)
    try:
        for written in table:
            if exhausted:  # the reader looked for the rest of a field, and found the end
                raise BadRecordError("a quote is opened and never closed", place)
            cells = trimmed(written) if header.boards else [cell.strip() for cell in written]
            if _is_totals(cells, header):
                totals.append(place)
            elif _holds_data(cells) and cells != header.names:
                yield cells, place
            place = f"line {header.line + table.line_num + 1}"
    except csv.Error:
        raise BadRecordError(f"{TOO_LARGE}; is a quote left open?", place) from None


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


def _row(cells: list[str], place: str, header: Header) -> Row:
    named = list(zip(header.names, cells, strict=False))
    signs = cause = None
    if boards := header.boards:
        named = [pair for at, pair in enumerate(named) if at not in boards.indexes]
        if not (signs := boards.signs_in(cells)):
            board = quoted(",".join(cells[min(boards.indexes) : max(boards.indexes) + 1]))
            cause = f"{board} is not a board, as in the other rows"
    elif any(cells[len(header.names) :]):
        cause = (
            f"the row has {len(cells)} fields, but the header {len(header.names)}; "
            f"put quotes around a field that holds {header.delimiter!r}"
        )
    fault = BadRecordError(cause, place) if cause else None
    return Row(place, dict(named), len(",".join(cells)), signs, False, fault)


def _game_in_row(written: list[str], line: str, header: Header) -> Entry:
    row = _row(written, line, header)
    if row.fault:
        raise row.fault
    if header.moves[0] not in row.record:
        raise BadRecordError("the row ends before its moves", row.place)
    cells = [row.record.get(name, "") for name in header.moves]
    while cells and cells[-1].lower() in _NO_MOVE:
        cells.pop()

    def place(index: int = 0) -> str:
        return header.place(row, header.moves[index])

    if len(header.moves) > 1 or not cells:
        entry = listed_entry(cells, place)
    elif cells[0].startswith("[{"):
        piece = JsonPiece(cells[0])
        try:
            entry = read_value(piece, piece.parsed())
        except BadRecordError as error:
            raise BadRecordError(error.cause, place()) from None
        entry.place = lambda index: f"{place()}, move {index + 1}"
    else:
        entry = typed_entry(cells[0], place)
        beside = written[header.names.index(header.moves[0]) + 1 :]
        if len(entry.moves) == 1 and beside and attempt_of(beside[0]).kind == "name":
            raise BadRecordError("the moves run into the next field; put them in quotes", place())
    return described(entry, row.record, lambda: row.place)
