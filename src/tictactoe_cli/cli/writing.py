"""Writes the outputs of `render`, `capture` and `play`, and tells of each in a line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..sinks.export import Encoded, check_formats, encode_each
from ..sinks.options import ExportOptions
from ..sinks.registry import find_sink, traits
from ..sources.footage import Footage
from ..storage.writing import check_writable, write_files
from ..wording import file_size
from .messages import tell
from .options import given_flags


def check_outputs(outputs: dict[Path, str], exporting: ExportOptions, inputs: list[Path]) -> None:
    for path, format in outputs.items():
        find_sink(format)
        check_writable(path, inputs)
    if outputs:
        check_formats(outputs.values(), exporting)


def write_footage(
    footage: Footage,
    outputs: dict[Path, str],
    exporting: ExportOptions,
    quiet: bool,
    facts: Sequence[str] = (),
) -> None:
    given = given_flags()
    if footage.theme and "theme" not in given:
        exporting = replace(exporting, theme=footage.theme)
    if footage.title and "title" not in given:
        exporting = replace(exporting, title=footage.title)
    timing = exporting.timing
    capped = replace(exporting, timing=replace(timing, fps=timing.fps or footage.picture_fps))
    formats = {f: capped if traits(f).playable else exporting for f in outputs.values()}
    write_encoded(encode_each(footage.frames, formats), outputs, quiet, facts)


def write_encoded(
    files: Mapping[str, Encoded], outputs: dict[Path, str], quiet: bool, facts: Sequence[str] = ()
) -> None:
    write_files({path: files[format].data for path, format in outputs.items()})
    for path, format in () if quiet else outputs.items():
        data, length_ms = files[format]
        length = "still" if length_ms is None else f"{length_ms / 1000:.1f} s"
        tell(f"{path}: {', '.join([file_size(len(data)), length, *facts])}")
