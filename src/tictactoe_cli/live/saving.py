"""What a match leaves on the disk: the records, and the GIFs that the player asks for."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..base.storage.writing import STANDARD_OUTPUT, CannotWriteError, write_files
from ..errors import ExportError
from ..game.game import Game
from ..records.text.notation import to_record
from ..sinks.encoding import encode_each
from ..sinks.options import ExportOptions
from .match import GameMatch

_GIF = Path("tic-tac-toe.gif")


class GifSaver:
    """Saves games as GIFs in the current folder. `reserved` are outputs that are written later."""

    def __init__(
        self, show_options: ShowOptions, export_options: ExportOptions, reserved: Collection[Path]
    ) -> None:
        self.show_options, self.export_options = show_options, export_options
        self._reserved = set(map(os.path.realpath, reserved))
        # The rematches of a reserved file take its numbered names too.
        is_reserved = os.path.realpath(_GIF) in self._reserved
        self._name = _GIF.with_stem(f"{_GIF.stem}-saved") if is_reserved else _GIF
        self.saved: dict[Game, Path] = {}

    def save(self, game: Game) -> Path:
        if game not in self.saved or not self.saved[game].exists():
            frames = show_game(game, self.show_options)
            gif = encode_each(frames, ["gif"], self.export_options)["gif"].data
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
            if os.path.realpath(path) not in self._reserved:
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


@contextmanager
def saving_afterwards(
    match: GameMatch,
    record: Path | None,
    paths: Collection[Path],
    export: Callable[[Game, int], None],
    tell: Callable[[str], None],
) -> Iterator[None]:
    """Write the records however play ends, and then `export` each game, with its number.

    The user named only `paths`, so a rematch takes a number that replaces no file beside them.
    """
    is_interrupted = False
    try:
        yield
    except KeyboardInterrupt:
        is_interrupted = True
    finally:
        free = (n for n in count(2) if not any(_with_number(path, n).is_file() for path in paths))
        games = dict(zip(chain([1], free), match.played, strict=False))
        if record and (saved := _save_records(games, record)):
            with suppress(OSError):  # the terminal may have hung up
                tell(match.words.saved_files.format(", ".join(map(str, saved))))
    for number, game in games.items():
        # Many leave by Ctrl-C, but a game that they broke off must not replace an earlier export.
        if not (is_interrupted and game.result == "unfinished"):
            export(game, number)
    if is_interrupted:
        raise KeyboardInterrupt


def _save_records(games: dict[int, Game], path: Path) -> list[Path]:
    """Write them, and return where. If one fails the rest go on, and the error has its moves."""
    if not any(game.moves for game in games.values()) and path.is_file():
        return []  # a game without a move is not worth an earlier one
    records = defaultdict[Path, str](str)
    for number, game in games.items():
        records[numbered(path, number)] += to_record(game)
    faults = []
    for target, text in records.items():
        try:
            write_files({target: text.encode()})
        except ExportError as error:
            faults.append(f"{error}\nThe record was: {'; '.join(text.splitlines())}")
    if faults:
        raise ExportError("\n".join(faults))
    return list(records)
