"""The flags that say how a game is shown: one for each field of `ShowOptions`."""

import click

from ..animations.options import ShowOptions
from ..scene.messages import LANGUAGES
from .options import option_group, parse_size

SHOW = {
    "size": click.option(
        "--size", metavar="COLSxROWS", callback=parse_size, help="The canvas. [default: 80x30]"
    ),
    "lang": click.option("--lang", type=click.Choice(list(LANGUAGES)), help="The show's language."),
    "ascii": click.option("--ascii", is_flag=True, help="Draw with ASCII characters only."),
    "calm": click.option("--calm", is_flag=True, help="No blinking and no falling."),
    "ending": click.option("--ending", metavar="NAME", help="The effect after the last move."),
    "annotate": click.option(
        "--annotate", is_flag=True, help="Point out moves that throw away a win or a draw."
    ),
}

with_show_options = option_group("staging", ShowOptions, SHOW)
