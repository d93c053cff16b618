"""The flags that say how games are read, chosen and shown."""

import click

from ...animations.options import OVERLAYS, ShowOptions
from ...records.options import LAYOUTS, ON_ILLEGAL, RESULTS, ReadOptions
from ...scene.messages import LANGUAGES
from .groups import SIZE, option_group, switch

GAME = {
    "first": click.option("--first", metavar="X|O", help="Who starts. [default: X]"),
    "seed": click.option("--seed", type=int, metavar="N", help="Another seed, another fall."),
    "x_name": click.option("--x-name", metavar="NAME", help="Who plays X."),
    "o_name": click.option("--o-name", metavar="NAME", help="Who plays O."),
}
NOTATION = {
    "base": click.option("--base", type=int, metavar="0|1", help="What numbers count from."),
    "layout": click.option(
        "--from", "layout", type=click.Choice(list(LAYOUTS)), help="Whose numbering the moves use."
    ),
    "per_line": click.option("--per-line", is_flag=True, help="Each line of text is a game."),
    "on_illegal": click.option(
        "--on-illegal",
        type=click.Choice(ON_ILLEGAL),
        help="An illegal move is an error, a retry, or the end of the game. [default: error]",
    ),
}
game_number_option = click.option(
    "--game", "number", type=click.IntRange(min=1), metavar="N", help="Only game N of the file."
)
SELECTION = {
    "number": game_number_option,
    "results": click.option(
        "--result",
        "results",
        type=click.Choice(RESULTS, case_sensitive=False),
        metavar="|".join(RESULTS),
        multiple=True,
        help="Only games with this result. May be repeated.",
    ),
    "player": click.option("--player", metavar="NAME", help="Only games of this player."),
    "unique": click.option("--unique", is_flag=True, help="Only the first game of each move list."),
    "limit": click.option("--limit", type=click.IntRange(min=1), metavar="N", help="At most N."),
}

with_read_options = option_group("read_options", ReadOptions, {**GAME, **NOTATION})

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
