"""`export`: check the target, retime, encode, and put the file in place."""

import io
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import OptionError
from ..frames.crop import cropped
from ..frames.frame import Frame, checked_stream
from ..frames.moment import frame_at
from ..storage.writing import check_writable, write_files
from .options import ExportOptions, StrPath, export_options
from .registry import BUILT_IN, find_sink, traits


class Encoded(NamedTuple):
    data: bytes
    length_ms: int | None
    """None for a still."""


def export(
    frames: Iterable[Frame],
    path: StrPath,
    *,
    format: str | None = None,
    **keywords: Any,
) -> None:
    """Write `frames` to `path`, in the format that its suffix or `format` names.

    The keywords overrule what the source of the frames says, such as a cast's theme. After any
    error an earlier file at `path` is untouched.
    """
    outputs = {Path(path): format or format_of(Path(path))}
    options = export_options(**keywords)
    check_outputs(outputs, options)
    export_all(frames, outputs, options)


def export_all(
    frames: Iterable[Frame], outputs: Mapping[Path, str], options: ExportOptions
) -> dict[Path, Encoded]:
    """Write each path in its format: all of them, or after an error none."""
    files = encode_each(frames, outputs.values(), options)
    write_files({path: files[format].data for path, format in outputs.items()})
    return {path: files[format] for path, format in outputs.items()}


def encode_each(
    frames: Iterable[Frame], formats: Collection[str], options: ExportOptions
) -> dict[str, Encoded]:
    """The file in each format. Frames are made once, and kept only if a second one needs them."""
    options, formats = options.for_source(frames), dict.fromkeys(formats)
    frames = list(frames) if len(formats) > 1 else frames
    return {format: encode(frames, format, options) for format in formats}


def encode(frames: Iterable[Frame], format: str, options: ExportOptions) -> Encoded:
    """The file in one format, by options that are already merged with the source's."""
    sink = find_sink(format)
    still = is_still(format, options)
    fps = options.timing.fps or (options.max_fps if traits(format).playable else None)
    # A cap on the rate would merge away the very frame that a still asks for.
    frames = replace(options.timing, fps=None if still else fps).apply(checked_stream(frames))
    length_ms = 0

    def measured() -> Iterator[Frame]:
        nonlocal length_ms
        for frame in frames:
            length_ms += frame.duration_ms
            yield frame

    shown = [frame_at(frames, options.at, options.poster)] if still else measured()
    stream = io.BytesIO()
    sink(cropped(shown) if options.crop else shown, stream, options)
    return Encoded(stream.getvalue(), None if still else length_ms)


def is_still(format: str, options: ExportOptions) -> bool:
    row = traits(format)
    return row.still and (not row.animated or options.at is not None)


def check_outputs(
    outputs: Mapping[Path, str], options: ExportOptions, inputs: Iterable[Path] = ()
) -> None:
    """Refuse what is sure to fail or would overwrite an input, before any frame is made."""
    protected = [*inputs, *options.files]
    for path, format in outputs.items():
        find_sink(format)
        check_writable(path, protected)
    if outputs:
        check_formats(outputs.values(), options)


def check_formats(formats: Collection[str], options: ExportOptions) -> None:
    """An option that the outputs cannot follow is a mistake, not something to pass over."""
    if options.at is not None and not any(is_still(format, options) for format in formats):
        raise OptionError("'at' picks the frame of a still, so it needs a png, svg or txt output")
    for format in formats:
        if options.transparent and not traits(format).transparent:
            able = ", ".join(name for name, row in BUILT_IN.items() if row.transparent)
            raise OptionError(f"{format} cannot be transparent; choose from {able}")


def format_of(path: Path) -> str:
    if not path.suffix:
        known = ", ".join(f".{format}" for format in BUILT_IN)
        raise OptionError(f"{path} has no suffix to name its format; use one of {known}")
    return path.suffix[1:].lower()
