"""Tells text, JSON and tables apart, and picks the reader. Readers are imported at need."""

import re
from collections.abc import Callable, Iterator

from .entry import LARGEST_GAME, BadRecordError, Entry
from .notation import read_per_line
from .options import ReadOptions
from .source import Source

Reader = Callable[[], Iterator[Entry | BadRecordError]]

_JSON_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv")
_IN_EVERY_HEADER = ("move", "action", "history", "ply", "row", "cell", "pos", "square")


def reader_for(source: Source, suffix: str, options: ReadOptions) -> Reader | None:
    """What reads the entries of `source` from its start, or None for one game in text."""
    if source.head.startswith("ttt frames "):
        raise BadRecordError(
            "these are frames, not a game record; render and replay take them as a file NAME.frames"
        )
    lines = list(filter(_has_content, source.head.splitlines()))
    if lines and _is_json(lines, suffix):
        from .json_records import read_json, read_json_lines

        if _is_json_lines(source, suffix):
            return lambda: read_json_lines(source.lines())
        return lambda: read_json(source)

    top = "\n".join(lines[:30]).lower()
    if any(word in top for word in _IN_EVERY_HEADER):
        from .table_header import find_header

        if header := find_header(source.lines(), is_table=suffix in _TABLES):
            from .table_records import read_table

            return lambda: read_table(source.lines(), header)
    if options.per_line:
        return lambda: read_per_line(source.lines())
    if suffix in _TABLES and len(lines) > 1:
        raise BadRecordError(
            "line 1: no header names the moves (moves, move1 to move9, row and col, or cell); "
            "add one, or use --per-line if each row is just a game"
        )
    return None


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//"))


def _is_json(lines: list[str], suffix: str) -> bool:
    """Typed moves may start with a bracket too: "[4] [0] [8]", or "[1, 1]" on a line each."""
    first = lines[0].strip()
    if suffix in (".json", *_JSON_LINES) or first.startswith("{"):
        return True
    if not first.startswith("[") or re.match(r"\[[^][]*\][\s,;]*\S", first):
        return False
    if re.match(r'\[\s*([\[{"\]]|$)', first):
        return True
    if "," not in first or not re.fullmatch(r"\[[-0-9,\s]*\]?", first):
        return False
    return len(lines) == 1 or any(line.count(",") > 1 for line in lines)


def _is_json_lines(source: Source, suffix: str) -> bool:
    """Whether values stand on a line each. The suffix may be wrong, and the first line broken."""
    filled = (line.rstrip() for line in source.lines() if _has_content(line))
    first = next(filled, "")
    if len(first) >= LARGEST_GAME:
        return suffix in _JSON_LINES
    if suffix in _JSON_LINES:
        return first.lstrip() not in ("[", "{") and not first.endswith(",")
    balanced = first.count("[") + first.count("{") == first.count("]") + first.count("}")
    return balanced and first.endswith(("]", "}")) and any(filled)
