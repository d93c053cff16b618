"""The work on one game, wherever it runs."""

import gc
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..errors import ExportError, holding_warnings
from ..game.game import Game
from .encoding import film
from .settings import Recipe, installation


class Rendered(NamedTuple):
    files: dict[str, bytes]
    """By their formats."""
    warnings: list[Warning]
    """For the caller to give, because nobody reads a worker's log."""


def render_game(game: Game, formats: list[str], recipe: Recipe) -> Rendered:
    """The file of `game` in each format, all from one simulation."""
    if recipe.installation != installation():
        raise ExportError(f"a worker has {installation()}, not {recipe.installation}")
    # Free the last game's tiles, which their caches hold in cycles, or they pile up in a worker.
    gc.collect(1)
    with (
        TemporaryDirectory() if recipe.fonts else nullcontext("") as folder,
        holding_warnings() as warnings,
    ):
        paths = tuple(Path(folder, f"{number}.ttf") for number in range(len(recipe.fonts)))
        for path, font in zip(paths, recipe.fonts, strict=True):
            path.write_bytes(font)
        files = film(game, formats, recipe.staging, replace(recipe.exporting, font=paths))
    return Rendered({format: file.data for format, file in files.items()}, warnings)
