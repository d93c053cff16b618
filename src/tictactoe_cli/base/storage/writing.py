"""Puts finished bytes in place, so that a failure harms no earlier file and leaves no litter."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from ...errors import ExportError, OptionError, TttError
from ..signals import exiting_on_signals

STANDARD_OUTPUT = Path("-")
_MAX_LINKS = 40

Content = bytes | Iterable[bytes]
"""A file, whole or in pieces."""


class CannotWriteError(ExportError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, str(cause)

    def __str__(self) -> str:
        target = "to standard output" if self.path == STANDARD_OUTPUT else self.path
        return f"cannot write {target}: {self.cause}"


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work, a target that cannot be written or is one of `inputs`."""
    if path == STANDARD_OUTPUT:
        if not hasattr(sys.stdout, "buffer"):
            raise CannotWriteError(path, "it is closed, or takes only text")
        return
    with _reported(path):
        if path.is_dir():
            raise CannotWriteError(path, "it is a folder")
        if path.is_file() and any(other.exists() and path.samefile(other) for other in inputs):
            raise CannotWriteError(path, "it is the input; choose another output")
        if path.exists() and not os.access(path, os.W_OK):
            raise CannotWriteError(path, "it is read-only")
        if _is_replaceable(path):
            folder = next(parent for parent in _real(path).parents if parent.exists())
            if not folder.is_dir():
                raise CannotWriteError(path, f"{folder} is not a folder")
            if not os.access(folder, os.W_OK | os.X_OK):
                raise CannotWriteError(path, f"no permission to write in {folder}")


def check_stream(stream: object) -> None:
    """Refuse, before any work, what is no open stream that takes bytes."""
    if isinstance(stream, io.TextIOBase):
        raise OptionError("the stream takes text; open it with 'wb', or pass its .buffer")
    if not hasattr(stream, "write"):
        raise OptionError(f"the output is a path or a binary stream, not {type(stream).__name__}")
    if isinstance(stream, io.IOBase) and (stream.closed or not stream.writable()):
        raise ExportError("cannot write to the stream: it is closed, or open only for reading")


def write_stream(stream: BinaryIO, data: Content) -> None:
    """Write all of `data`, and leave the stream open."""
    for piece in [data] if isinstance(data, bytes) else data:
        while piece:
            written = stream.write(piece)
            # A stream without a buffer, as under PYTHONUNBUFFERED, may take only a part.
            piece = piece[written:] if isinstance(stream, io.RawIOBase) else b""
    if hasattr(stream, "flush"):
        stream.flush()


def write_files(contents: Mapping[Path, Content]) -> None:
    """Write each file beside its target, and rename them into place only when all are whole."""
    with exiting_on_signals(), ExitStack() as undo:
        drafts = {}
        for path, data in contents.items():
            with _reported(path):
                if _is_replaceable(path):
                    drafts[path] = _draft(_real(path), data, undo)
        for path, data in contents.items():
            if path not in drafts:
                with _reported(path):
                    _write(path, data)
        for path, draft in drafts.items():
            with _reported(path):
                draft.replace(_real(path))
        undo.pop_all()


def _is_replaceable(path: Path) -> bool:
    """Devices and pipes are not, nor is a name for a stream that is already open."""
    if path == STANDARD_OUTPUT or _descriptor(path) is not None:
        return False
    return path.is_file() or not path.exists()


def _descriptor(path: Path) -> int | None:
    """The number of our open file that `path` names, as /dev/stdout and /dev/fd/3 do."""
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and _real(path.parent) == _real(Path("/dev/fd")):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _real(path: Path) -> Path:
    """A symbolic link stays, and the file that it points to is written."""
    return Path(os.path.realpath(path))


def _draft(target: Path, data: Content, undo: ExitStack) -> Path:
    for folder in reversed(list(takewhile(lambda parent: not parent.exists(), target.parents))):
        undo.callback(_remove, folder)
        folder.mkdir(exist_ok=True)
    draft = target.with_name(f".ttt-{os.urandom(8).hex()}.part")
    undo.callback(_remove, draft)
    _write(draft, data)
    if target.exists():
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    return draft


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


def _write(path: Path, data: Content) -> None:
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        write_stream(sys.stdout.buffer, data)
    else:
        # To open a descriptor's name would empty its file, even after the shell's `>>`.
        descriptor = _descriptor(path)
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file:
            write_stream(file, data)


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, TttError):
        raise
    except (OSError, ValueError) as error:
        raise CannotWriteError(path, getattr(error, "strerror", None) or error) from None
