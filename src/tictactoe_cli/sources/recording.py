"""Reads a file of any kind that holds frames."""

import os
from functools import partial

from ..base.storage.file_kinds import CAST, FRAMES, SAVED_OUTPUT, FileKind, kind_of
from ..base.storage.reading import InputFile
from ..errors import FrameError, OptionError
from ..errors.messages import option_name
from ..frames.frame import Size
from ..timeline.animation import Animation
from .opening import RecordingOptions, read_lazily

_OPTIONS_TAKEN = {FRAMES: (), CAST: RecordingOptions._fields, SAVED_OUTPUT: ("size", "scrollback")}


def read_recording(
    path: str | os.PathLike[str],
    *,
    size: Size | None = None,
    idle: float | None = None,
    cursor: bool = True,
    scrollback: bool = False,
    show_keys: bool = False,
) -> Animation:
    """The frames of an asciicast, of saved terminal output or of a `.frames` file.

    `size` overrides the size of the terminal, and `idle` is the longest pause, in seconds.
    `scrollback` gives one frame: the last screen, below the rows that scrolled off it. `show_keys`
    draws the keys that a cast recorded. A fault anywhere in the file raises `FrameError` here,
    and the frames are then made as they are asked for.
    """
    options = RecordingOptions(size, idle, cursor, scrollback, show_keys)
    return read_lazily(path, partial(_read, options))


def options_taken(kind: FileKind, path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The keywords that apply to a `kind` of file. One that is no recording is refused."""
    if kind not in _OPTIONS_TAKEN:
        raise FrameError(f"{os.fspath(path)}: this is {kind.noun}; {kind.advice}")
    return _OPTIONS_TAKEN[kind]


def _read(options: RecordingOptions, input: InputFile) -> Animation:
    if not (kind := kind_of(input)):
        raise FrameError(
            f"{input.path}: this is not a cast, output with colours or a .frames file. "
            "Plain text needs a name that ends in .ansi, and read_games reads a game record."
        )
    taken = options_taken(kind, input)
    for name, value in options._asdict().items():
        if name not in taken and value != options._field_defaults[name]:
            raise OptionError(f"{option_name(name)} does not apply to {kind.noun}", option=name)

    # Each reader is imported only when it is needed.
    if kind is CAST:
        from .cast import cast_animation

        return cast_animation(options, input)
    if kind is SAVED_OUTPUT:
        from .saved_output import read_saved_output

        return read_saved_output(input, options.size, options.scrollback)
    from ..framefile.reader import read_frame_file

    return Animation(read_frame_file(input).frames())
