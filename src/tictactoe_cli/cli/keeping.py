"""What `ttt play` leaves on the disk: the records, and the GIFs that the player asks for."""

import os
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..animations.options import ShowOptions
from ..batch.encoding import film
from ..errors import ExportError
from ..game.game import Game
from ..records.text.notation import to_record
from ..sinks.options import ExportOptions
from ..storage.writing import STANDARD_OUTPUT, CannotWriteError, write_files
from .messages import tell

_GIF = Path("tic-tac-toe.gif")


class Album:
    """Saves games as GIFs in the current folder. `promised` are outputs that are written later."""

    def __init__(
        self, staging: ShowOptions, exporting: ExportOptions, promised: Collection[Path]
    ) -> None:
        self._staging, self._exporting = staging, exporting
        is_promised = os.path.realpath(_GIF) in map(os.path.realpath, promised)
        # The rematches of a promised file take its numbered names too.
        self._name = _GIF.with_stem(f"{_GIF.stem}-saved") if is_promised else _GIF
        self._promised = set(map(os.path.realpath, promised))
        self.saved: dict[Game, Path] = {}

    def keep(self, game: Game) -> Path:
        if game not in self.saved or not self.saved[game].exists():
            gif = film(game, ["gif"], self._staging, self._exporting)["gif"].data
            path = self._claim_name()
            try:
                write_files({path: gif})
            except BaseException:
                path.unlink()
                raise
            self.saved[game] = path.absolute()
        return self.saved[game]

    def _claim_name(self) -> Path:
        """Creates the file, so that a game in another window cannot pick the same name."""
        for number in count(1):
            path = _with_number(self._name, number)
            if os.path.realpath(path) not in self._promised:
                try:
                    path.touch(exist_ok=False)
                    break
                except FileExistsError:
                    continue
                except OSError as error:
                    raise CannotWriteError(path, error.strerror) from None
        return path


def numbered(path: Path, number: int) -> Path:
    """game.txt for the first game, then game-2.txt and so on. A stream takes them all."""
    is_stream = path == STANDARD_OUTPUT or (path.exists() and not path.is_file())
    return path if is_stream else _with_number(path, number)


def _with_number(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")


def save_records(games: list[Game], path: Path) -> None:
    """One that cannot be written does not stop the others, and its moves are in the error."""
    if not any(game.moves for game in games) and path.is_file():
        return  # a game without a move is not worth an earlier one
    records = defaultdict[Path, str](str)
    for number, game in enumerate(games, 1):
        records[numbered(path, number)] += to_record(game)
    faults = []
    for target, text in records.items():
        try:
            write_files({target: text.encode()})
        except ExportError as error:
            faults.append(f"{error}\nThe record was: {'; '.join(text.splitlines())}")
    if faults:
        raise ExportError("\n".join(faults))
    with suppress(OSError):
        tell(f"Saved {', '.join(map(str, records))}")
