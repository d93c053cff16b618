"""What the readers of recordings share: their options, and a file that stays open."""

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..base.storage.reading import InputFile, as_frame_error, open_input
from ..frames.frame import Size
from ..timeline.animation import Animation


class RecordingOptions(NamedTuple):
    """The keywords of `read_recording`."""

    size: Size | None = None
    idle: float | None = None
    cursor: bool = True
    scrollback: bool = False
    show_keys: bool = False


def read_lazily(path: str | os.PathLike[str], read: Callable[[InputFile], Animation]) -> Animation:
    """What `read` makes of a file, which is closed when the frames end or are dropped."""

    def animation_then_frames() -> Iterator[Any]:
        with as_frame_error(path), open_input(path) as input:
            animation = read(input)
            animation.inputs = [] if str(input.path) == "-" else [input.path.absolute()]
            yield animation
            yield from animation

    frames = animation_then_frames()
    return Animation.like(next(frames), frames)
