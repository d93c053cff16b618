"""Plays a written game through by the rules, which gives a `Game` or the reason why not."""

from collections.abc import Callable
from dataclasses import replace
from itertools import repeat

from tic_tac_toe_3x3.logic.models import GameState

from ..game.game import Cause, Forfeit, Game, Notice
from ..game.rules import CELL_NAMES, after_moves, letter, marks_on
from .entry import PLAIN_MOVES, BadRecordError, Entry, Move, quoted, shortened
from .labels import check_label, with_marks
from .numbering import Survey, cell_name
from .options import ReadOptions

_PLAIN_CELLS = {move: name for name, move in PLAIN_MOVES.items()}
_MARKS_OR_NONE = {"X", "O", None}
_TURNS = {"X": list("XOXOXOXOX"), "O": list("OXOXOXOXO")}
_ON_ILLEGAL = "If the log holds illegal attempts, use --on-illegal skip or --on-illegal forfeit."


def replay(
    entry: Entry,
    options: ReadOptions,
    survey: Callable[[], Survey],
    source: str | None = None,
    index: int = 1,
) -> Game:
    """`survey` tells of the whole file, and is only called for a game in numbers."""
    base = None
    cells = tuple(map(_PLAIN_CELLS.get, entry.moves, repeat("")))
    if "" in cells or options.layout == "chess":
        base = _interpret(entry, options, survey)
        cells = _cells(entry, base or 0, options)
    first = _first(entry, options)
    moves, forfeit, over = _play(entry, cells, first, base or 0, options)
    game = Game(
        moves,
        first,
        x_name=entry.x_name if options.x_name is None else options.x_name,
        o_name=entry.o_name if options.o_name is None else options.o_name,
        seed=entry.seed if options.seed is None else options.seed,
        reason=None if over or forfeit else entry.reason,
        forfeit=forfeit,
        id=entry.id,
        source=source,
        index=index,
        base=base,
        warnings=tuple(entry.notices),
    )
    mislabelled = check_label(entry, game)
    return replace(game, warnings=(*game.warnings, mislabelled)) if mislabelled else game


def _interpret(entry: Entry, options: ReadOptions, survey: Callable[[], Survey]) -> int | None:
    """Settle what the moves of `entry` leave open, and return the base of any numbers."""
    if entry.as_pair and not options.layout:
        _settle_pair(entry, entry.as_pair, survey())
    kinds, _, texts, players = zip(*entry.moves, strict=True) if entry.moves else ((),) * 4
    if not _MARKS_OR_NONE.issuperset(players):
        with_marks(entry, options.first or entry.first)
    if not "".join(texts).isascii():
        _check_cyrillic(entry)
    return _base(entry, options, survey) if "number" in kinds or "pair" in kinds else None


def _cells(entry: Entry, base: int, options: ReadOptions) -> tuple[str, ...]:
    return tuple(
        [cell_name(kind, values, base, options.layout) for kind, values, _, _ in entry.moves]
    )


def _first(entry: Entry, options: ReadOptions) -> str:
    return options.first or entry.first or (entry.moves and entry.moves[0].player) or "X"


def _play(
    entry: Entry, cells: tuple[str, ...], first: str, base: int, options: ReadOptions
) -> tuple[tuple[str, ...], Forfeit | None, bool]:
    """The legal moves, any forfeit, and whether the board is finished."""
    players = [move.player for move in entry.moves]
    if not any(players) or players == _TURNS[first][: len(players)]:
        try:
            return cells, None, after_moves(cells, first).game_over
        except ValueError:
            pass  # the rare game with a fault is worth a closer look

    played: list[str] = []
    for index, (move, cell) in enumerate(zip(entry.moves, cells, strict=True)):
        state = after_moves(played, first)
        if not (objection := _objection(move, cell, state, base)):
            played.append(cell)
            continue
        cause, why = objection
        message = f"{entry.place(index)}: {why}"
        if options.on_illegal == "error":
            raise BadRecordError(message, _ON_ILLEGAL)
        if state.game_over:
            entry.notices.append(Notice("moves after the end", f"{message}; the rest is skipped"))
            break
        if options.on_illegal == "forfeit":
            player = move.player or letter(state.current_mark)
            return tuple(played), Forfeit(player, cell or shortened(move.text), cause), False
        entry.notices.append(Notice("illegal move skipped", f"{message}; skipped"))
    return tuple(played), None, after_moves(played, first).game_over


def _objection(move: Move, cell: str, state: GameState, base: int) -> tuple[Cause, str] | None:
    if move.kind == "unreadable":
        return "unreadable", f"{quoted(move.text)} is not a move; a cell is A1 to C3"
    said = shortened(" ".join(move.text.split()))
    if not cell:
        ranges = {
            "name": "a cell is A1 to C3",
            "number": f"cells count from {base} to {base + 8}",
            "pair": f"rows and columns count from {base} to {base + 2}",
        }
        return "off the board", f"{said} is off the board; {ranges[move.kind]}"
    said = cell if said.upper() == cell else f"{said} ({cell})"
    if state.game_over:
        end = f"{letter(state.winner)} has won" if state.winner else "the board is full"
        return "out of turn", f"{said} comes after the end of the game: {end}"
    if move.player not in (None, turn := letter(state.current_mark)):
        return "out of turn", f"{move.player} plays {said} out of turn; {turn} is to move"
    if owner := marks_on(state).get(CELL_NAMES.index(cell)):
        return "taken", f"{said} is already taken by {letter(owner)}"
    return None


def _settle_pair(entry: Entry, pair: Move, survey: Survey) -> None:
    """Two small numbers are a row and a column, unless other games number whole cells."""
    if survey.has_cells:
        return
    entry.moves = [pair, *entry.moves[2:]]
    if not survey.has_pairs and "," not in pair.text:
        message = f"{entry.place(0)}: {pair.text} is taken as a row and a column, not as two moves"
        entry.notices.append(Notice("two numbers read as a pair", message))


def _check_cyrillic(entry: Entry) -> None:
    """Cyrillic А В С look like A B C, but in the order А Б В the same В is the third column."""
    for index, move in enumerate(entry.moves):
        if move.text.upper().strip("0123456789") == "Б":
            raise BadRecordError(
                f"{entry.place(index)}: {shortened(move.text)} has the Cyrillic letter Б, so В "
                "could be the second column or the third; write the columns as A, B and C"
            )
    written = [move.text.upper() if move.kind == "name" else "" for move in entry.moves]
    doubtful = [index for index, text in enumerate(written) if "В" in text]
    if doubtful and "С" not in "".join(written):
        message = "the Cyrillic В is read as B, the second column, not as the third of А Б В"
        entry.notices.append(Notice("Cyrillic В", f"{entry.place(doubtful[0])}: {message}"))


def _base(entry: Entry, options: ReadOptions, survey: Callable[[], Survey]) -> int:
    foreign = {"chess": ("number", "pair"), "numpad": ("pair",)}.get(options.layout or "", ())
    for index, move in enumerate(entry.moves if foreign else ()):
        if move.kind in foreign:
            raise BadRecordError(
                f"{entry.place(index)}: --from {options.layout} has no move like "
                f"{quoted(move.text)}"
            )
    if options.base is not None:
        return options.base

    signs = survey()
    if signs.base is None:
        trials = [_trial(base, entry, options) for base in (0, 1)]
        if options.on_illegal == "error" and trials[0] == trials[1]:
            return 0  # it fails from its first move either way, and that error says more
        from_0, from_1 = trials
        raise BadRecordError(
            f"{entry.place(0)}: the numbers may count from 0 ({from_0}) or from 1 ({from_1}); "
            "say which with --base 0 or --base 1"
        )
    taken = f"counted from {signs.base}, unless --base says otherwise"
    if signs.zeros and signs.tops:
        both = f"{signs.zeros} numbers speak for counting from 0, and {signs.tops} for 1"
        entry.notices.append(Notice("signs of both bases", f"{both}; {taken}"))
    elif options.on_illegal != "error":
        doubt = "an illegal attempt can pass for a sign of the base"
        entry.notices.append(Notice("base inferred", f"{doubt}; {taken}"))
    return signs.base


def _trial(base: int, entry: Entry, options: ReadOptions) -> str:
    """The board that a base would give, as far as the game is legal."""
    first = _first(entry, options)
    trial = replace(entry, notices=[])
    options = replace(options, on_illegal="skip" if options.on_illegal == "skip" else "forfeit")
    moves, forfeit, _ = _play(trial, _cells(entry, base, options), first, base, options)
    board = Game(moves, first).board
    return f"{board} with an illegal move" if forfeit or trial.notices else board
