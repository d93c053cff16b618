"""Writes the outputs of `render` and `play`, and tells of each in a line."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..files import check_writable, write_files
from ..frames.frame import Frame
from ..game.game import Game
from ..scene import story
from ..sinks.export import check_moment, encode, is_still
from ..sinks.options import ExportOptions
from ..sinks.registry import find_sink
from ..wording import file_size
from .messages import tell


def check_outputs(outputs: dict[Path, str], look: ExportOptions, inputs: list[Path]) -> None:
    for path, format in outputs.items():
        find_sink(format)
        check_writable(path, inputs)
    if outputs:
        check_moment(outputs.values(), look)


def write_game(
    game: Game, outputs: dict[Path, str], staging: ShowOptions, look: ExportOptions, quiet: bool
) -> None:
    look = look.labelled(story.title(game, staging.lang), story.description(game, staging.lang))
    write_outputs(show_game(game, staging), outputs, look, quiet, _facts(game))


def write_outputs(
    frames: Iterable[Frame],
    outputs: dict[Path, str],
    look: ExportOptions,
    quiet: bool,
    facts: Sequence[str] = (),
) -> None:
    """Write every output from one simulation."""
    frames = list(frames)
    encoded = {format: encode(frames, format, look) for format in dict.fromkeys(outputs.values())}
    write_files({path: encoded[format] for path, format in outputs.items()})
    if quiet:
        return
    seconds = sum(frame.duration_ms for frame in look.timing.apply(frames)) / 1000
    for path, format in outputs.items():
        length = "still" if is_still(format, look) else f"{seconds:.1f} s"
        tell(f"{path}: {', '.join([file_size(len(encoded[format])), length, *facts])}")


def _facts(game: Game) -> list[str]:
    result = game.result if game.result in ("draw", "unfinished") else f"{game.result} wins"
    facts = [f"{result} by forfeit" if game.forfeit else result]
    return facts if game.base is None else [*facts, f"numbers counted from {game.base}"]
