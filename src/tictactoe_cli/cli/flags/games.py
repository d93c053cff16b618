"""The flags that say how games are read, chosen and shown."""

import click

from ...game.choices import LANGUAGE_CODES, LAYOUTS, ON_ILLEGAL, OVERLAYS, RESULTS
from .groups import SIZE, Flag, by_name

_COUNT = click.IntRange(min=1)

GAME = by_name(
    Flag("--first X|O", "Who starts. [default: X]"),
    Flag("--seed N", "Another seed, another fall.", type=int),
    Flag("--x-name NAME", "Who plays X."),
    Flag("--o-name NAME", "Who plays O."),
)
NOTATION = by_name(
    Flag("--base 0|1", "What numbers count from.", type=int),
    Flag(
        "--from", "Whose numbering the moves use.", name="layout", type=click.Choice(list(LAYOUTS))
    ),
    Flag("--per-line", "Each line of text is a game."),
    Flag(
        "--on-illegal",
        "An illegal move is an error, a retry, or the end of the game. [default: error]",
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
    Flag("--unique", "Only the first game of each move list."),
    Flag("--limit N", "At most N.", type=_COUNT),
)
SHOW = by_name(
    SIZE,
    Flag("--lang", "The show's language.", type=click.Choice(LANGUAGE_CODES)),
    Flag("--ascii", "Draw with ASCII characters only."),
    Flag("--calm", "No blinking and no falling."),
    Flag(
        "--ending NAME",
        "The effect after the last move: tumble, fall, shatter, fireworks, burn, sand, vortex, "
        "dissolve, random, none, or FILE.py:FUNCTION.",
    ),
    Flag("--annotate", "Point out moves that throw away a win or a draw."),
    Flag(
        "--overlay LIST",
        f"Draw on the board one or several of {', '.join(OVERLAYS)}.",
        multiple=True,
    ),
    Flag("--storyboard", "One still, with a small board for each move."),
)
