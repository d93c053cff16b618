"""A game as the bytes of its files."""

from collections.abc import Collection

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..game.game import Game
from ..sinks.export import Encoded, encode_each
from ..sinks.options import ExportOptions


def film(
    game: Game, formats: Collection[str], staging: ShowOptions, exporting: ExportOptions
) -> dict[str, Encoded]:
    return encode_each(show_game(game, staging), formats, exporting)
