"""Four endings in one GIF: four games, each from its last move to its end."""

import sys
from itertools import chain

from tictactoe_cli import clip, export, show

GAMES = {
    "shatter": "X.O/OO./X.X B3",
    "fireworks": "XX./OO./X.. C2",
    "burn": "XO./OX./... C3",
    "vortex": "X.O/XO./.X. A3",
}


def last_moments(ending, game):
    frames = list(show(game, ending=ending, size=(80, 32)))
    return chain(clip(frames, "move 1", 2.55), clip(frames, ending, "banner"))


export(
    chain.from_iterable(last_moments(*pair) for pair in GAMES.items()),
    sys.argv[1] if sys.argv[1:] else "endings.gif",
    theme="Catppuccin Mocha",
    window=True,
    padding=12,
    margin=28,
    margin_fill="#7c6cf0",
    border_radius=12,
)
