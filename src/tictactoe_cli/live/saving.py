"""Saving a game as a GIF, as far as the player sees it."""

from collections.abc import Callable
from pathlib import Path

from ..errors import TttError
from ..game.game import Game
from .words import Words

Keeper = Callable[[Game], Path]
"""Writes the GIF of a game, and returns where."""


def saved(game: Game, keep: Keeper, words: Words) -> str:
    """Where the game went, or why it could not. A full disk is no reason to end a match."""
    try:
        path = keep(game)
    except TttError as error:
        return str(error)
    return words.saved.format(name=path.name, folder=path.parent)
