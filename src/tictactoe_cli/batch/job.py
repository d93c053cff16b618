"""The work on one game. A job holds all that it needs, so a worker needs none of our files."""

import gc
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import __version__
from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..errors import ExportError
from ..game.game import Game
from ..scene import story
from ..sinks.export import encode
from ..sinks.options import ExportOptions


@dataclass(frozen=True)
class Recipe:
    """Everything beside the game that decides the bytes of its files."""

    staging: ShowOptions
    look: ExportOptions
    fonts: tuple[bytes, ...]
    version: str = __version__

    @classmethod
    def of(cls, staging: ShowOptions, look: ExportOptions) -> "Recipe":
        fonts = []
        for path in look.font:
            try:
                fonts.append(path.read_bytes())
            except OSError as error:
                raise ExportError(f"cannot read the font {path}: {error.strerror}") from None
        return cls(staging, replace(look, font=()), tuple(fonts))

    def fingerprint(self, game: Game) -> bytes:
        """Equal for games that give equal files, wherever they come from."""
        shown = (game.moves, game.first, game.x_name, game.o_name, game.reason, game.forfeit)
        return sha256(self._digest + ascii((shown, game.seed or 0)).encode()).digest()

    @cached_property
    def _digest(self) -> bytes:
        fonts = [sha256(font).hexdigest() for font in self.fonts]
        return sha256(ascii((self.version, self.staging, self.look, fonts)).encode()).digest()


def render_game(game: Game, formats: list[str], recipe: Recipe) -> dict[str, bytes]:
    """The file of `game` in each format, all from one simulation."""
    if recipe.version != __version__:
        raise ExportError(f"a worker has tictactoe-cli {__version__}, not {recipe.version}")
    lang = recipe.staging.lang
    look = recipe.look.labelled(story.title(game, lang), story.description(game, lang))
    # Free the last game's tiles, which their caches hold in cycles, or they pile up in a worker.
    gc.collect(1)
    frames = list(show_game(game, recipe.staging))
    if not recipe.fonts:
        return {format: encode(frames, format, look) for format in formats}
    with TemporaryDirectory() as folder:
        paths = tuple(Path(folder, f"{number}.ttf") for number in range(len(recipe.fonts)))
        for path, font in zip(paths, recipe.fonts, strict=True):
            path.write_bytes(font)
        return {format: encode(frames, format, replace(look, font=paths)) for format in formats}
