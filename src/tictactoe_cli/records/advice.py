"""Advice for a text that is not one game. Each piece is tried out before it is given."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ..game.game import Game, Notice
from .entry import BadRecordError, Snapshot
from .options import ReadOptions
from .selection import Found
from .shapes import ReadAll, has_content
from .source import Source
from .text.notation import lines_and_boards, read_per_line, read_text
from .text.tokens import tokens_of

Judge = Callable[[ReadAll, ReadOptions], Iterable[Found]]

_LINES_TRIED = 50
_NO_HEADER = (
    "this seems to be a table, but no header names its moves (moves, move1 to move9, row and col, "
    "or cell) and no columns hold boards"
)
_PER_LINE = "each line reads as a game of its own, so try --per-line"


def with_advice(
    game: Found, attempts: int, source: Source, is_table: bool, reading: ReadOptions, judged: Judge
) -> Found:
    """`game` is what came of reading `source` as one game with that many `attempts`."""
    by_line = _reads_line_by_line(source.head, reading, judged)
    if is_table and _is_rows(source.head):
        advice = _PER_LINE if by_line else "if it has moves, name them so"
        return BadRecordError(f"{_NO_HEADER}; {advice}", "line 1")
    if isinstance(game, Game):
        if by_line and len(game.moves) < attempts:
            notice = Notice("a game on each line", _PER_LINE)
            return replace(game, warnings=(*game.warnings, notice))
    elif by_line:
        return BadRecordError(f"{game.cause}; {_PER_LINE}", game.place)
    elif source.legacy:
        game.hint = "The file is not UTF-8; save it as UTF-8."
    elif _reads_without_title(source.head, reading, judged):
        game.hint = "If that line is a title, start it with #."
    return game


def _is_rows(head: str) -> bool:
    """Whether a text has several lines, and no board is drawn on them."""
    lines = list(filter(has_content, head.splitlines()))
    return bool(lines[1:]) and not any(
        isinstance(part, Snapshot) for part in lines_and_boards(lines)
    )


def _reads_line_by_line(head: str, reading: ReadOptions, judged: Judge) -> bool:
    lines = head.splitlines()[:_LINES_TRIED]
    if any(re.search(r"([,;\t]) *\1 *[-\w]", line) for line in lines):
        return False  # what follows empty fields is a label, and would pass for a move
    # A score sheet has a numbered line for each two moves.
    most_in_one_game = 2 if re.search(r"(?m)^\s*2[.)]", head) else 1
    for found in _strict_readings(lambda: read_per_line(lines), reading, judged):
        lengths = [len(game.moves) for game in found if isinstance(game, Game)]
        if len(lengths) == len(found) > 1 and max(lengths) > most_in_one_game:
            return True
    return False


def _reads_without_title(head: str, reading: ReadOptions, judged: Judge) -> bool:
    """Whether the first line has no cell in letters, and the others are a game."""
    lines = [line for line in head.splitlines() if line.strip()[:1] not in ("", "#")]
    kinds = {token.kind for token in tokens_of(lines[0])} if lines else set()
    if "unreadable" not in kinds or kinds & {"name", "pair"} or ":" in lines[0]:
        return False
    try:
        readings = _strict_readings(lambda: filter(None, [read_text(lines[1:])]), reading, judged)
        return any(found and isinstance(found[0], Game) for found in readings)
    except BadRecordError:
        return False


def _strict_readings(read: ReadAll, reading: ReadOptions, judged: Judge) -> Iterable[list[Found]]:
    for base in (0, 1) if reading.base is None and not reading.layout else (reading.base,):
        yield list(judged(read, replace(reading, base=base, on_illegal="error")))
