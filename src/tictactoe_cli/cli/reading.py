"""The options of commands that read games."""

import click

from ..errors import TttError
from ..game.game import RESULTS, Game
from ..records.entry import BadRecordError
from ..records.options import LAYOUTS, ON_ILLEGAL, ReadOptions
from ..records.selection import Selection
from .messages import tell
from .options import option_group

NO_MATCH = "no game matches --result and --player; `ttt check` lists what there is"

_MOST_WARNINGS = 10
_MOST_ERRORS = 50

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
with_selection = option_group("selection", Selection, SELECTION)


def tell_warnings(game: Game) -> None:
    where = f"{game.source}: " if game.source else ""
    for warning in game.warnings[:_MOST_WARNINGS]:
        tell(f"Warning: {where}{warning}")
    if len(game.warnings) > _MOST_WARNINGS:
        tell(f"Warning: {where}and {len(game.warnings) - _MOST_WARNINGS:,} more")


class Errors:
    """Tells of bad games as they are met, without flooding the terminal."""

    def __init__(self) -> None:
        self.count = 0
        self._hints: set[str] = set()

    def tell(self, error: TttError) -> None:
        self.count += 1
        if self.count <= _MOST_ERRORS:
            if isinstance(error, BadRecordError) and error.hint:
                tell(f"Error: {error.without_hint if error.hint in self._hints else error}")
                self._hints.add(error.hint)
            else:
                tell(f"Error: {error}")

    def tell_rest(self, advice: str) -> None:
        if self.count > _MOST_ERRORS:
            tell(f"Error: and {self.count - _MOST_ERRORS:,} more; {advice}")
