"""The flags that say how a game is shown: one for each field of `ShowOptions`."""

import click

from ..animations.options import OVERLAYS, ShowOptions
from ..scene.messages import LANGUAGES
from .options import SIZE, option_group, switch

SHOW = {
    "size": SIZE,
    "lang": click.option("--lang", type=click.Choice(list(LANGUAGES)), help="The show's language."),
    "ascii": switch("--ascii", "Draw with ASCII characters only."),
    "calm": switch("--calm", "No blinking and no falling."),
    "ending": click.option(
        "--ending",
        metavar="NAME",
        help="The effect after the last move: fall, shatter, fireworks, burn, sand, vortex, "
        "dissolve, random, none, or FILE.py:FUNCTION.",
    ),
    "annotate": switch("--annotate", "Point out moves that throw away a win or a draw."),
    "overlay": click.option(
        "--overlay",
        metavar="LIST",
        multiple=True,
        help=f"Draw on the board one or several of {', '.join(OVERLAYS)}.",
    ),
    "storyboard": switch("--storyboard", "One still, with a small board for each move."),
}

with_show_options = option_group("show_options", ShowOptions, SHOW)
