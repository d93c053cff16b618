"""What the readers of recordings share: their options, and a file that stays open."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

from ..base.storage.reading import InputFile, as_frame_error, open_input
from ..frames.frame import Size
from ..timeline.animation import Animation


class RecordingOptions(NamedTuple):
    """The keywords of `read_recording` that are flags too."""

    size: Size | None = None
    idle: float | None = None
    cursor: bool = True
    scrollback: bool = False
    show_keys: bool = False


def open_on(stack: ExitStack, path: str | os.PathLike[str] | None) -> InputFile | None:
    """The file at `path`, if there is one, open for as long as `stack` is."""
    if path is None:
        return None
    with as_frame_error(path):
        return stack.enter_context(open_input(path))


def read_lazily(
    path: str | os.PathLike[str], read: Callable[[InputFile, ExitStack], Animation]
) -> Animation:
    """What `read` makes of a file, which is closed when the frames end or are dropped.

    So are the other files that it opens on the stack.
    """

    def animation_then_frames() -> Iterator[Any]:
        with as_frame_error(path), open_input(path) as input, ExitStack() as stack:
            animation = read(input, stack)
            files = dict.fromkeys([input.path, *animation.inputs])
            animation.inputs = [file.absolute() for file in files if str(file) != "-"]
            yield animation
            yield from animation

    frames = animation_then_frames()
    return Animation.like(next(frames), frames)
