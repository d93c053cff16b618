"""Which sink writes which format."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar, cast

from ..base.plugins import SINKS, load_plugin, plugin_failure, plugin_names
from ..errors import ExportError, OptionError, TttError
from ..frames.frame import Frame
from .options import ExportOptions

Sink = Callable[[Iterable[Frame], BinaryIO, ExportOptions], None]
AnyFormat = str | Sink
"""The name of a format, or the user's own sink."""
AnyFormatT = TypeVar("AnyFormatT", bound=AnyFormat)

_PLUGIN_BYTES_IN_MEMORY = 10_000_000


class Format(NamedTuple):
    module: str = ""
    """The module here that holds the sink, as `write_<suffix>`."""
    summary: str = "from a plug-in"
    still: bool = False
    """It can hold one moment."""
    animated: bool = True
    picture: bool = False
    """It draws the frames in a `Look`."""
    playable: bool = False
    """A browser shows it as an image or a video."""
    binary: bool = False
    transparent: bool = False
    """It can leave the background clear, with smooth edges."""
    dark_mode: bool = False
    """It can follow its reader's dark mode."""


_pixels = partial(Format, picture=True, playable=True, binary=True)
_vectors = partial(Format, picture=True, transparent=True, dark_mode=True)
BUILT_IN = {
    "gif": _pixels("gif.writer", "animated GIF"),
    "webp": _pixels("webp", "animated WebP, lossless", transparent=True),
    "apng": _pixels("apng", "animated PNG", transparent=True),
    "svg": _vectors("svg.writer", "animated SVG, or a still picture", still=True, playable=True),
    "html": _vectors("html.writer", "a web page with a player"),
    "mp4": _pixels("video", "H.264 video"),
    "webm": _pixels("video", "VP9 video"),
    "cast": Format("asciicast", "asciicast, version 2 or 3"),
    "frames": Format("frames_file", "lossless text, for golden tests"),
    "png": _pixels("png", "a still picture", still=True, animated=False, transparent=True),
    "txt": Format("plain_text", "a still in plain text", still=True, animated=False),
}


def traits(format: AnyFormat) -> Format:
    return BUILT_IN.get(format, Format()) if isinstance(format, str) else Format()


def is_still(format: AnyFormat, options: ExportOptions) -> bool:
    row = traits(format)
    return row.still and (not row.animated or options.at is not None)


def format_of(path: Path) -> str:
    if not path.suffix:
        known = ", ".join(f".{format}" for format in BUILT_IN)
        raise OptionError(f"{path} has no suffix to name its format; use one of {known}")
    return path.suffix[1:].lower()


def check_format(format: AnyFormat) -> None:
    """Raise what `find_sink` would. One of ours is not imported for that."""
    if callable(format) or format not in BUILT_IN:
        find_sink(format)
    elif BUILT_IN[format].module == "video" and not find_spec("imageio_ffmpeg"):
        raise ExportError.missing_extra(format.upper(), "video", "imageio-ffmpeg")


def find_sink(format: AnyFormat) -> Sink:
    if callable(format):
        return partial(_write_seekably, format)
    if row := BUILT_IN.get(format):
        check_format(format)
        sink: Sink = getattr(import_module(f".{row.module}", __package__), f"write_{format}")
        return sink
    if plugin := load_plugin(SINKS, format):
        return _reporting_failures(format, plugin)
    raise OptionError.unknown("format", format, [*BUILT_IN, *plugin_names(SINKS)], "format")


def _write_seekably(
    sink: Sink, frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions
) -> None:
    """A sink that is not ours may seek in its stream, as `zipfile` does."""
    from shutil import copyfileobj
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(_PLUGIN_BYTES_IN_MEMORY) as file:
        sink(frames, cast(BinaryIO, file), options)
        file.seek(0)
        copyfileobj(file, stream)


def _reporting_failures(name: str, plugin: Sink) -> Sink:
    def sink(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
        errors_of_the_frames: list[Exception] = []

        def watched() -> Iterator[Frame]:
            try:
                yield from frames
            except Exception as error:
                errors_of_the_frames.append(error)
                raise

        try:
            _write_seekably(plugin, watched(), stream, options)
        except Exception as error:
            if isinstance(error, TttError) or error in errors_of_the_frames:
                raise
            raise plugin_failure(name, error) from error

    return sink
