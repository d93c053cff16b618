"""Plays written games through by the rules, which gives a `Game` or the reason why not."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import repeat
from typing import Any

from ...errors.wording import quoted
from ...game.game import Game
from ..entry import PLAIN_MOVES, BadRecordError, Entry, Written
from ..options import ReadOptions
from .cell_numbering import Survey, settle_cells, survey_of
from .claims import false_claims
from .illegal_moves import replay
from .opening import opening_of

_PLAIN_CELLS = {move: name for name, move in PLAIN_MOVES.items()}
# A record may come from anybody, so it never gets to name a file of code.
_NAME_OF_AN_ENDING = r"[\w-]{1,100}"


def judge_all(
    entries: Iterable[Entry | BadRecordError],
    read_again: Callable[[], Iterable[Written]],
    options: ReadOptions,
    source: str | None = None,
    shape: str | None = None,
) -> Iterator[Game | BadRecordError]:
    """Where one game leaves a doubt, a second reading of the whole file settles it."""
    survey = cache(lambda: survey_of(item for item in read_again() if isinstance(item, Entry)))
    for index, entry in enumerate(entries, 1):
        try:
            if isinstance(entry, BadRecordError):
                raise entry
            yield _judge(entry, options, survey, source=source, index=index, shape=shape)
        except BadRecordError as error:
            yield error


def _judge(entry: Entry, options: ReadOptions, survey: Callable[[], Survey], **origin: Any) -> Game:
    base = None
    cells = tuple(map(_PLAIN_CELLS.get, entry.moves, repeat("")))
    if "" in cells or options.layout == "chess":
        entry, cells, base = settle_cells(entry, options, survey)
    opening = opening_of(entry, options)
    entry, moves, result = replay(entry, cells, opening, base or 0, options.on_illegal)
    if entry.ending and not re.fullmatch(_NAME_OF_AN_ENDING, entry.ending):
        why = f"{quoted(entry.ending)} is skipped: a record can only name an ending, such as fall"
        entry = entry.noting("ending skipped", why)._replace(ending=None)
    game = Game(
        moves,
        opening.first,
        x_name=entry.x_name if options.x_name is None else options.x_name,
        o_name=entry.o_name if options.o_name is None else options.o_name,
        seed=entry.seed if options.seed is None else options.seed,
        reason=entry.reason if result == "unfinished" else None,
        forfeit=entry.forfeit if result == "unfinished" else None,
        id=entry.id,
        base=base,
        warnings=entry.notices,
        start=opening.start,
        captions=entry.captions,
        ending=entry.ending,
        legend=opening.legend,
        **origin,
    )
    if entry.shown or game.forfeit or entry.label not in (None, result):
        return replace(game, warnings=(*game.warnings, *false_claims(entry, game)))
    return game
