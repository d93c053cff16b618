"""The work on one game. A job holds all that it needs, so a worker needs none of our files."""

import gc
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import __version__
from ..animations.options import ShowOptions
from ..errors import ExportError
from ..game.game import Game
from ..sinks.options import ExportOptions
from .filming import film


@dataclass(frozen=True)
class Recipe:
    """Everything beside the game that decides the bytes of its files."""

    staging: ShowOptions
    exporting: ExportOptions
    fonts: tuple[bytes, ...]
    version: str = __version__

    @classmethod
    def of(cls, staging: ShowOptions, exporting: ExportOptions) -> "Recipe":
        fonts = []
        for path in exporting.font:
            try:
                fonts.append(path.read_bytes())
            except OSError as error:
                raise ExportError(f"cannot read the font {path}: {error.strerror}") from None
        return cls(staging, replace(exporting, font=()), tuple(fonts))

    def fingerprint(self, game: Game) -> bytes:
        """Equal for games that give equal files, wherever they come from."""
        shown = (game.moves, game.first, game.x_name, game.o_name, game.reason, game.forfeit)
        return sha256(self._digest + ascii((shown, game.seed or 0)).encode()).digest()

    @cached_property
    def _digest(self) -> bytes:
        fonts = [sha256(font).hexdigest() for font in self.fonts]
        return sha256(ascii((self.version, self.staging, self.exporting, fonts)).encode()).digest()


def render_game(game: Game, formats: list[str], recipe: Recipe) -> dict[str, bytes]:
    """The file of `game` in each format, all from one simulation."""
    if recipe.version != __version__:
        raise ExportError(f"a worker has tictactoe-cli {__version__}, not {recipe.version}")
    # Free the last game's tiles, which their caches hold in cycles, or they pile up in a worker.
    gc.collect(1)
    with TemporaryDirectory() if recipe.fonts else nullcontext("") as folder:
        paths = tuple(Path(folder, f"{number}.ttf") for number in range(len(recipe.fonts)))
        for path, font in zip(paths, recipe.fonts, strict=True):
            path.write_bytes(font)
        files = film(game, formats, recipe.staging, replace(recipe.exporting, font=paths))
    return {format: file.data for format, file in files.items()}
