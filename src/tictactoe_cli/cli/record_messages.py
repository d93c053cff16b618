"""Prints the warnings and errors of game records."""

from ..errors import TttError
from ..game.game import Game
from ..records.entry import BadRecordError
from .messages import tell

NO_MATCH = "no game matches --result and --player; `ttt check` lists what there is"

_MAX_WARNINGS = 10
_MAX_ERRORS = 50


def tell_warnings(game: Game) -> None:
    where = f"{game.source}: " if game.source else ""
    for warning in game.warnings[:_MAX_WARNINGS]:
        tell(f"Warning: {where}{warning}")
    if len(game.warnings) > _MAX_WARNINGS:
        tell(f"Warning: {where}and {len(game.warnings) - _MAX_WARNINGS:,} more")


class Errors:
    """Prints the errors of bad games as they come, without flooding the terminal."""

    def __init__(self) -> None:
        self.count = 0
        self._hints: set[str] = set()

    def tell(self, error: TttError) -> None:
        self.count += 1
        if self.count <= _MAX_ERRORS:
            if isinstance(error, BadRecordError) and error.hint:
                tell(f"Error: {error.without_hint if error.hint in self._hints else error}")
                self._hints.add(error.hint)
            else:
                tell(f"Error: {error}")

    def tell_rest(self, advice: str) -> None:
        if self.count > _MAX_ERRORS:
            tell(f"Error: and {self.count - _MAX_ERRORS:,} more; {advice}")
