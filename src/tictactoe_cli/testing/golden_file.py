"""Checks or updates one golden file. The fixture, the command and `assert_frames` share this."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import FrameError
from ..framefile.reader import read_frame_file
from ..framefile.writer import FrameFile
from ..frames.text import printable
from ..storage.writing import check_writable, write_files
from .compare import Comparison, compare
from .failure_message import explain

Update = Literal["created", "updated", "unchanged"]


class Failure(NamedTuple):
    name: str
    message: str
    comparison: Comparison | None = None
    """None where there was nothing to compare, as with a damaged golden."""


def check_golden(actual: FrameFile, path: Path, remedy: str) -> Failure | None:
    """`remedy` tells how to write the golden, as in "run pytest --update-frames"."""
    name = printable(str(path))
    if _is_missing(path):
        message = f"{name}: there is no such golden\nTo create it, {remedy}."
        return Failure(name, message, compare(FrameFile(actual.size, []), actual))
    failure = difference(read_frame_file(path), actual, name)
    return failure and failure._replace(
        message=f"{failure.message}\nIf the change is meant, {remedy}."
    )


def difference(expected: FrameFile, actual: FrameFile, name: str) -> Failure | None:
    if expected == actual:
        return None
    comparison = compare(expected, actual)
    return Failure(name, f"{name}: {explain(comparison)}", comparison)


def update_golden(actual: FrameFile, path: Path) -> Update:
    """A golden that already matches is left alone, whatever its line endings."""
    is_new = _is_missing(path)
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
