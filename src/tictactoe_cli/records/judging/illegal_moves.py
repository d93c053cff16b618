"""Replays attempts: what is wrong with an illegal one, and what `on_illegal` makes of it."""

from contextlib import suppress
from operator import attrgetter

from tic_tac_toe_3x3.logic.models import GameState

from ...errors.messages import option_name
from ...errors.wording import brief, counted, quoted
from ...game.game import Cause, Forfeit, Game, Notice
from ...game.rules import CELL_NAMES, after_move, after_moves, letter, marks_on, result_after
from ..entry import Attempt, BadRecordError, Entry
from .opening import Opening

SEVERAL_GAMES = (
    "this seems to be several games with nothing to tell them apart; "
    "give each a line of its own, or add a column or a key called game"
)

_SHORTEST_GAME = 5  # moves; as many after the end are another game
_TURNS = {"X": tuple("XOXOXOXOX"), "O": tuple("OXOXOXOXO")}
_PLAYER, _REFUSED = attrgetter("player"), attrgetter("refused")


def replay(
    entry: Entry, cells: tuple[str, ...], opening: Opening, base: int, on_illegal: str
) -> tuple[Entry, tuple[str, ...], str]:
    """The entry with any forfeit and notices, the legal moves, and the result on the board."""
    first, start, _ = opening
    players = tuple(map(_PLAYER, entry.moves))
    in_turn = not any(players) or (not start and players == _TURNS[first][: len(players)])
    if in_turn and not any(map(_REFUSED, entry.moves)):
        with suppress(ValueError):  # only the rare game with a fault needs a closer look
            return entry, cells, result_after(cells, first, start)

    faults, end = _faults(entry, cells, opening, base)
    if len(set(cells[end:]) - {""}) >= _SHORTEST_GAME:
        raise BadRecordError(f"moves go on after the end; {SEVERAL_GAMES}", entry.place(end))
    notices = []
    for index, (forfeit, why) in faults.items():
        place, later = entry.place(index), len(cells) - index - 1
        if on_illegal == "error" and not entry.moves[index].refused:
            choices = " or ".join(option_name("on_illegal", how) for how in ("skip", "forfeit"))
            hint = f"If a log has illegal attempts, use {choices}."
            raise BadRecordError(why, place, hint, option="on_illegal")
        if index == end:
            rest = f"{place}: {why}; {counted(later + 1, 'move')} skipped"
            notices.append(Notice("moves after the end", rest))
        elif on_illegal == "forfeit":
            entry, end = entry._replace(forfeit=forfeit, reason=None), index
            if later:
                rest = f"{place}: {why}; {counted(later, 'move')} after it skipped"
                notices.append(Notice("moves after a forfeit", rest))
            break
        else:
            notices.append(Notice("illegal move skipped", f"{place}: {why}; skipped"))
    legal = [index for index in range(end) if index not in faults]
    played = tuple(cells[index] for index in legal)
    entry = _without_lost_captions(entry._replace(notices=(*entry.notices, *notices)), legal)
    return entry, played, result_after(played, first, start)


def describe_outcome(
    entry: Entry, cells: tuple[str, ...], opening: Opening, on_illegal: str
) -> str:
    """The board that `cells` would give, as far as the game is legal."""
    faults, end = _faults(entry, cells, opening, 0)
    illegal = [index for index in faults if not entry.moves[index].refused]
    end = illegal[0] if illegal and on_illegal != "skip" else end
    moves = tuple(cells[index] for index in range(end) if index not in faults)
    board = Game(moves, opening.first, start=opening.start).board
    return f"{board} with an illegal move" if illegal else board


def _faults(
    entry: Entry, cells: tuple[str, ...], opening: Opening, base: int
) -> tuple[dict[int, tuple[Forfeit, str]], int]:
    """By index, what is wrong with each attempt if all are retried; and where the game ends."""
    faults = {}
    state = after_moves((), opening.first, opening.start)
    for index, (move, cell) in enumerate(zip(entry.moves, cells, strict=True)):
        objection = _objection(move, cell, state, base)
        if not (objection or move.refused):
            state = after_move(state, CELL_NAMES.index(cell))
            continue
        cause, why = objection or ("unreadable", "")
        why = f"the record marks {quoted(move.text)} as not valid" if move.refused else why
        player = move.player or letter(state.current_mark)
        faults[index] = Forfeit(player, cell or brief(move.text), cause), why
        if state.game_over:
            return faults, index
    return faults, len(cells)


def _without_lost_captions(entry: Entry, played: list[int]) -> Entry:
    """A caption goes with the move before it, so it is skipped when that is."""
    counts = {0: 0} | {index + 1: count for count, index in enumerate(played, 1)}
    kept = tuple((counts[after], text) for after, text in entry.captions if after in counts)
    if lost := len(entry.captions) - len(kept):
        message = f"{counted(lost, 'caption')} on moves that were not played skipped"
        entry = entry.noting("captions skipped", message)
    return entry._replace(captions=kept)


def _objection(move: Attempt, cell: str, state: GameState, base: int) -> tuple[Cause, str] | None:
    if move.kind == "unreadable":
        return "unreadable", f"{quoted(move.text)} is not a move; a cell is A1 to C3"
    said = brief(" ".join(move.text.split()))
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
