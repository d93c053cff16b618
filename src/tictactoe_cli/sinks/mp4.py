"""H.264 video, through imageio and the ffmpeg that the extra `video` brings."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from ..errors import ExportError
from ..frames.frame import Frame
from ..picture.theme import to_hex
from .options import ExportOptions
from .pictures import pictures

# A tick of 50 ms is exactly three of these.
_FPS = 60
# Players assume BT.709 or BT.601 as they please, unless the file says which.
_SETTINGS = (
    "-vf {pad},scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 "
    "-color_trc iec61966-2-1 -preset veryfast -crf 18 -movflags +faststart "
    "-threads 2"  # the number of threads changes the bytes
)


def write_mp4(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    import imageio.v2
    import numpy

    # H.264 needs an even width and height.
    pad = f"pad=ceil(iw/2)*2:ceil(ih/2)*2:color={to_hex(options.theme.background)}"
    # ffmpeg goes back to finish the file's start, so it cannot write to a stream.
    with tempfile.TemporaryDirectory(prefix="ttt-") as folder:
        path = Path(folder, "video.mp4")
        with imageio.v2.get_writer(
            path,
            format="FFMPEG",
            fps=_FPS,
            quality=None,
            macro_block_size=1,
            ffmpeg_params=_SETTINGS.format(pad=pad).split(),
            ffmpeg_log_level="error",
        ) as video:
            elapsed_ms = written = 0
            for image, _, duration_ms in pictures(frames, options):
                elapsed_ms += duration_ms
                pixels = numpy.asarray(image)
                while written < max(round(elapsed_ms * _FPS / 1000), 1):
                    try:
                        video.append_data(pixels)
                    except (OSError, RuntimeError) as error:
                        cause = str(error).strip().partition("\n")[0]
                        raise ExportError(f"ffmpeg could not write the video: {cause}") from error
                    written += 1
        stream.write(path.read_bytes())
