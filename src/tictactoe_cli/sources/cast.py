"""`read_cast`."""

import os

from ..frames.frame import Size
from ..timeline.animation import Animation
from .cast_file import CastFile
from .opening import RecordingOptions, read_lazily
from .playback import play


def read_cast(
    path: str | os.PathLike[str],
    *,
    size: Size | None = None,
    idle: float | None = None,
    cursor: bool = True,
    scrollback: bool = False,
    show_keys: bool = False,
) -> Animation:
    """`read_recording` for a file that must be an asciicast, whatever its name."""
    options = RecordingOptions(size, idle, cursor, scrollback, show_keys)
    return read_lazily(path, lambda input, _: play(CastFile(input), options))
