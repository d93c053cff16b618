"""What a worker does: render one game to bytes, without touching the batch's folder."""

import gc
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..animations.show import show_game
from ..errors import ExportError, collect_warnings
from ..game.game import Game
from ..sinks.encoding import encode_each
from .settings import RenderSettings, installation


class Rendered(NamedTuple):
    files: dict[str, bytes]
    """By their formats."""
    warnings: list[Warning]
    """Returned for the caller to show, because nobody reads a worker's log."""


def render_game(game: Game, formats: list[str], settings: RenderSettings) -> Rendered:
    """The file of `game` in each format, all from one simulation."""
    if settings.installation != installation():
        raise ExportError(f"a worker has {installation()}, not {settings.installation}")
    # Free the last game's tiles, which their caches hold in cycles, or they pile up in a worker.
    gc.collect(1)
    with (
        TemporaryDirectory() if settings.fonts else nullcontext("") as folder,
        collect_warnings() as warnings,
    ):
        paths = tuple(Path(folder, f"{number}.ttf") for number in range(len(settings.fonts)))
        for path, font in zip(paths, settings.fonts, strict=True):
            path.write_bytes(font)
        options = replace(settings.export_options, font=paths)
        files = encode_each(show_game(game, settings.show_options), formats, options)
    return Rendered({format: file.data for format, file in files.items()}, warnings)
