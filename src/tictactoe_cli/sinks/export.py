"""`export`: check the request, encode the frames, and put the files in place."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, Unpack

from ..base.storage.writing import check_stream, write_files, write_stream
from ..errors import OptionError
from ..frames.frame import Frame
from ..timeline.animation import Animation
from ..timeline.masks import masking
from .encoding import Encoded, encode_each
from .options import ExportKeywords, ExportOptions, StrPath, export_options
from .registry import AnyFormat, format_of
from .request import ExportRequest


class ExportedFile(NamedTuple):
    """A file that was written, or found to be up to date."""

    path: Path
    size: int
    """In bytes."""
    length_ms: int | None
    """None for a still. 0 for a tape's golden, and for a file that it found up to date."""
    notes: tuple[str, ...]


def export(
    frames: Iterable[Frame],
    path: StrPath | BinaryIO,
    *more_paths: StrPath,
    format: AnyFormat | None = None,
    verify: bool = False,
    report: StrPath | None = None,
    **keywords: Unpack[ExportKeywords],
) -> list[ExportedFile]:
    """Write `frames` to each path, in the format that its suffix or `format` names.

    The frames are read once. Either all files are written or, after an error, none is. With
    `verify` none is written, and a `StaleError` says how they differ; `report` is an HTML page
    that shows it. The keywords overrule what the source of the frames says, such as a cast's theme.

    `format` may be a function `(frames, stream, options)`, and `path` a binary stream.
    """
    options = export_options(**keywords)
    if callable(format):
        format = partial(format)  # which can be hashed, whatever it calls
    if not isinstance(path, str | os.PathLike):
        if more_paths or verify or report:
            raise OptionError("a stream is the only output of its export, and cannot be verified")
        _export_to_stream(frames, path, format, options)
        return []
    outputs = {each: format or format_of(each) for each in map(_path, (path, *more_paths))}
    inputs = frames.inputs if isinstance(frames, Animation) else []
    page = None if report is None else _path(report)
    return export_files(frames, ExportRequest(outputs, options, inputs, verify, page))


def export_files(frames: Iterable[Frame], request: ExportRequest) -> list[ExportedFile]:
    """`export`, once its arguments are read. The commands enter here."""
    with masking(request.options.timing.mask):
        made = encode_each(frames, request.formats, request.options)
        files = {path: made[format] for path, format in request.outputs.items() if format}
        return write_or_verify(files, request)


def write_or_verify(files: Mapping[Path, Encoded], request: ExportRequest) -> list[ExportedFile]:
    """The last step of an export: write all of the files or none, or else only compare them."""
    if request.verify:
        from .verifying.stale import verify_files

        verify_files(files, request.report)
    else:
        write_files({path: file.content.pieces() for path, file in files.items()})
    return [
        ExportedFile(path, file.content.size, file.length_ms, file.notes)
        for path, file in files.items()
    ]


def _export_to_stream(
    frames: Iterable[Frame], stream: BinaryIO, format: AnyFormat | None, options: ExportOptions
) -> None:
    check_stream(stream)
    if not format:
        cause = 'a stream has no suffix to name its format; add format="gif" or the like'
        raise OptionError(cause, option="format")
    request = ExportRequest(options=options, other_formats=[format])
    with masking(options.timing.mask):
        (file,) = encode_each(frames, request.formats, options).values()
        write_stream(stream, file.content.pieces())


def _path(path: StrPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"each of several outputs is a path, not a {type(path).__name__}")
    return Path(path)
