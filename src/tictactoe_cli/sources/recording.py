"""Reads a file of any kind that holds frames."""

import os
from contextlib import ExitStack
from functools import partial

from ..base.storage.file_kinds import (
    CAST,
    FRAMES,
    SAVED_OUTPUT,
    SCRIPT_LOG,
    SCRIPT_TIMING,
    TTYREC,
    FileKind,
    kind_of,
)
from ..base.storage.reading import InputFile
from ..errors import FrameError, OptionError
from ..errors.messages import for_caller, option_name
from ..frames.frame import Size
from ..timeline.animation import Animation
from .opening import RecordingOptions, open_on, read_lazily

_OPTIONS_TAKEN = {
    FRAMES: (),
    SAVED_OUTPUT: ("size", "scrollback"),
    **dict.fromkeys((CAST, TTYREC, SCRIPT_LOG, SCRIPT_TIMING), RecordingOptions._fields),
}
_NO_TIMING = (
    "no timing file was named or found, and without one, typed passwords cannot be told from "
    "output. Name that file too. For one still of all that was logged, rename the log to NAME.ansi"
)


def read_recording(
    path: str | os.PathLike[str],
    *,
    timing: str | os.PathLike[str] | None = None,
    size: Size | None = None,
    idle: float | None = None,
    cursor: bool = True,
    scrollback: bool = False,
    show_keys: bool = False,
) -> Animation:
    """The frames of an asciicast, a ttyrec, a log of `script`, saved output or a `.frames` file.

    `timing` is the timing file of a log of `script`, if it is not found beside the log.
    `size` overrides the size of the terminal, and `idle` is the longest pause, in seconds.
    `scrollback` gives one frame: the last screen, below the rows that scrolled off it. `show_keys`
    draws the keys that were recorded. A fault anywhere in the file raises `FrameError` here,
    and the frames are then made as they are asked for.
    """
    options = RecordingOptions(size, idle, cursor, scrollback, show_keys)
    return read_lazily(path, partial(_read, options, timing))


def options_taken(kind: FileKind, path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The keywords that apply to a `kind` of file. One that is no recording is refused."""
    if kind not in _OPTIONS_TAKEN:
        raise FrameError(f"{os.fspath(path)}: this is {kind.noun}; {kind.advice}")
    return _OPTIONS_TAKEN[kind]


def _read(
    options: RecordingOptions,
    timing: str | os.PathLike[str] | None,
    input: InputFile,
    stack: ExitStack,
) -> Animation:
    """Each reader is imported only when it is needed."""
    kind = kind_of(input)
    if kind is SCRIPT_LOG and timing is None:
        from .script_files import find_timing

        if not (timing := find_timing(input.path)):
            raise FrameError(f"{input.path}: {_NO_TIMING}")
    if timing is not None or kind is SCRIPT_TIMING:
        return _read_script(options, input, open_on(stack, timing), stack)
    if not kind:
        raise FrameError(
            f"{input.path}: this is not a recording, output with colours or a .frames file. "
            "Plain text needs a name that ends in .ansi, and read_games reads a game record."
        )
    taken = options_taken(kind, input)
    for name, value in options._asdict().items():
        if name not in taken and value != options._field_defaults[name]:
            flag = for_caller(command=option_name(name, value is not False), python=f"{name}=")
            raise OptionError(f"{flag} does not apply to {kind.noun}", option=name)

    if kind in (CAST, TTYREC):
        from .cast_file import CastFile
        from .playback import play
        from .ttyrec import Ttyrec

        return play(CastFile(input) if kind is CAST else Ttyrec(input), options)
    if kind is SAVED_OUTPUT:
        from .saved_output import read_saved_output

        return read_saved_output(input, options.size, options.scrollback)
    from ..framefile.reader import read_frame_file

    return Animation(read_frame_file(input).frames())


def _read_script(
    options: RecordingOptions, one: InputFile, other: InputFile | None, stack: ExitStack
) -> Animation:
    """A log and its timing file, in either order, or the timing file alone."""
    from .playback import play
    from .script_log import ScriptLog

    timing, log = (other, one) if other and kind_of(one) is not SCRIPT_TIMING else (one, other)
    if kind_of(timing) is not SCRIPT_TIMING:
        raise FrameError(f"{timing.path}: this is not {SCRIPT_TIMING.noun}")
    recording = ScriptLog(timing, log, options.show_keys, stack)
    animation = play(recording, options)
    animation.inputs = recording.files
    return animation
