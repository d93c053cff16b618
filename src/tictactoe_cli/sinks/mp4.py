"""H.264 video, by the ffmpeg that the extra `video` brings.

We run it ourselves, because imageio's writer never asks whether it succeeded.
"""

import os
import re
import struct
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir
from typing import BinaryIO

from PIL.Image import Image

from ..errors import ExportError, cause_of
from ..frames.frame import Frame
from ..frames.timing import distinct
from ..picture.theme import to_hex
from ..signals import exiting_on_signals
from .options import ExportOptions
from .painting.true_colour import pictures

# A tick of 50 ms is exactly three of these.
_FPS = 60
# Editors like a steady rate, so a picture is repeated for as long as it lasts, up to this.
_MOST_REPEATS = 10 * _FPS

_INPUT = "-nostdin -loglevel error -f ivf -c:v rawvideo -i -"
_FILTERS = (
    "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={paper},"  # H.264 needs an even width and height
    "scale=out_color_matrix=bt709,format=yuv420p,"
    # Players assume BT.709 or BT.601 as they please, unless the file says which.
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
)
_OUTPUT = (
    "-fps_mode passthrough -c:v libx264 -preset veryfast -crf 18 -movflags +faststart "
    "-bf 0 "  # frames out of order would get wrong times around a long rest
    "-f mp4 -y -threads 2"  # the number of threads changes the bytes
)


def write_mp4(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    import imageio_ffmpeg

    filters = _FILTERS.format(paper=to_hex(options.theme.background))
    with ExitStack() as cleanup:
        try:
            video = cleanup.enter_context(_temporary_path())
            log = cleanup.enter_context(TemporaryFile())
            program = imageio_ffmpeg.get_ffmpeg_exe()
            ffmpeg = subprocess.Popen(
                [program, *_INPUT.split(), "-vf", filters, *_OUTPUT.split(), video],
                stdin=subprocess.PIPE,
                stderr=log,
                restore_signals=False,  # so that a file too large is reported, and is no crash
            )
        except (OSError, RuntimeError) as error:
            raise ExportError(f"cannot run ffmpeg: {cause_of(error)}") from None
        _feed(ffmpeg, _timed_pixels(frames, options))
        if ffmpeg.returncode:
            # Each line of the log begins with the addresses of the parts that speak.
            log.seek(0)
            cause = re.sub(r"^(\[.*?\] )+", "", log.readline().decode(errors="replace").strip())
            raise ExportError(
                f"ffmpeg could not write the video in {gettempdir()}: "
                f"{cause or f'it ended with status {ffmpeg.returncode}'}"
            )
        stream.write(video.read_bytes())


@contextmanager
def _temporary_path() -> Iterator[Path]:
    """A file for ffmpeg, which opens it twice to finish its start, and so cannot use a pipe.

    On Linux it is in no folder, so that not even a process that is killed leaves it behind.
    """
    with TemporaryFile() as file:
        if (path := Path(f"/proc/{os.getpid()}/fd/{file.fileno()}")).exists():
            yield path
            return
    with exiting_on_signals(), TemporaryDirectory(prefix="ttt-") as folder:
        yield Path(folder, "video")


def _feed(ffmpeg: subprocess.Popen[bytes], pieces: Iterable[bytes]) -> None:
    assert ffmpeg.stdin
    try:
        for piece in pieces:
            try:
                ffmpeg.stdin.write(piece)
            except OSError:  # it has gone, and its status says why
                break
    except BaseException:
        ffmpeg.kill()
        raise
    finally:
        ffmpeg.communicate()


def _timed_pixels(frames: Iterable[Frame], options: ExportOptions) -> Iterator[bytes]:
    """Raw pictures in IVF, the simplest container that gives each a time."""
    elapsed_ms = end = 0
    for number, (image, _, duration_ms) in enumerate(pictures(distinct(frames), options)):
        if number == 0:
            yield struct.pack("<4s2H4s2H2I8x", b"DKIF", 0, 32, b"RGB\x18", *image.size, _FPS, 1)
        elapsed_ms += duration_ms
        start, end = end, round(elapsed_ms * _FPS / 1000)
        if ticks := range(start, end):
            yield from _packets(image, ticks if len(ticks) <= _MOST_REPEATS else (start, end - 1))
    if not ticks:  # the last picture is shown, however short
        yield from _packets(image, [end])


def _packets(image: Image, ticks: Iterable[int]) -> Iterator[bytes]:
    pixels = image.tobytes()
    for tick in ticks:
        yield struct.pack("<IQ", len(pixels), tick)
        yield pixels
