"""The game in words: for the status line, and for a picture's title and description."""

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.text import clip
from ..game.game import Game
from ..game.rules import letter
from .messages import LANGUAGES

LONGEST_NAME = 24
_LONGEST_ATTEMPT = 12


def status(state: GameState, lang: str) -> str:
    words = LANGUAGES[lang]
    if state.winner:
        return words.wins.format(player=letter(state.winner))
    if state.tie:
        return words.draw
    to_move = words.new_game if state.game_not_started else words.to_move
    return to_move.format(player=letter(state.current_mark))


def outcome(game: Game, lang: str) -> str:
    words = LANGUAGES[lang]
    others = {"draw": words.draw, "unfinished": words.unfinished}
    return others.get(game.result) or words.wins.format(player=game.result)


def reason(game: Game, lang: str) -> str:
    """Why the game stopped early, or nothing."""
    if game.forfeit:
        words = LANGUAGES[lang]
        player, attempt, cause = game.forfeit
        attempt = clip(attempt, _LONGEST_ATTEMPT)
        return words.forfeits.format(player=player, attempt=attempt, cause=words.causes[cause])
    return clip(game.reason or "", 200) if game.result == "unfinished" else ""


def remarks(game: Game, lang: str) -> dict[int, str]:
    """What perfect play has to say, by the number of the move."""
    from ..game.perfect import blunders

    words = LANGUAGES[lang].blunders
    return {b.number: words[b.lost].format(**b._asdict()) for b in blunders(game)}


def title(game: Game, lang: str) -> str:
    words = LANGUAGES[lang]
    if not (game.x_name or game.o_name):
        return words.game
    x, o = clip(game.x_name or "X", LONGEST_NAME), clip(game.o_name or "O", LONGEST_NAME)
    return f"{x} {words.versus} {o}"


def description(game: Game, lang: str) -> str:
    players = (letter(state.current_mark) for state in game.states)
    moves = ", ".join(f"{player} {move}" for player, move in zip(players, game.moves, strict=False))
    parts = (moves and f"{moves}.", outcome(game, lang), reason(game, lang))
    return " ".join(filter(None, (f"{LANGUAGES[lang].game}:", *parts)))
