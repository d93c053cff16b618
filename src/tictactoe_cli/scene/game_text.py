"""The game in words: for the status line, and for a picture's title and description."""

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.text import shortened
from ..game.game import Game
from ..game.rules import CELL_NAMES, MARKS, letter, marks_on
from .translations import LANGUAGES

LONGEST_NAME = 24
_LONGEST_ATTEMPT = 12
_BRIEFEST_REMARK = "{move}? {better}!"  # as in chess


def status(state: GameState, lang: str) -> str:
    words = LANGUAGES[lang]
    if state.winner:
        return words.wins.format(player=letter(state.winner))
    if state.tie:
        return words.draw
    if state.game_not_started:
        return words.new_game.format(player=letter(state.current_mark))
    return turn(state, lang)


def turn(state: GameState, lang: str) -> str:
    return LANGUAGES[lang].to_move.format(player=letter(state.current_mark))


def outcome(game: Game, lang: str) -> str:
    words = LANGUAGES[lang]
    others = {"draw": words.draw, "unfinished": words.unfinished}
    return others.get(game.result) or words.wins.format(player=game.result)


def reason(game: Game, lang: str) -> str:
    """Why the game stopped early, or nothing."""
    if game.forfeit:
        words = LANGUAGES[lang]
        player, attempt, cause = game.forfeit
        if game.reason or cause == "error":
            return words.bot_forfeits.format(
                player=player, reason=shortened(game.reason or "?", 200)
            )
        attempt = shortened(attempt, _LONGEST_ATTEMPT)
        return words.forfeits.format(player=player, attempt=attempt, cause=words.causes[cause])
    return shortened(game.reason or "", 200) if game.result == "unfinished" else ""


def remarks(game: Game, lang: str) -> dict[int, list[str]]:
    """What perfect play has to say, by the number of the move: in full, then ever shorter."""
    words = LANGUAGES[lang]
    return {
        blunder.number: [
            wording.format(**blunder._asdict())
            for wording in (words.blunders[blunder.lost], words.short_blunder, _BRIEFEST_REMARK)
        ]
        for blunder in game.blunders
    }


def title(game: Game, lang: str) -> str:
    words = LANGUAGES[lang]
    if not (game.x_name or game.o_name):
        return words.position if game.start else words.game
    x, o = shortened(game.x_name or "X", LONGEST_NAME), shortened(game.o_name or "O", LONGEST_NAME)
    return words.pairing.format(x=x, o=o)


def description(game: Game, lang: str) -> str:
    """All that the pictures say, for a reader who cannot see them."""
    words, states, captions = LANGUAGES[lang], game.states, dict(game.captions)
    moves = ", ".join(
        f"{game.mover(number - 1)} {move}"
        + (f" ({captions[number]})" if number in captions else "")
        for number, move in enumerate(game.moves, 1)
    )
    opening = f"{words.position}: {_marks(states[0], lang)}." if game.start else f"{words.game}:"
    is_puzzle = game.start and game.result == "unfinished"
    end = turn(states[-1], lang) if is_puzzle else outcome(game, lang)
    parts = (opening, captions.get(0), moves and f"{moves}.", end, reason(game, lang))
    return " ".join(filter(None, parts))


def _marks(state: GameState, lang: str) -> str:
    """Where each player's marks stand, in the order of the cells, for a position has no other."""
    marks = marks_on(state)
    held = {
        player: ", ".join(CELL_NAMES[cell] for cell in marks if marks[cell] == mark)
        for player, mark in MARKS.items()
    }
    wording = LANGUAGES[lang].marks_on
    return "; ".join(wording.format(player=p, cells=cells) for p, cells in held.items() if cells)
