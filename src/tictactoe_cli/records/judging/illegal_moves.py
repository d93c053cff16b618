"""Illegal attempts: what is wrong with each, and what `on_illegal` makes of them."""

from operator import attrgetter

from tic_tac_toe_3x3.logic.models import GameState

from ...game.game import Cause, Forfeit, Game, Notice
from ...game.rules import CELL_NAMES, after_moves, letter, marks_on, result_after
from ...wording import counted
from ..entry import Attempt, BadRecordError, Entry, brief, quoted
from .opening import Opening

SEVERAL_GAMES = (
    "this seems to be several games with nothing to tell them apart; "
    "give each a line of its own, or add a column or a key called game"
)

_SHORTEST_GAME = 5
_TURNS = {"X": tuple("XOXOXOXOX"), "O": tuple("OXOXOXOXO")}
_PLAYER, _REFUSED = attrgetter("player"), attrgetter("refused")
_ON_ILLEGAL = "If a log has illegal attempts, use --on-illegal skip or --on-illegal forfeit."


def play(
    entry: Entry, cells: tuple[str, ...], opening: Opening, base: int, on_illegal: str
) -> tuple[tuple[str, ...], Forfeit | None, str]:
    """The legal moves, any forfeit, and the result on the board."""
    first, start = opening
    players = tuple(map(_PLAYER, entry.moves))
    in_turn = not any(players) or (not start and players == _TURNS[first][: len(players)])
    if in_turn and not any(map(_REFUSED, entry.moves)):
        try:
            return cells, None, result_after(cells, first, start)
        except ValueError:
            pass  # the rare game with a fault is worth a closer look

    legal, end = _legal_attempts(entry, cells, opening)
    if len(set(cells[end:]) - {""}) >= _SHORTEST_GAME:
        raise BadRecordError(f"moves go on after the end; {SEVERAL_GAMES}", entry.place(end))
    played: list[str] = []
    forfeit = None
    for index, (move, cell) in enumerate(zip(entry.moves, cells, strict=True)):
        if index in legal:
            played.append(cell)
            continue
        state = after_moves(played, first, start)
        cause, why = _objection(move, cell, state, base) or ("unreadable", "")
        place = entry.place(index)
        if move.refused:
            why = f"the record marks {quoted(move.text)} as not valid"
        elif on_illegal == "error":
            raise BadRecordError(why, place, _ON_ILLEGAL)
        if state.game_over:
            rest = counted(len(cells) - index, "move")
            entry.notices.append(Notice("moves after the end", f"{place}: {why}; {rest} skipped"))
            break
        if on_illegal == "forfeit":
            player = move.player or letter(state.current_mark)
            forfeit = Forfeit(player, cell or brief(move.text), cause)
            if later := len(cells) - index - 1:
                rest = f"{place}: {why}; {counted(later, 'move')} after it skipped"
                entry.notices.append(Notice("moves after a forfeit", rest))
            break
        entry.notices.append(Notice("illegal move skipped", f"{place}: {why}; skipped"))
    entry.captions = _kept_captions(entry, legal[: len(played)])
    return tuple(played), forfeit, result_after(played, first, start)


def trial(entry: Entry, cells: tuple[str, ...], opening: Opening, on_illegal: str) -> str:
    """The board that `cells` would give, as far as the game is legal."""
    legal, _ = _legal_attempts(entry, cells, opening)
    faults = [i for i, move in enumerate(entry.moves) if i not in legal and not move.refused]
    if faults and on_illegal != "skip":
        legal = [index for index in legal if index < faults[0]]
    board = Game(tuple(cells[index] for index in legal), opening.first, start=opening.start).board
    return f"{board} with an illegal move" if faults else board


def _legal_attempts(
    entry: Entry, cells: tuple[str, ...], opening: Opening
) -> tuple[list[int], int]:
    """The indexes of those that stand if each illegal one is a retry, and where the game ends."""
    legal: list[int] = []
    state = after_moves((), *opening)
    for index, (move, cell) in enumerate(zip(entry.moves, cells, strict=True)):
        if state.game_over:
            return legal, index
        if not (move.refused or _objection(move, cell, state, 0)):
            legal.append(index)
            state = after_moves([cells[index] for index in legal], *opening)
    return legal, len(cells)


def _kept_captions(entry: Entry, played: list[int]) -> tuple[tuple[int, str], ...]:
    """A caption goes with the move before it, so it is skipped when that is."""
    counts = {0: 0} | {index + 1: count for count, index in enumerate(played, 1)}
    kept = tuple((counts[after], text) for after, text in entry.captions if after in counts)
    if lost := len(entry.captions) - len(kept):
        message = f"{counted(lost, 'caption')} on moves that were not played skipped"
        entry.notices.append(Notice("captions skipped", message))
    return kept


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
