"""What follows the last move: the ending, then the banner."""

from collections.abc import Iterator

from ..frames.frame import Frame
from ..game.game import Game
from ..scene.stage import Stage
from .banner import banner
from .endings.registry import ending
from .options import ShowOptions


def finale(game: Game, stage: Stage, staging: ShowOptions) -> Iterator[Frame]:
    if game.result == "unfinished":
        return
    if not game.forfeit:
        yield from ending(game.states[-1], stage, staging, game.seed or 0)
    yield from banner(game, stage, calm=staging.calm)
