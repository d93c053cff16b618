"""Reads a file of any kind that holds frames."""

from typing import NamedTuple

from ..frames.frame import Size
from ..storage.file_kinds import CAST, FRAMES, SAVED_OUTPUT, FileKind
from ..storage.reading import Input
from ..timeline.animation import Animation


class SourceOptions(NamedTuple):
    size: Size | None = None
    idle: float | None = None
    cursor: bool = True
    scrollback: bool = False


OPTIONS_TAKEN = {FRAMES: (), CAST: SourceOptions._fields, SAVED_OUTPUT: ("size", "scrollback")}


def read_footage(input: Input, kind: FileKind, options: SourceOptions) -> Animation:
    """Each reader is imported only when it is needed."""
    if kind is CAST:
        from .cast import cast_footage

        return cast_footage(input, *options)
    if kind is SAVED_OUTPUT:
        from .saved_output import read_saved_output

        return read_saved_output(input, options.size, options.scrollback)
    from ..framefile.reader import read_frame_file

    return Animation(read_frame_file(input).frames())
