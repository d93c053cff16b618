"""A game as the gallery and the file names may tell of it: with the user's masks applied."""

from dataclasses import replace
from typing import Any

from ..game.game import Game
from ..timeline.masks.rules import Masks
from ..timeline.masks.text import masked_text

_TEXT_FIELDS = ("x_name", "o_name", "reason", "id", "source")


def masked_game(game: Game, masks: Masks) -> Game:
    if not masks:
        return game
    texts = {name: getattr(game, name) for name in _TEXT_FIELDS}
    masked: dict[str, Any] = {name: t and masked_text(masks, t) for name, t in texts.items()}
    captions = tuple((after, masked_text(masks, text)) for after, text in game.captions)
    if forfeit := game.forfeit:
        forfeit = forfeit._replace(attempt=masked_text(masks, forfeit.attempt))
    return replace(game, **masked, captions=captions, forfeit=forfeit)
