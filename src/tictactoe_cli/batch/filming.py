"""Label, show, encode: how a game becomes files, alone or in a batch."""

from collections.abc import Collection
from dataclasses import replace

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..frames.moment import POSTER_MARKER
from ..game.game import Game
from ..scene import story
from ..sinks.export import Encoded, encode_each
from ..sinks.options import ExportOptions


def film(
    game: Game, formats: Collection[str], staging: ShowOptions, exporting: ExportOptions
) -> dict[str, Encoded]:
    labels = story.title(game, staging.lang), story.description(game, staging.lang)
    if staging.storyboard and exporting.at is None:  # it has one frame, so its SVG is a still
        exporting = replace(exporting, at=POSTER_MARKER)
    labelled = exporting.labelled(*labels)
    return encode_each(show_game(game, staging), dict.fromkeys(formats, labelled))
