"""The options of commands that read games."""

import click

from ..records.options import LAYOUTS, ON_ILLEGAL, RESULTS, ReadOptions
from .options import option_group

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

with_read_options = option_group("reading", ReadOptions, {**GAME, **NOTATION})
