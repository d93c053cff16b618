"""Names the shape of a file from its first lines, which settles how all of it is read.

Theory of operation. Records come without a schema, and often without a true suffix, so `shape_of`
looks at the start of a file and takes the first of these that fits:

1. JSON, by the suffix or the first line: JSON Lines if that line is a whole value, and more follow.
2. Games under tags, if a line is a tag as in chess.
3. A table, if a header names moves, or columns hold boards. `logs/table_layout` finds which
   columns, and whether a row is a game, a move or a board.
4. A game a line, only if the user says so, since it looks just like one game on several lines.
5. A transcript, if several boards are drawn.
6. One game in text.

The reader of that shape never falls back on another: what does not fit is an error at its place.
JSON can nest games, moves and boards at will, so `logs/json_shapes` tells what each value holds.
A reader gives an `Entry` for each game and a `RawBoard` for each board, both as written. What
those leave open, such as whether numbers count from 0, is for `judging` to settle.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..base.storage.file_kinds import SAVED_OUTPUT, kind_by_content
from ..base.storage.text import TextInput, is_comment
from .boards.drawings import with_boards, without_separators
from .entry import LARGEST_GAME, BadRecordError, NoRecordError, RawBoard, Written
from .logs.json_reader import read_json
from .logs.json_values import values_in_document, values_in_lines
from .logs.table_layout import find_layout
from .logs.table_reader import read_table
from .logs.tagged import TAG, read_tagged
from .logs.transcripts import read_transcript
from .text.notation import read_one_game, read_per_line

ONE_GAME = "one game in text"
UNKNOWN_TABLE = "a table of unknown columns"

_LINES_SAMPLED = 200
_FIRST_PAGE = 4096  # zeros further down, or in one place only, are damage such as a crash leaves
_JSON_LINES = (".jsonl", ".ndjson")
# A brace may also open a caption.
_OBJECT = r"""\{\s*(?:$|\}|(["']).*?\1\s*:|\w+\s*:\s*[\[{"']|"[^}]*$)"""
_NO_HEADER = (
    "this seems to be a table, but no header names its moves (moves, move1 to move9, row and col, "
    "or cell) and no columns hold boards; name the columns so"
)


class FileShape(NamedTuple):
    name: str
    read: Callable[[], Iterator[Written]]
    """Reads the file from its start, each time that it is called."""


def shape_of(text: TextInput, suffix: str, per_line: bool) -> FileShape:
    # Further down, an escape may stand in a player's name.
    kind = kind_by_content(text.head)
    if kind and (kind != SAVED_OUTPUT or text.head.lstrip().startswith("\x1b")):
        raise BadRecordError(f"this is {kind.noun}, not a game record; {kind.advice}")
    page = text.head[:_FIRST_PAGE]
    if "\0" in page and len(re.findall(r"\0+|[\x01-\x06\x1a]", page)) > 1:
        finding = "this is a binary file, not a game record in text, JSON or CSV"
        raise NoRecordError(finding, seems="a binary file")
    lines = partial(text.lines, LARGEST_GAME)
    head = list(islice(lines(), min(_LINES_SAMPLED, text.head.count("\n") + 1)))
    filled = [line.strip() for line in text.head.split("\n") if _has_content(line)][:_LINES_SAMPLED]
    is_table = suffix in (".csv", ".tsv")

    if filled and _is_json(filled, suffix):
        if _is_json_lines(lines(), suffix):
            return FileShape("JSON Lines", lambda: read_json(values_in_lines(lines())))
        document = values_in_document(text)
        return FileShape("JSON", lambda: read_json(iter(document)))
    if any(re.match(TAG, line) for line in filled):
        return FileShape("games under tags", lambda: read_tagged(lines()))
    may_be_table = is_table or any(map(_may_be_row, filled))
    if may_be_table and (layout := find_layout(head, is_table, per_line)):
        return FileShape(
            f"a table with a {layout.row_holds} a row", lambda: read_table(lines(), layout)
        )
    if per_line:
        return FileShape("a game a line", lambda: read_per_line(lines()))
    # A stray digit may be a move number, but any other stray sign stands on a board.
    parts = with_boards(without_separators(head, head), strays=True)
    drawn = (part for part in parts if isinstance(part, RawBoard))
    boards = [board for board in drawn if not (board.stray or "").isdigit()]
    if sum(bool(board.signs.strip(".") or board.stray) for board in boards) > 1:
        return FileShape(
            "a transcript of boards", lambda: read_transcript(without_separators(lines(), head))
        )
    if is_table and filled[1:] and not boards:
        return FileShape(UNKNOWN_TABLE, lambda: iter([BadRecordError(_NO_HEADER, "line 1")]))
    return FileShape(ONE_GAME, lambda: read_one_game(lines()))


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not is_comment(line)


def _may_be_row(line: str) -> bool:
    """Only a board is parted by spaces, and has eight between its nine cells."""
    is_spaced = line.count(" ") >= 8 and not re.match("[A-C][1-3] ", line)
    return is_spaced or bool(re.search(r"[,;\t]|(\|[^|]*+){8}", line))


def _is_json(lines: list[str], suffix: str) -> bool:
    """Typed moves may start with a bracket too: "[4] [0] [8]", or "[1, 1]" on a line each."""
    first = lines[0]
    if suffix in (".json", *_JSON_LINES) or re.match(_OBJECT, "".join(lines[:2])[:_FIRST_PAGE]):
        return True
    if not first.startswith("[") or re.match(r"\[[^][]*\][\s,;]*\S", first):
        return False
    if re.match(r'\[\s*([\[{"\]]|null|$)', first):
        return not re.match(r"\[\[\s*[-'\d.]+ +[-'\d]", first)  # NumPy prints no commas
    if "," not in first or not re.fullmatch(r"\[[-0-9,\s]*\]?", first):
        return False
    return len(lines) == 1 or any(line.count(",") > 1 for line in lines)


def _is_json_lines(lines: Iterator[str], suffix: str) -> bool:
    """Whether values stand on a line each. The suffix may be wrong, and the first line broken."""
    filled = (line.rstrip() for line in lines if _has_content(line))
    first = next(filled, "")
    if len(first) >= LARGEST_GAME:
        return suffix in _JSON_LINES
    if suffix in _JSON_LINES:
        return first.lstrip() not in ("[", "{") and not first.endswith(",")
    balanced = first.count("[") + first.count("{") == first.count("]") + first.count("}")
    return balanced and first.endswith(("]", "}")) and any(filled)
