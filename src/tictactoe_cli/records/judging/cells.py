"""Settles what moves leave open unless they are plain cells: the base, pairs and players."""

from collections.abc import Callable

from ...game.game import Notice
from ..entry import Attempt, BadRecordError, Entry, brief, quoted
from ..options import ReadOptions
from .claims import with_marks
from .illegal_moves import trial
from .numbering import Survey, cell_name, is_foreign
from .opening import opening_of

_MARKS_OR_NONE = {"X", "O", None}
_QUOTED_ATTEMPTS = 9


def interpret(
    entry: Entry, reading: ReadOptions, survey: Callable[[], Survey]
) -> tuple[tuple[str, ...], int | None]:
    """The cell of each attempt, and the base of any numbers."""
    if entry.as_pair and not reading.layout:
        _settle_pair(entry, entry.as_pair, survey())
    kinds, _, texts, players, _ = zip(*entry.moves, strict=True) if entry.moves else ((),) * 5
    if not _MARKS_OR_NONE.issuperset(players):
        with_marks(entry, reading.first or entry.first)
    if not "".join(texts).isascii():
        _check_cyrillic(entry)
    if is_foreign(entry) and survey().is_foreign:
        some = quoted(" ".join(texts[:_QUOTED_ATTEMPTS]))
        raise BadRecordError(
            f"{some} does not seem to be tic-tac-toe in a notation that we know; "
            "a move is a cell from A1 to C3, a number up to 9, or a row and a column",
            entry.place(0),
        )
    base = _base(entry, reading, survey) if "number" in kinds or "pair" in kinds else None
    return _cells(entry, base or 0, reading), base


def _cells(entry: Entry, base: int, reading: ReadOptions) -> tuple[str, ...]:
    return tuple([cell_name(move[0], move[1], base, reading.layout) for move in entry.moves])


def _settle_pair(entry: Entry, pair: Attempt, survey: Survey) -> None:
    """Two small numbers are a row and a column, unless other games number whole cells."""
    if survey.has_cells:
        return
    entry.moves = [pair, *entry.moves[2:]]
    entry.captions = tuple((min(after, 1), text) for after, text in entry.captions)
    if not survey.has_pairs and "," not in pair.text:
        message = f"{entry.place(0)}: {pair.text} is taken as a row and a column, not as two moves"
        entry.notices.append(Notice("two numbers read as a pair", message))


def _check_cyrillic(entry: Entry) -> None:
    """Cyrillic А В С look like A B C, but in the order А Б В the same В is the third column."""
    for index, move in enumerate(entry.moves):
        if move.text.upper().strip("0123456789") == "Б":
            raise BadRecordError(
                f"{brief(move.text)} has the Cyrillic letter Б, so В could be the second "
                "column or the third; write the columns as A, B and C",
                entry.place(index),
            )
    written = [move.text.upper() if move.kind == "name" else "" for move in entry.moves]
    doubtful = [index for index, text in enumerate(written) if "В" in text]
    if doubtful and "С" not in "".join(written):
        message = "the Cyrillic В is read as B, the second column, not as the third of А Б В"
        entry.notices.append(Notice("Cyrillic В", f"{entry.place(doubtful[0])}: {message}"))


def _base(entry: Entry, reading: ReadOptions, survey: Callable[[], Survey]) -> int:
    lacking = {"chess": ("number", "pair"), "numpad": ("pair",)}.get(reading.layout or "", ())
    for index, move in enumerate(entry.moves if lacking else ()):
        if move.kind in lacking:
            cause = f"the {reading.layout} layout has no move like {quoted(move.text)}"
            raise BadRecordError(cause, entry.place(index))
    if reading.base is not None:
        return reading.base

    signs = survey()
    if signs.base is None:
        opening = opening_of(entry, reading)
        from_0, from_1 = (
            trial(entry, _cells(entry, base, reading), opening, reading.on_illegal)
            for base in (0, 1)
        )
        if reading.on_illegal == "error" and from_0 == from_1:
            return 0  # it fails from its first move either way, and that error says more
        raise BadRecordError(
            f"the numbers may count from 0 ({from_0}) or from 1 ({from_1}); "
            "write cells such as B2, or say which with --base 0 or --base 1",
            entry.place(0),
        )
    taken = f"counted from {signs.base}, unless --base says otherwise"
    if signs.zeros and signs.tops:
        both = f"{signs.zeros} numbers speak for counting from 0, and {signs.tops} for 1"
        entry.notices.append(Notice("signs of both bases", f"{both}; {taken}"))
    elif reading.on_illegal != "error":
        doubt = "an illegal attempt can pass for a sign of the base"
        entry.notices.append(Notice("base inferred", f"{doubt}; {taken}"))
    return signs.base
