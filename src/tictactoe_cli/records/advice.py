"""Advice for a text that does not read as one clean game. It is tried before it is given."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..errors.messages import option_name
from ..game.game import Game, Notice
from .entry import BadRecordError, Entry
from .judging.referee import judge_all
from .options import ReadOptions
from .selection import Found
from .text.notation import read_one_game, read_per_line
from .text.tokens import tokens_of

_LINES_TRIED = 50
# What follows empty fields is a label, and a bracket that stays open holds a variation.
_NOT_A_WHOLE_GAME = r"([,;\t]) *\1 *[-\w]|\([^)]*$"


def with_advice(game: Found, head: str, options: ReadOptions) -> Found:
    """`game` is what came of reading the text that begins with `head` as one game."""
    if isinstance(game, Game) and not (game.forfeit or game.warnings):
        return game
    lines = head.splitlines()[:_LINES_TRIED]
    moves_by_line = _moves_read_line_by_line(lines, options)
    per_line = f"each line reads as a game of its own, so try {option_name('per_line', True)}"
    if isinstance(game, Game):
        notice = Notice("a game on each line", per_line)
        is_cut_short = moves_by_line > len(game.moves)
        return replace(game, warnings=(*game.warnings, notice)) if is_cut_short else game
    if moves_by_line:
        return BadRecordError(f"{game.cause}; {per_line}", game.place, option="per_line")
    if _reads_without_title(lines, options):
        game.hint = "If that line is a title, start it with #."
    return game


def _moves_read_line_by_line(lines: list[str], options: ReadOptions) -> int:
    """How many moves `per_line` would give, if it made a legal game of every line. Else 0."""
    if any(re.search(_NOT_A_WHOLE_GAME, line) for line in lines):
        return 0
    # A score sheet has a numbered line for each two moves.
    most_in_one_game = 2 if any(re.match(r"\s*2[.)]", line) for line in lines) else 1
    lengths = [len(game.moves) for game in _if_all_legal(read_per_line(lines), options)]
    return sum(lengths) if lengths[1:] and max(lengths) > most_in_one_game else 0


def _reads_without_title(lines: list[str], options: ReadOptions) -> bool:
    """Whether the first line has a word and no cell in letters, and the others are a game."""
    title, *rest = [line for line in lines if line.strip()[:1] not in ("", "#")] or [""]
    kinds = {token.kind for token in tokens_of(title)}
    is_title = "unreadable" in kinds and not kinds & {"name", "pair"} and ":" not in title
    return is_title and bool(_if_all_legal(read_one_game(rest), options))


def _if_all_legal(written: Iterator[Entry | BadRecordError], options: ReadOptions) -> list[Game]:
    """The games, if all are legal when counted from 0, or from 1. Else none."""
    with suppress(BadRecordError):
        entries = list(written)
        for base in (0, 1) if options.base is None and not options.layout else (options.base,):
            strictly = replace(options, base=base, on_illegal="error")
            games = [
                game
                for game in judge_all(entries, entries.copy, strictly)
                if isinstance(game, Game)
            ]
            if len(games) == len(entries):
                return games
    return []
