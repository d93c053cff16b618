"""Settles which cell each attempt means: what numbers count from, and whether they are pairs."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...errors.messages import for_caller, option_name
from ...errors.wording import brief, quoted
from ..entry import Attempt, BadRecordError, Entry
from ..options import ReadOptions
from .claims import with_marks
from .illegal_moves import describe_outcome
from .opening import opening_of


class Survey(NamedTuple):
    """What the moves of a whole file show."""

    zero_based_votes: int
    one_based_votes: int
    """Each 9, and each 3 in a pair."""
    has_cells: bool
    """Some game has numbers that are whole cells beyond doubt."""
    has_pairs: bool
    is_foreign: bool
    """Most games are, so their attempts are not just illegal."""


def survey_of(entries: Iterable[Entry]) -> Survey:
    zeros = ones = doubtful_threes = foreign_lead = 0
    has_cells = has_pairs = False
    for entry in entries:
        foreign_lead += 1 if _is_foreign(entry) else -1
        if entry.as_pair:
            zeros += entry.as_pair.values.count(0)
            doubtful_threes += entry.as_pair.values.count(3)
            continue
        for kind, values, _, _, refused in entry.moves:
            if kind == "number" and not refused:
                zeros, ones, has_cells = zeros + (0 in values), ones + (9 in values), True
            elif kind == "pair" and not refused:
                zeros, ones, has_pairs = zeros + values.count(0), ones + values.count(3), True
    ones += 0 if has_cells else doubtful_threes
    return Survey(zeros, ones, has_cells, has_pairs, foreign_lead > 0)


def settle_cells(
    entry: Entry, options: ReadOptions, survey: Callable[[], Survey]
) -> tuple[Entry, tuple[str, ...], int | None]:
    """The entry with X and O for its players, the cell of each attempt, and any numbers' base."""
    # Two small numbers are a row and a column, unless other games number whole cells.
    if entry.as_pair and not options.layout and not survey().has_cells:
        entry = _as_pair(entry, entry.as_pair, survey())
    kinds, _, texts, players, _ = zip(*entry.moves, strict=True) if entry.moves else ((),) * 5
    if not {"X", "O", None}.issuperset(players):
        entry = with_marks(entry, options.first or entry.first)
    if not "".join(texts).isascii():
        entry = _check_cyrillic(entry)
    if _is_foreign(entry) and survey().is_foreign:
        raise BadRecordError(
            f"{quoted(' '.join(texts))} does not seem to be tic-tac-toe in a notation that we "
            "know; a move is a cell from A1 to C3, a number up to 9, or a row and a column",
            entry.place(0),
        )
    lacking = {"chess": ("number", "pair"), "numpad": ("pair",)}.get(options.layout or "", ())
    for index, kind in enumerate(kinds if lacking else ()):
        if kind in lacking:
            cause = f"the {options.layout} layout has no move like {quoted(texts[index])}"
            raise BadRecordError(cause, entry.place(index))
    base = options.base
    if "number" not in kinds and "pair" not in kinds:
        base = None
    elif base is None:
        entry, base = _infer_base(entry, options, survey())
    return entry, _cells(entry, base or 0, options), base


def _cells(entry: Entry, base: int, options: ReadOptions) -> tuple[str, ...]:
    return tuple(move.cell(base, options.layout) for move in entry.moves)


def _is_foreign(entry: Entry) -> bool:
    """Whether so few attempts are on the board that this is another game, or another notation.

    Any player may stray once or twice. It takes three different strays that also outnumber the
    cells, or two and no cell at all.
    """
    strays = [move for move in entry.moves if not (move.cell(0) or move.cell(1))]
    cells = len(entry.moves) - len(strays)
    # A player who answers in words is still playing this game, if any move at all is a cell.
    counted = (
        move for move in strays if not (move.refused or (cells and move.kind == "unreadable"))
    )
    return len({move.text for move in counted}) >= (max(3, cells) if cells else 2)


def _as_pair(entry: Entry, pair: Attempt, survey: Survey) -> Entry:
    captions = tuple((min(after, 1), text) for after, text in entry.captions)
    entry = entry._replace(moves=(pair, *entry.moves[2:]), captions=captions)
    if survey.has_pairs or "," in pair.text:
        return entry
    message = f"{entry.place(0)}: {pair.text} is taken as a row and a column, not as two moves"
    return entry.noting("two numbers read as a pair", message)


def _check_cyrillic(entry: Entry) -> Entry:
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
    if not doubtful or "С" in "".join(written):
        return entry
    message = "the Cyrillic В is read as B, the second column, not as the third of А Б В"
    return entry.noting("Cyrillic В", f"{entry.place(doubtful[0])}: {message}")


def _infer_base(entry: Entry, options: ReadOptions, survey: Survey) -> tuple[Entry, int]:
    zeros, ones = survey.zero_based_votes, survey.one_based_votes
    if zeros == ones:
        opening = opening_of(entry, options)
        from_0, from_1 = (
            describe_outcome(entry, _cells(entry, base, options), opening, options.on_illegal)
            for base in (0, 1)
        )
        if options.on_illegal == "error" and from_0 == from_1:
            return entry, 0  # it fails from its first move either way, and that error says more
        has_pairs = any(move.kind == "pair" for move in entry.moves)
        as_in_play = for_caller(command=", which counts as `ttt play` does", python="")
        raise BadRecordError(
            f"the numbers may count from 0 ({from_0}) or from 1 ({from_1}); "
            "write cells such as B2, or say which with "
            f"{option_name('base', 0)} or {option_name('base', 1)}"
            + ("" if has_pairs else as_in_play),
            entry.place(0),
            option="base",
        )
    base = int(ones > zeros)
    taken = f"counted from {base}, unless {option_name('base')} says otherwise"
    if zeros and ones:
        both = f"{zeros} numbers suggest counting from 0, and {ones} from 1"
        entry = entry.noting("signs of both bases", f"{both}; {taken}")
    elif options.on_illegal != "error":
        doubt = "an illegal move may hide whether numbers count from 0 or 1"
        entry = entry.noting("base inferred", f"{doubt}; {taken}")
    return entry, base
