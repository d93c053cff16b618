"""Advice for a text that is not one game. Each piece is tried out before it is given."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ..game.game import Game
from .containers import ReadAll
from .entry import BadRecordError
from .notation import read_per_line, read_text
from .options import ReadOptions
from .selection import Found
from .tokens import tokens_of

Judge = Callable[[ReadAll, ReadOptions], Iterable[Found]]

_LINES_TRIED = 50


def reads_line_by_line(head: str, reading: ReadOptions, judged: Judge) -> bool:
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


def reads_without_title(head: str, reading: ReadOptions, judged: Judge) -> bool:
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
