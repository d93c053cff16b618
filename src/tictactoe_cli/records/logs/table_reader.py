"""Games in CSV and TSV: a game, a move or a board a row."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from ...errors.wording import counted, quoted
from ...game.game import Notice
from ..entry import (
    LARGEST_GAME,
    TOO_LARGE,
    BadRecordError,
    Entry,
    Written,
    entry_or_error,
    until_error,
)
from .json_reader import read_json_game
from .json_values import only_value
from .keys import game_columns, game_keys, move_keys
from .metadata import apply_metadata
from .moves import attempt_of, listed_entry, typed_entry
from .rows import Row, read_rows
from .table_boards import Layout, trimmed

_NO_MOVE = {"", "?", "-", "--", "---", "na", "n/a", "nan", "none", "null"}


def read_table(lines: Iterable[str], layout: Layout) -> Iterator[Written]:
    totals: list[str] = []
    body = _body(lines, layout, totals)
    found: Iterator[Written]
    if layout.moves:
        found = (entry_or_error(_game_in_row, cells, place, layout) for cells, place in body)
    else:
        rows = (_row(cells, place, layout) for cells, place in body)
        found = read_rows(rows, game_columns(layout.names), bool(layout.boards), layout.place)
    # A row of totals needs a game to warn of it, so each waits until the next is read.
    for written, following in pairwise(chain(until_error(lambda: found), [None])):
        assert written
        if totals and not following and not isinstance(written, BadRecordError):
            message = f"{totals[0]}: {counted(len(totals), 'row')} of totals skipped"
            notices = (*written.notices, Notice("totals skipped", message))
            written = written._replace(notices=notices)
        yield written


def _body(
    lines: Iterable[str], layout: Layout, totals: list[str]
) -> Iterator[tuple[list[str], str]]:
    """The cells and place of each row, without repeats of the header. `totals` gets the sums."""
    place = f"line {layout.line + 1}"
    exhausted = False

    def below_header() -> Iterator[str]:
        nonlocal exhausted
        for text in islice(lines, layout.line, None):
            if len(text) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, place)
            yield text
        exhausted = True

    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_GAME))
    table = csv.reader(below_header(), delimiter=layout.delimiter, skipinitialspace=layout.pads)
    try:
        for written in table:
            if exhausted:  # the reader looked for the rest of a field, and found the end
                raise BadRecordError("a quote is opened and never closed", place)
            cells = trimmed(written) if layout.boards else [cell.strip() for cell in written]
            if _is_totals(cells, layout):
                totals.append(place)
            elif _holds_data(cells) and cells != layout.names:
                yield cells, place
            place = f"line {layout.line + table.line_num + 1}"
    except csv.Error:
        raise BadRecordError(f"{TOO_LARGE}; is a quote left open?", place) from None


def _holds_data(cells: list[str]) -> bool:
    """Empty rows, rules of dashes and comments do not."""
    is_comment = bool(cells) and cells[0].startswith("# ") and not any(cells[1:])
    return bool("".join(cells).strip("-=_\x1a")) and not is_comment


def _is_totals(cells: list[str], layout: Layout) -> bool:
    """A player or a game may be called Total too, but then the row has more than figures."""
    if not cells or cells[0].lower().rstrip("s:") not in ("total", "grand total"):
        return False
    name = (layout.names[0],)
    is_player = {*game_keys(name), *move_keys(name)} & {"x_name", "o_name", "player"}
    if is_player and layout.played and all(cells):
        return False
    return all(re.fullmatch(r"[-$€]?\d*([.,]\d+)?%?", cell) for cell in cells[1:])


def _row(cells: list[str], place: str, layout: Layout) -> Row:
    named = list(zip(layout.names, cells, strict=False))
    signs = cause = None
    if boards := layout.boards:
        named = [pair for at, pair in enumerate(named) if at not in boards.indexes]
        if not (signs := boards.signs_in(cells)):
            board = quoted(",".join(cells[min(boards.indexes) : max(boards.indexes) + 1]))
            cause = f"{board} is not a board, as in the other rows"
    elif any(cells[len(layout.names) :]):
        cause = (
            f"the row has {len(cells)} fields, but the header {len(layout.names)}; "
            f"put quotes around a field that holds {layout.delimiter!r}"
        )
    fault = BadRecordError(cause, place) if cause else None
    return Row(place, dict(named), len(",".join(cells)), signs, False, fault)


def _game_in_row(written: list[str], line: str, layout: Layout) -> Entry:
    row = _row(written, line, layout)
    if row.fault:
        raise row.fault
    if layout.moves[0] not in row.record:
        raise BadRecordError("the row ends before its moves", row.place)
    cells = [row.record.get(name, "") for name in layout.moves]
    while cells and cells[-1].lower() in _NO_MOVE:
        cells.pop()

    def place(index: int = 0) -> str:
        return layout.place(row.place, layout.moves[index])

    if len(layout.moves) > 1 or not cells:
        entry = listed_entry(cells, place)
    elif cells[0].startswith("[{"):
        try:
            entry = read_json_game(only_value(cells[0]))
        except BadRecordError as error:
            raise BadRecordError(error.cause, place()) from None
        entry = entry._replace(place=lambda index: f"{place()}, move {index + 1}")
    else:
        entry = typed_entry(cells[0], place)
        beside = written[layout.names.index(layout.moves[0]) + 1 :]
        if len(entry.moves) == 1 and beside and attempt_of(beside[0]).kind == "name":
            raise BadRecordError("the moves run into the next field; put them in quotes", place())
    return apply_metadata(entry, row.record, lambda: row.place)
