"""Checks or updates one golden file. The fixture, the command and `assert_frames` share this."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import FrameError
from ..framefile.reader import read_frame_file
from ..framefile.writer import FrameFile
from ..frames.frame import Frame, checked_stream
from ..frames.text import printable
from ..storage.writing import check_writable, write_files
from .compare import Comparison, compare
from .failure_message import explain

_REAL_CLOCK = (
    "These frames ran on the real clock, where they differ from run to run. For the same frames\n"
    "each time, and for a golden from version 0.2, pass real_time=False. It fakes the date and\n"
    "chance, so give the program only data that can be thrown away.\n"
)


class Failure(NamedTuple):
    name: str
    message: str
    comparison: Comparison | None = None
    """None where there was nothing to compare, as with a damaged golden."""


def check_golden(frames: Iterable[Frame], path: Path, remedy: str) -> Failure | None:
    """Compare `frames` with a golden. `remedy` says how to write it: "pass update=True"."""
    clocks: set[str | None] = set()

    def noting_clock(frame: Frame) -> Frame:
        clocks.add(frame.clock)
        return frame

    actual, name = FrameFile.of(map(noting_clock, checked_stream(frames))), printable(str(path))
    if _is_missing(path):
        message = f"{name}: there is no such golden\nTo create it, {remedy}."
        return Failure(name, message, compare(FrameFile(actual.size, []), actual))
    failure = difference(read_frame_file(path), actual, name)
    advice = f"{_REAL_CLOCK if 'real' in clocks else ''}If the change is meant, {remedy}."
    return failure and failure._replace(message=f"{failure.message}\n{advice}")


def difference(expected: FrameFile, actual: FrameFile, name: str) -> Failure | None:
    if expected == actual:
        return None
    comparison = compare(expected, actual)
    return Failure(name, f"{name}: {explain(comparison)}", comparison)


def update_golden(
    frames: Iterable[Frame], path: Path
) -> Literal["created", "updated", "unchanged"]:
    """Write a golden. One that already matches is left alone, whatever its line endings."""
    actual, is_new = FrameFile.of(frames), _is_missing(path)
    with suppress(FrameError):
        if not is_new and read_frame_file(path) == actual:
            return "unchanged"
    check_writable(path)
    write_files({path: actual.encode()})
    return "created" if is_new else "updated"


def _is_missing(path: Path) -> bool:
    try:
        path.stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError)  # reading reports any other cause
    return False
