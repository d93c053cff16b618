"""How a match begins: from which position, with which players, or with which puzzle."""

from dataclasses import replace
from datetime import date

from ..errors import OptionError, RecordError
from ..game.game import Game
from ..game.puzzles import puzzle_at
from ..game.rules import OPPONENT
from ..records.options import ReadOptions
from ..records.reading import as_game
from .match import DEFAULT_PLAYERS, HUMAN
from .puzzle_match import PuzzleMatch
from .words import Words


def opening_game(board: str | None, reading: ReadOptions) -> Game:
    """A game without moves. `board` is a position as a record would give it."""
    if board is None:
        return as_game((), reading)
    try:
        game = as_game(f"board: {board}", reading)
    except RecordError as error:
        raise OptionError(f"--board: {error}") from None
    if game.result != "unfinished":
        raise OptionError(f"--board: the game is already over in {game.board}")
    return replace(game, start=game.board, moves=(), captions=()) if game.moves else game


def chosen_players(x: str | None, o: str | None, opening: Game) -> dict[str, str]:
    """A position is an exercise, so unless told otherwise its move is the human's to find."""
    if opening.start and not (x or o):
        return {opening.mover(0): HUMAN, OPPONENT[opening.mover(0)]: "minimax"}
    return {"X": x or DEFAULT_PLAYERS["X"], "O": o or DEFAULT_PLAYERS["O"]}


def puzzle_match(opening: Game, words: Words, today: date) -> PuzzleMatch:
    """Without a seed, that of the day is taken, such as 20260131. A position is set first."""
    first = puzzle_at(opening.states[0])
    if opening.start and not first:
        raise OptionError(
            f"{opening.start} is no puzzle: {opening.mover(0)} has neither a win nor just one "
            "move that draws; leave out --puzzle to play it"
        )
    seed = int(f"{today:%Y%m%d}") if opening.seed is None else opening.seed
    return PuzzleMatch(seed, words, first)
