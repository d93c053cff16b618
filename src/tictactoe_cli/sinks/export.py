"""`export`: check the target, retime, encode, and put the file in place."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from ..errors import OptionError
from ..frames.crop import cropped
from ..frames.cursor import blinking
from ..frames.frame import Frame, checked_stream
from ..frames.moment import frame_at
from ..frames.replayable import replayable
from ..storage.spool import Spool
from ..storage.writing import check_stream, check_writable, write_files, write_stream
from ..timeline.timing import rotated
from .options import ExportOptions, StrPath, export_options
from .registry import BUILT_IN, find_sink, traits


class Encoded(NamedTuple):
    """A finished file that is not yet in its place."""

    content: Spool
    length_ms: int | None
    """None for a still."""

    @property
    def data(self) -> bytes:
        return b"".join(self.content.pieces())

    def matches(self, path: Path) -> bool:
        """Whether `path` is a file with just this content."""
        if not path.is_file() or path.stat().st_size != self.content.size:
            return False
        with path.open("rb") as file:
            return all(file.read(len(piece)) == piece for piece in self.content.pieces())


def export(
    frames: Iterable[Frame],
    path: StrPath | BinaryIO,
    *,
    format: str | None = None,
    **keywords: Any,
) -> None:
    """Write `frames` to `path`, in the format that its suffix or `format` names.

    `path` may be a binary stream, given `format`. The keywords overrule what the source of the
    frames says, such as a cast's theme. After any error an earlier file at `path` is untouched.
    """
    options = export_options(**keywords)
    if isinstance(path, str | os.PathLike):
        format = format or format_of(Path(path))
        check_outputs({Path(path): format}, options)
        content = encode(frames, format, options.for_source(frames)).content
        write_files({Path(path): content.pieces()})
    elif format:
        check_stream(path)
        check_formats([format], options)
        write_stream(path, encode(frames, format, options.for_source(frames)).content.pieces())
    else:
        raise OptionError('a stream has no suffix to name its format; add format="gif" or the like')


def encode_each(
    frames: Iterable[Frame], formats: Collection[str], options: ExportOptions
) -> dict[str, Encoded]:
    """The file in each format. Frames are made once, and kept only if a second one needs them."""
    options, formats = options.for_source(frames), dict.fromkeys(formats)
    frames = replayable(frames) if len(formats) > 1 else frames
    return {format: encode(frames, format, options) for format in formats}


def encode(frames: Iterable[Frame], format: str, options: ExportOptions) -> Encoded:
    """The file in one format, by options that are already merged with the source's."""
    sink = find_sink(format)
    still = is_still(format, options)
    fps = options.timing.fps or (options.max_fps if traits(format).playable else None)
    # A cap on the rate would merge away the very frame that a still asks for.
    timing = replace(options.timing, fps=None if still else fps)
    frames, is_played = checked_stream(frames), traits(format).playable and not still
    if is_played and options.cursor_blink:
        frames = blinking(frames)
    frames = timing.apply(frames, shape_cursor=traits(format).playable)
    if is_played and options.loop_offset:
        frames = rotated(frames, options.loop_offset)
    length_ms = 0

    def measured() -> Iterator[Frame]:
        nonlocal length_ms
        for frame in frames:
            length_ms += frame.duration_ms
            yield frame

    shown = [frame_at(frames, options.at, options.poster)] if still else measured()
    content = Spool()
    sink(cropped(shown) if options.crop else shown, cast(BinaryIO, content), options)
    return Encoded(content, None if still else length_ms)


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
    if options.dark_theme and "svg" not in formats:
        raise OptionError("only an SVG can follow its reader's dark mode; add an svg output")
    for format in formats:
        if options.transparent and not traits(format).transparent:
            able = ", ".join(name for name, row in BUILT_IN.items() if row.transparent)
            raise OptionError(f"{format} cannot be transparent; choose from {able}")


def format_of(path: Path) -> str:
    if not path.suffix:
        known = ", ".join(f".{format}" for format in BUILT_IN)
        raise OptionError(f"{path} has no suffix to name its format; use one of {known}")
    return path.suffix[1:].lower()
