"""Which source reads which kind of file."""

import re
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..errors import FrameError
from ..frames.footage import Footage
from ..frames.frame import Size
from ..storage.reading import Input

_HEAD = 2**16
_ASIDES = rb"(?:(?:#|//|```).*\s+)*+"


class SourceOptions(NamedTuple):
    """How to read a file of frames. Each kind of file takes some of these."""

    size: Size | None = None
    idle: float | None = None
    cursor: bool = True


class FrameSource(NamedTuple):
    module: str
    """The module here that has its `read_footage`."""
    noun: str
    suffixes: tuple[str, ...]
    signature: bytes
    """A pattern for how the file begins, by which a pipe is known too."""
    options: tuple[str, ...] = ()
    """The fields of `SourceOptions` that it takes, as keywords."""

    def read(self, input: Input, options: SourceOptions) -> Footage:
        taken = {name: getattr(options, name) for name in self.options}
        try:
            footage: Footage = import_module(f".{self.module}", __package__).read_footage(
                input, **taken
            )
        except OSError as error:
            raise FrameError(f"cannot read {input.path}: {error.strerror}") from None
        return footage


SOURCES = (
    FrameSource("stored", "a .frames file", (".frames",), rb"ttt frames \d"),
    FrameSource(
        "cast",
        "a cast",
        (".cast",),
        # A header and an event, or the document of version 1. A log of games has neither.
        rb'%b\{(?:(?=.*"version").*\s+%b|(?s:.*?)"stdout"\s*:\s*\[\s*)\[\s*[-\d]'
        % (_ASIDES, _ASIDES),
        ("size", "idle", "cursor"),
    ),
    FrameSource("saved_output", "saved output", (".ans", ".ansi"), rb"\x1b", ("size",)),
)


def source_named(path: Path) -> FrameSource | None:
    return next((row for row in SOURCES if path.suffix.lower() in row.suffixes), None)


def source_of(input: Input) -> FrameSource | None:
    """By its suffix, else by its first bytes. None for any other file, such as a record."""
    if named := source_named(input.path):
        return named
    # Every signature is ASCII, which without these bytes reads the same in any encoding.
    head = input.stream().read(_HEAD).translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    return next((row for row in SOURCES if re.match(row.signature, head)), None)
