"""The flags that say how games are read, chosen and shown."""

import click

from ...base.flags import Flag, by_name
from ...game.choices import LANGUAGE_CODES, LAYOUTS, ON_ILLEGAL, OVERLAYS, RESULTS
from .groups import SIZE

_COUNT = click.IntRange(min=1)

GAME = by_name(
    Flag("--first X|O", "The mark that moves first. [default: X]"),
    Flag("--seed N", "A number that picks the variation of the ending. [default: 0]", type=int),
    Flag("--x-name NAME", "X's display name."),
    Flag("--o-name NAME", "O's display name."),
)
NOTATION = by_name(
    Flag(
        "--base 0|1", "Whether cells that are written as numbers count from 0 or from 1.", type=int
    ),
    Flag(
        "--from",
        "Read cell numbers in the order that this library or layout uses.",
        name="layout",
        type=click.Choice(list(LAYOUTS)),
    ),
    Flag("--per-line", "Read each line of a text file as a separate game."),
    Flag(
        "--on-illegal",
        "What to do with an illegal move: report an error, skip the move, or end the game as "
        "a loss for its player. [default: error]",
        type=click.Choice(ON_ILLEGAL),
    ),
)
game_number_option = Flag("--game N", "Only game N of the file.", name="number", type=_COUNT)
SELECTION = by_name(
    game_number_option,
    Flag(
        f"--result {'|'.join(RESULTS)}",
        "Only games with this result. May be repeated.",
        name="results",
        type=click.Choice(RESULTS, case_sensitive=False),
        multiple=True,
    ),
    Flag("--player NAME", "Only games of this player."),
    Flag("--unique", "Leave out games that have the same moves as an earlier one."),
    Flag("--limit N", "At most N games.", type=_COUNT),
)
SHOW = by_name(
    SIZE,
    Flag("--lang", "The language of the text on the screen.", type=click.Choice(LANGUAGE_CODES)),
    Flag("--ascii", "Draw with ASCII characters only."),
    Flag("--calm", "Reduce motion: nothing blinks, and the ending is a slow fade."),
    Flag(
        "--ending NAME",
        "The animation after the last move: tumble, fall, shatter, fireworks, burn, sand, vortex, "
        "dissolve, random, none, or FILE.py:FUNCTION.",
    ),
    Flag("--annotate", "Point out moves that throw away a win or a draw."),
    Flag(
        "--overlay LIST",
        f"Draw teaching aids on the board: one or several of {', '.join(OVERLAYS)}.",
        multiple=True,
    ),
    Flag("--storyboard", "Make one still picture, with a small board for each move."),
)
