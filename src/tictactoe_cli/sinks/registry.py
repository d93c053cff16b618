"""Which sink writes which format."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import BinaryIO, NamedTuple

from ..errors import ExportError, OptionError, TttError
from ..frames.frame import Frame
from ..plugins import SINKS, load_plugin, plugin_failure, plugin_names
from .options import ExportOptions

Sink = Callable[[Iterable[Frame], BinaryIO, ExportOptions], None]


class Format(NamedTuple):
    module: str
    """The module here that holds the sink, as `write_<suffix>`."""
    summary: str


BUILT_IN = {
    "gif": Format("gif.writer", "animated GIF"),
    "svg": Format("svg.writer", "animated SVG, or a still with --at"),
    "cast": Format("asciicast", "asciicast, version 2 or 3"),
    "frames": Format("frames_file", "lossless text, for golden tests"),
    "webp": Format("webp", "animated WebP, lossless"),
    "apng": Format("png", "animated PNG"),
    "mp4": Format("mp4", "H.264 video"),
    "png": Format("png", "a still picture"),
    "txt": Format("plain_text", "a still in plain text"),
}


def find_sink(format: str) -> Sink:
    if format == "mp4":
        _require_ffmpeg()
    if format in BUILT_IN:
        module = import_module(f".{BUILT_IN[format].module}", __package__)
        sink: Sink = getattr(module, f"write_{format}")
        return sink
    if plugin := load_plugin(SINKS, format):
        return _named_in_errors(format, plugin)
    raise OptionError.unknown("format", format, [*BUILT_IN, *plugin_names(SINKS)])


def _require_ffmpeg() -> None:
    from importlib.util import find_spec

    if not find_spec("imageio_ffmpeg"):
        raise ExportError.missing_extra("MP4", "video", "imageio-ffmpeg")


def _named_in_errors(name: str, plugin: Sink) -> Sink:
    def sink(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
        not_the_plugins: list[Exception] = []

        def watched() -> Iterator[Frame]:
            try:
                yield from frames
            except Exception as error:
                not_the_plugins.append(error)
                raise

        try:
            plugin(watched(), stream, options)
        except Exception as error:
            if isinstance(error, TttError) or error in not_the_plugins:
                raise
            raise plugin_failure(name, error) from error

    return sink
