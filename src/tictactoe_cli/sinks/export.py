"""`export`: check the outputs, edit and encode the frames, and put the files in place."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, Unpack, cast

from ..base.storage.spool import Spool
from ..base.storage.writing import check_stream, check_writable, write_files, write_stream
from ..errors import OptionError, warn
from ..errors.messages import collect_notes, note, option_name
from ..frames.crop import cropped
from ..frames.cursor import blinking, with_marked_block
from ..frames.frame import Frame, with_size
from ..frames.moment import frame_at
from ..frames.replayable import replayable
from ..timeline.animation import Animation
from ..timeline.masks import mask, masked_frames, masked_look, masking, masks_in_force
from ..timeline.timing import rotated
from .options import ExportKeywords, ExportOptions, StrPath, export_options
from .registry import BUILT_IN, AnyFormat, AnyFormatT, find_sink, traits


class Encoded(NamedTuple):
    """A finished file that is not yet in its place."""

    content: Spool
    length_ms: int | None
    """None for a still."""
    format: AnyFormat = "txt"
    notes: tuple[str, ...] = ()
    """Facts for the summary, such as the font that the icons come from."""
    last_frame: Frame | None = None
    """As it came from the source, with its notes on the clock and the masks."""

    @property
    def data(self) -> bytes:
        return b"".join(self.content.pieces())

    def matches(self, path: Path) -> bool:
        """Whether `path` is a file with just this content."""
        if not path.is_file() or path.stat().st_size != self.content.size:
            return False
        with path.open("rb") as file:
            return all(file.read(len(piece)) == piece for piece in self.content.pieces())


class ExportedFile(NamedTuple):
    """A file that was written, or found to be up to date."""

    path: Path
    size: int
    """In bytes."""
    length_ms: int | None
    """None for a still."""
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
    check_outputs(outputs, options, inputs, verify=verify)
    page = None if report is None else _path(report)
    check_report(page, verify, [*outputs, *inputs, *options.files])
    return export_files(frames, outputs, options, verify=verify, report=page)


def export_files(
    frames: Iterable[Frame],
    outputs: Mapping[Path, AnyFormat],
    options: ExportOptions,
    *,
    verify: bool = False,
    report: Path | None = None,
) -> list[ExportedFile]:
    """`export`, once its arguments are read and checked. The commands enter here."""
    with masking(options.timing.mask):
        made = encode_each(frames, outputs.values(), options)
        files = {path: made[format] for path, format in outputs.items()}
        return write_or_verify(files, verify=verify, report=report)


def write_or_verify(
    files: Mapping[Path, Encoded], *, verify: bool = False, report: Path | None = None
) -> list[ExportedFile]:
    """The last step of an export: write all of the files or none, or else only compare them."""
    if verify:
        from .verifying.stale import verify_files

        verify_files(files, report)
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
    check_formats([format], options)
    with masking(options.timing.mask):
        write_stream(stream, encode_each(frames, [format], options)[format].content.pieces())


def encode_each(
    frames: Iterable[Frame], formats: Collection[AnyFormatT], options: ExportOptions
) -> dict[AnyFormatT, Encoded]:
    """The file in each format. Frames are made once, and kept only if a second one needs them."""
    source, options, formats = frames, options.for_source(frames), dict.fromkeys(formats)
    masks, timing = options.timing.mask, replace(options.timing, mask=())
    ends: list[Frame] = []  # the first frame, and the last so far

    def watched(frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            if frame.has_picture:
                note("inline pictures are coarse: two pixels to a cell")
            ends[1:] = [frame]
            yield frame

    frames = watched(mask(frames, masks) if masks else masked_frames(frames))
    with collect_notes() as notes:
        if len(formats) > 1:
            frames = replayable(frames)
        elif options.title or options.description:  # which the masks of the frames cover too
            _, frames = with_size(frames)
    options = masked_look(replace(options, timing=timing), masks_in_force(*ends))
    files = {format: _encode(frames, format, options) for format in formats}
    if options.dark_theme and isinstance(source, Animation) and source.depends_on_background():
        warn(
            "the program chose its colours for the background of the main theme, so its text may "
            f"be hard to read with {option_name('dark_theme')}; make one picture for each theme"
        )
    return {
        format: file._replace(notes=(*notes, *file.notes), last_frame=ends[-1] if ends else None)
        for format, file in files.items()
    }


def _encode(frames: Iterable[Frame], format: AnyFormat, options: ExportOptions) -> Encoded:
    """The file in one format, by options that are already merged with the source's."""
    sink, is_picture = find_sink(format), traits(format).playable
    still = is_still(format, options)
    fps = options.timing.fps or (options.timing.max_fps if is_picture else None)
    # A cap on the rate would merge away the very frame that a still asks for.
    timing = replace(options.timing, fps=None if still else fps)
    is_played = is_picture and not still
    if is_played and options.cursor_blink:
        frames = blinking(frames)
    frames = timing.apply(frames, shape_cursor=is_picture)
    if is_picture and options.themed_cursor:
        frames = with_marked_block(frames)
    length_ms = 0

    def measured() -> Iterator[Frame]:
        nonlocal length_ms
        for frame in frames:
            length_ms += frame.duration_ms
            yield frame

    content = Spool()
    with collect_notes() as notes:
        if is_played and options.loop_offset:
            frames = rotated(frames, options.loop_offset)
        shown = [frame_at(frames, options.at, timing.poster)] if still else measured()
        sink(cropped(shown) if options.crop else shown, cast(BinaryIO, content), options)
    return Encoded(content, None if still else length_ms, format, tuple(notes))


def is_still(format: AnyFormat, options: ExportOptions) -> bool:
    row = traits(format)
    return row.still and (not row.animated or options.at is not None)


def check_outputs(
    outputs: Mapping[Path, AnyFormat],
    options: ExportOptions,
    inputs: Iterable[Path] = (),
    *,
    verify: bool = False,
) -> None:
    """Refuse what is sure to fail or would overwrite an input, before any frame is made."""
    protected = [*inputs, *options.files]
    for path, format in outputs.items():
        find_sink(format)
        if not verify:
            check_writable(path, protected)
    if outputs:
        check_formats(outputs.values(), options)


def check_report(report: Path | None, verify: bool, others: Collection[Path] = ()) -> None:
    """Refuse a report that has nothing to show, or that would replace one of the other files."""
    if report is None:
        return
    if not verify:
        cause = f"{option_name('report')} shows what {option_name('verify', True)} finds; add that"
        raise OptionError(cause, option="report")
    if report.suffix.lower() not in (".html", ".htm"):
        cause = f"the report is a web page, so its name ends in .html; {report} does not"
        raise OptionError(cause, option="report")
    check_writable(report, others)


def check_formats(formats: Collection[AnyFormat], options: ExportOptions) -> None:
    """An option that the outputs cannot follow is a mistake, not something to pass over."""
    if options.at is not None and not any(is_still(format, options) for format in formats):
        cause = f"{option_name('at')} picks the frame of a still, so it needs a png, svg or txt"
        raise OptionError(f"{cause} output", option="at")
    if options.dark_theme and "svg" not in formats:
        cause = "only an SVG can follow its reader's dark mode; add an svg output"
        raise OptionError(cause, option="dark_theme")
    for format in formats:
        if options.transparent and not (traits(format).transparent or callable(format)):
            able = ", ".join(name for name, row in BUILT_IN.items() if row.transparent)
            cause = f"{format} cannot be transparent; choose from {able}"
            raise OptionError(cause, option="transparent")


def format_of(path: Path) -> str:
    if not path.suffix:
        known = ", ".join(f".{format}" for format in BUILT_IN)
        raise OptionError(f"{path} has no suffix to name its format; use one of {known}")
    return path.suffix[1:].lower()


def _path(path: StrPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"each of several outputs is a path, not a {type(path).__name__}")
    return Path(path)
