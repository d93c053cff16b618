"""Who began a game, and the position from which its moves are played."""

from typing import NamedTuple

from ...game.positions import starters, why_unreachable
from ...game.rules import EMPTY
from ..boards.cell_spellings import NUMBERS, legend_for
from ..entry import BadRecordError, Entry
from ..options import ReadOptions


class Opening(NamedTuple):
    first: str
    start: str | None = None
    legend: str | None = None


def opening_of(entry: Entry, options: ReadOptions) -> Opening:
    first = options.first or entry.first
    mover = (entry.moves[0].player if entry.moves else None) or entry.to_move
    if not entry.start:
        return Opening(first or mover or "X")

    legend, explanation = legend_for([entry.start.signs], first)
    position = legend.read(entry.start)
    if not first:
        if mover and mover in starters(position) and position.count("X") == position.count("O"):
            first = mover
        else:
            first = starters(position)[:1] or max("XO", key=position.count)
    if why := why_unreachable(position, first):
        raise BadRecordError(f"no game reaches {position}: {why}", entry.start.place)
    explanation = explanation if NUMBERS.intersection(entry.start.signs) else entry.legend
    return Opening(first, None if position == EMPTY else position, explanation)
