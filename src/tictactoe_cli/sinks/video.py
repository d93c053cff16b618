"""MP4 and WebM, by the ffmpeg that the extra `video` brings.

We run it ourselves, because imageio's writer never asks whether it succeeded, and cannot give each
picture a time of its own.
"""

import re
import struct
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir
from typing import BinaryIO

from PIL.Image import Image

from ..base.signals import exiting_on_signals
from ..errors import ExportError, cause_of
from ..frames.frame import Frame, with_size
from ..picture.page import check_longest_side
from ..picture.raster import Rasteriser
from ..timeline.timing import distinct
from .options import ExportOptions
from .painting.true_colour import TrueColourPicture

# Every picture begins at a tick. A show's step of 50 ms is exactly three of these.
_TICKS_PER_SECOND = 60
# A picture that rests is repeated. With gaps of half a second, Chromium shows the next ones up to
# 0.2 s off their time, and may end before the last.
_REPEAT_TICKS, _MAX_REPEATS = _TICKS_PER_SECOND // 4, 120
_LONGEST_SIDE = 16384

_INPUT = "-nostdin -loglevel error -f ivf -c:v rawvideo -i -"
# yuv420p needs an even width and height, so an odd picture has its last pixels twice.
_TO_EVEN = "pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,"
_FILTERS = (
    "scale=out_color_matrix=bt709,format=yuv420p,"
    # Players assume BT.709 or BT.601 as they please, unless the file says which.
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
)
# The number of threads changes the bytes, and without `bitexact` WebM gets random identifiers.
_OUTPUT = "-fps_mode passthrough -threads 2 -fflags +bitexact -y"
_MP4 = (
    "-f mp4 -movflags +faststart -c:v libx264 -preset veryfast -crf 18 "
    "-bf 0"  # frames out of order would get wrong times around a rest
)
_WEBM = (
    "-f webm -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen "
    "-crf 20 -b:v 0 -g 250"
)


def _write_video(
    codec: str, frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions
) -> None:
    import imageio_ffmpeg

    size, frames = with_size(distinct(frames))
    raster = Rasteriser(size, options)
    check_longest_side(raster.page, _LONGEST_SIDE, "a video")
    odd = raster.page.width % 2, raster.page.height % 2
    filters = _TO_EVEN.format(*odd) * any(odd) + _FILTERS
    arguments = [*_INPUT.split(), "-vf", filters, *_OUTPUT.split(), *codec.split()]
    with ExitStack() as cleanup:
        try:
            video, descriptors = cleanup.enter_context(_temporary_path())
            log = cleanup.enter_context(TemporaryFile())
            ffmpeg = subprocess.Popen(
                [imageio_ffmpeg.get_ffmpeg_exe(), *arguments, video],
                stdin=subprocess.PIPE,
                stderr=log,
                pass_fds=descriptors,
                restore_signals=False,  # so that a file too large is reported, and is no crash
            )
        except (OSError, RuntimeError) as error:
            raise ExportError(f"cannot run ffmpeg: {cause_of(error)}") from None
        _feed(ffmpeg, _timed_pixels(frames, TrueColourPicture(raster, size)))
        if ffmpeg.returncode:
            log.seek(0)
            # A line of the log begins with the addresses of the parts that speak.
            cause = re.sub(r"^(\[.*?\] )+", "", log.readline().decode(errors="replace").strip())
            raise ExportError(
                f"ffmpeg could not write the video in {gettempdir()}: "
                f"{cause or f'it ended with status {ffmpeg.returncode}'}"
            )
        with video.open("rb") as file:
            copyfileobj(file, stream)
    raster.report_fonts()


write_mp4, write_webm = partial(_write_video, _MP4), partial(_write_video, _WEBM)


@contextmanager
def _temporary_path() -> Iterator[tuple[Path, list[int]]]:
    """A file for ffmpeg, and the descriptors that it must inherit to open it.

    It goes back to finish the file's start, so it cannot write to a pipe. On Linux the file is in
    no folder, so that not even a process that is killed leaves it behind.
    """
    with TemporaryFile() as file:
        if (path := Path(f"/proc/self/fd/{file.fileno()}")).exists():
            yield path, [file.fileno()]
            return
    with exiting_on_signals(), TemporaryDirectory(prefix="ttt-") as folder:
        yield Path(folder, "video"), []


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


def _timed_pixels(frames: Iterable[Frame], picture: TrueColourPicture) -> Iterator[bytes]:
    """Raw pictures in IVF, the simplest container that gives each a time."""
    image = picture.image
    yield struct.pack(
        "<4s2H4s2H2I8x", b"DKIF", 0, 32, b"RGB\x18", *image.size, _TICKS_PER_SECOND, 1
    )
    elapsed_ms = end = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        start, end = end, round(elapsed_ms * _TICKS_PER_SECOND / 1000)
        if ticks := range(start, end, max(_REPEAT_TICKS, -((start - end) // _MAX_REPEATS))):
            picture.draw(frame.rows)
            yield from _packets(image, ticks)
    # A video ends one tick after its last picture begins. That one is shown, however short.
    if (last := max(start, end - 1)) not in ticks:
        picture.draw(frame.rows)
        yield from _packets(image, [last])


def _packets(image: Image, ticks: Iterable[int]) -> Iterator[bytes]:
    pixels = image.tobytes()
    for tick in ticks:
        yield struct.pack("<IQ", len(pixels), tick)
        yield pixels
