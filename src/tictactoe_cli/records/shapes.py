"""Tells text, JSON and tables apart, and picks the reader. Readers are imported at need."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from .entry import LARGEST_GAME, BadRecordError, Snapshot, Written
from .options import ReadOptions
from .source import Source
from .text.headers import TAG
from .text.notation import lines_and_boards, read_per_line

ReadAll = Callable[[], Iterator[Written]]

TABLES = (".csv", ".tsv")

_JSON_LINES = (".jsonl", ".ndjson")
_LINES_SAMPLED = 200
# A brace may also open a caption.
_OBJECT = r"""\{\s*(?:$|\}|(["']).*?\1\s*:|\w+\s*:\s*[\[{"']|"[^}]*$)"""
_CAST = r'\s*\{(?=[^[]*"version"\s*:\s*[123]\b)(?=[^[]*"(width|term)"\s*:)(?![^[]*"moves")'


def reader_for(source: Source, suffix: str, reading: ReadOptions) -> ReadAll | None:
    """What reads the entries of `source` from its start, or None for one game in text."""
    if source.head.startswith("ttt frames ") or re.match(_CAST, source.head):
        what = "a terminal recording" if source.head.lstrip()[0] == "{" else "a file of frames"
        raise BadRecordError(f"this is {what}, not a game record; render and replay take it")
    lines = [line.strip() for line in source.head.split("\n") if has_content(line)][:_LINES_SAMPLED]
    if lines and _is_json(lines, suffix):
        from .logs.json_reader import read_json, read_json_lines

        if _is_json_lines(source, suffix):
            return lambda: read_json_lines(source.lines())
        return lambda: read_json(source)

    head = source.first_lines(_LINES_SAMPLED)
    if any(re.match(TAG, line) for line in lines):
        from .logs.transcripts import read_tagged

        return lambda: read_tagged(source.lines())
    if suffix in TABLES or any(map(_may_be_row, lines)):
        from .logs.table_layout import find_header

        if header := find_header(head, suffix in TABLES, reading.per_line):
            from .logs.table_reader import read_table

            return lambda: read_table(source.lines(), header)
    if reading.per_line:
        return lambda: read_per_line(source.lines())
    boards = (part for part in lines_and_boards(head) if isinstance(part, Snapshot))
    if len(list(islice((board for board in boards if board.signs.strip(".")), 2))) > 1:
        from .logs.transcripts import read_drawn

        return lambda: read_drawn(source.lines())
    return None


def _may_be_row(line: str) -> bool:
    """Only boards are parted by spaces."""
    return bool(re.search("[,;\t]", line)) or (
        line.count(" ") > 7 and not re.match("[A-C][1-3] ", line)
    )


def has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//"))


def _is_json(lines: list[str], suffix: str) -> bool:
    """Typed moves may start with a bracket too: "[4] [0] [8]", or "[1, 1]" on a line each."""
    first = lines[0]
    if suffix in (".json", *_JSON_LINES) or re.match(_OBJECT, "".join(lines[:2])[:1000]):
        return True
    if not first.startswith("[") or re.match(r"\[[^][]*\][\s,;]*\S", first):
        return False
    if re.match(r'\[\s*([\[{"\]]|null|$)', first):
        return not re.match(r"\[\[\s*[-'\d.]+ +[-'\d]", first)  # NumPy prints no commas
    if "," not in first or not re.fullmatch(r"\[[-0-9,\s]*\]?", first):
        return False
    return len(lines) == 1 or any(line.count(",") > 1 for line in lines)


def _is_json_lines(source: Source, suffix: str) -> bool:
    """Whether values stand on a line each. The suffix may be wrong, and the first line broken."""
    filled = (line.rstrip() for line in source.lines() if has_content(line))
    first = next(filled, "")
    if len(first) >= LARGEST_GAME:
        return suffix in _JSON_LINES
    if suffix in _JSON_LINES:
        return first.lstrip() not in ("[", "{") and not first.endswith(",")
    balanced = first.count("[") + first.count("{") == first.count("]") + first.count("}")
    return balanced and first.endswith(("]", "}")) and any(filled)
