"""`export`: check the target, retime, encode, and put the file in place."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from ..errors import OptionError
from ..files import check_writable, write_files
from ..frames.frame import Frame, checked_stream
from ..frames.moment import frame_at
from .options import ExportKeywords, ExportOptions, StrPath, export_options
from .registry import BUILT_IN, find_sink

STILL_FORMATS = ("png", "txt")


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
    check_moment([format], options)
    check_writable(target, options.files)
    write_files({target: encode(frames, format, options)})


def encode(frames: Iterable[Frame], format: str, options: ExportOptions) -> bytes:
    """The bytes of the file that `export` writes."""
    sink = find_sink(format)
    frames = options.timing.apply(checked_stream(frames))
    if is_still(format, options):
        frames = [frame_at(frames, options.at)]
    stream = io.BytesIO()
    sink(frames, stream, options)
    return stream.getvalue()


def is_still(format: str, options: ExportOptions) -> bool:
    return format in STILL_FORMATS or (format == "svg" and options.at is not None)


def check_moment(formats: Iterable[str], options: ExportOptions) -> None:
    """A moment that no output would use is a mistake, not something to pass over."""
    if options.at is not None and not any(is_still(format, options) for format in formats):
        raise OptionError("'at' picks the frame of a still, so it needs a png, svg or txt output")


def format_of(path: Path) -> str:
    if not path.suffix:
        known = ", ".join(f".{format}" for format in BUILT_IN)
        raise OptionError(f"{path} has no suffix to name its format; use one of {known}")
    return path.suffix[1:].lower()
