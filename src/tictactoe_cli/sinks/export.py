"""`export`: check the target, retime, encode, and put the file in place."""

import io
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Unpack

from ..errors import OptionError
from ..frames.crop import cropped
from ..frames.frame import Frame, checked_stream
from ..frames.moment import frame_at
from ..storage.writing import check_writable, write_files
from .options import ExportKeywords, ExportOptions, StrPath, export_options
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
    **keywords: Unpack[ExportKeywords],
) -> None:
    """Write `frames` to `path`, in the format that its suffix or `format` names.

    After any error an earlier file at `path` is untouched.
    """
    target = Path(path)
    format = format or format_of(target)
    options = export_options(**keywords)
    check_formats([format], options)
    check_writable(target, options.files)
    write_files({target: encode(frames, format, options).data})


def encode(frames: Iterable[Frame], format: str, options: ExportOptions) -> Encoded:
    """The file that `export` writes."""
    sink = find_sink(format)
    still = is_still(format, options)
    # A cap on the rate would merge away the very frame that is asked for.
    timing = replace(options.timing, fps=None) if still else options.timing
    frames = timing.apply(checked_stream(frames))
    length_ms = 0

    def measured() -> Iterator[Frame]:
        nonlocal length_ms
        for frame in frames:
            length_ms += frame.duration_ms
            yield frame

    shown = [frame_at(frames, options.at)] if still else measured()
    stream = io.BytesIO()
    sink(cropped(shown) if options.crop else shown, stream, options)
    return Encoded(stream.getvalue(), None if still else length_ms)


def encode_each(
    frames: Iterable[Frame], formats: Mapping[str, ExportOptions]
) -> dict[str, Encoded]:
    """Frames are made once, and kept only where a second format needs them."""
    frames = list(frames) if len(formats) > 1 else frames
    return {format: encode(frames, format, options) for format, options in formats.items()}


def is_still(format: str, options: ExportOptions) -> bool:
    row = traits(format)
    return row.still and (not row.animated or options.at is not None)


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
