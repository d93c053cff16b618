"""Plays a written game through by the rules, which gives a `Game` or the reason why not."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import repeat
from typing import TYPE_CHECKING

from ...game.game import Game, Notice
from ..entry import PLAIN_MOVES, Entry, quoted
from ..options import ReadOptions
from .illegal_moves import play
from .opening import opening_of

if TYPE_CHECKING:
    from .numbering import Survey

_PLAIN_CELLS = {move: name for name, move in PLAIN_MOVES.items()}


def judge(
    entry: Entry,
    reading: ReadOptions,
    survey: Callable[[], "Survey"],
    source: str | None = None,
    index: int = 1,
) -> Game:
    """`survey` tells of the whole file, and is only called where one game leaves a doubt."""
    base = None
    cells = tuple(map(_PLAIN_CELLS.get, entry.moves, repeat("")))
    if "" in cells or reading.layout == "chess":
        from .cells import interpret

        cells, base = interpret(entry, reading, survey)
    opening = opening_of(entry, reading)
    moves, forfeit, result = play(entry, cells, opening, base or 0, reading.on_illegal)
    if result == "unfinished":
        forfeit = forfeit or entry.forfeit
    ending = entry.ending and _ending(entry, entry.ending)
    game = Game(
        moves,
        opening.first,
        entry.x_name if reading.x_name is None else reading.x_name,
        entry.o_name if reading.o_name is None else reading.o_name,
        entry.seed if reading.seed is None else reading.seed,
        entry.reason if result == "unfinished" and forfeit == entry.forfeit else None,
        forfeit,
        entry.id,
        source,
        index,
        base,
        tuple(entry.notices),
        opening.start,
        entry.captions,
        ending,
        entry.legend,
    )
    if entry.shown or forfeit or entry.label not in (None, result):
        from .claims import doubts

        return replace(game, warnings=(*game.warnings, *doubts(entry, game)))
    return game


def _ending(entry: Entry, name: str) -> str | None:
    """A record may come from anybody, so it never gets to name a file of code."""
    if re.fullmatch(r"[\w-]{1,100}", name):
        return name
    message = f"{quoted(name)} is skipped: a record can only name an ending, such as fall"
    entry.notices.append(Notice("ending skipped", message))
    return None
