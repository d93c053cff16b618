"""Writes the outputs of a command, and reports each in a line."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..frames.frame import Frame
from ..sinks.export import export_all
from ..sinks.options import ExportOptions
from ..wording import file_size
from .messages import tell


def write_footage(
    frames: Iterable[Frame],
    outputs: dict[Path, str],
    options: ExportOptions,
    quiet: bool,
    facts: Sequence[str] = (),
) -> None:
    """`facts` end each line. They are read after the last frame."""
    files = export_all(frames, outputs, options)
    for path, (content, length_ms) in () if quiet else files.items():
        length = "still" if length_ms is None else f"{length_ms / 1000:.1f} s"
        tell(f"{path}: {', '.join([file_size(content.size), length, *facts])}")
