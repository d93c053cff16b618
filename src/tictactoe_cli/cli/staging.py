"""The flags that say how a game is shown: one for each field of `ShowOptions`.

A flag that is not given is None, which is how `option_group` knows to leave it out.
"""

import click

from ..animations.options import OVERLAYS, ShowOptions
from ..scene.messages import LANGUAGES
from .options import Decorator, option_group, parse_size


def _switch(flag: str, help: str) -> Decorator:
    return click.option(flag, is_flag=True, default=None, help=help)


SHOW = {
    "size": click.option(
        "--size", metavar="COLSxROWS", callback=parse_size, help="The canvas. [default: 80x30]"
    ),
    "lang": click.option("--lang", type=click.Choice(list(LANGUAGES)), help="The show's language."),
    "ascii": _switch("--ascii", "Draw with ASCII characters only."),
    "calm": _switch("--calm", "No blinking and no falling."),
    "ending": click.option(
        "--ending",
        metavar="NAME",
        help="The effect after the last move: see `ttt formats`. Or FILE.py:FUNCTION.",
    ),
    "annotate": _switch("--annotate", "Point out moves that throw away a win or a draw."),
    "overlay": click.option(
        "--overlay",
        metavar="LIST",
        multiple=True,
        callback=lambda context, option, names: names or None,
        help=f"Draw on the board one or several of {', '.join(OVERLAYS)}.",
    ),
    "storyboard": _switch("--storyboard", "One still, with a small board for each move."),
}

with_show_options = option_group("staging", ShowOptions, SHOW)
