"""Tells the files that hold frames from each other, and from game records."""

import re
from pathlib import Path
from typing import NamedTuple


class FileKind(NamedTuple):
    noun: str
    suffixes: tuple[str, ...]
    signature: str
    """A pattern for how its text begins, by which a pipe is known too."""


_COMMENTS = r"(?:(?:#|//).*\s+)*+"

FRAMES = FileKind("a .frames file", (".frames",), r"ttt frames \d")
CAST = FileKind(
    "a cast",
    (".cast",),
    # A header and an event, or the document of version 1. A log of games has neither.
    rf'{_COMMENTS}\{{(?:(?=.*"version").*\s+{_COMMENTS}|(?s:.*?)"stdout"\s*:\s*\[\s*)\[\s*[-\d]',
)
SAVED_OUTPUT = FileKind("saved output", (".ans", ".ansi"), r"\x1b")
_KINDS = (FRAMES, CAST, SAVED_OUTPUT)


def kind_by_name(path: Path) -> FileKind | None:
    return next((kind for kind in _KINDS if path.suffix.lower() in kind.suffixes), None)


def kind_by_content(head: str) -> FileKind | None:
    """From `TextInput.head`. None for any other file, such as a game record."""
    return next((kind for kind in _KINDS if re.match(kind.signature, head.lstrip())), None)
