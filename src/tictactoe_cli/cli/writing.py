"""Exports the outputs of a command, and prints a line about each."""

from collections.abc import Iterable, Sequence

from ..errors.wording import file_size
from ..frames.frame import Frame
from ..sinks.export import ExportedFile, export_files
from ..sinks.request import ExportRequest
from .messages import tell


def write_outputs(
    frames: Iterable[Frame], request: ExportRequest, quiet: bool, facts: Sequence[str] = ()
) -> None:
    """`facts` end each line. They are read after the last frame."""
    files = export_files(frames, request)
    for line in () if quiet else summary_lines(files, facts, request.verify):
        tell(line)


def summary_lines(files: Iterable[ExportedFile], facts: Sequence[str], verify: bool) -> list[str]:
    lines = []
    for path, size, length_ms, notes in files:
        length = "still" if length_ms is None else f"{length_ms / 1000:.1f} s"
        state = "up to date" if verify else file_size(size)
        lines.append(f"{path}: {', '.join([state, *[length] * (length_ms != 0), *facts, *notes])}")
    return lines
