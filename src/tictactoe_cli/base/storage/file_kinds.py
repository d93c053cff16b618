"""Tells recordings, tapes and files of frames from each other, and from game records."""

import re
from pathlib import Path
from typing import NamedTuple

from .reading import InputFile
from .text import TextInput
from .unpacking import SUFFIXES


class FileKind(NamedTuple):
    noun: str
    suffixes: tuple[str, ...]
    signature: str
    """A pattern for how its text begins, by which a pipe is known too."""
    advice: str = "open it with `ttt render` or `ttt replay`"


_COMMENTS = r"(?:(?:#|//).*\s+)*+"
_CONVERT = "convert it to an asciicast, which `ttt render` and `ttt replay` read"

FRAMES = FileKind("a .frames file", (".frames",), r"ttt frames \d")
CAST = FileKind(
    "a cast",
    (".cast",),
    # A header and an event, or the document of version 1. A log of games has neither.
    rf'{_COMMENTS}\{{(?:(?=.*"version").*\n\s*{_COMMENTS}|(?s:.*?)"stdout"\s*:\s*\[\s*)\[\s*[-\d]',
)
# Escapes anywhere, if no byte of a binary file comes before them.
SAVED_OUTPUT = FileKind("saved output", (".ans", ".ansi"), r"\x1b|[^\0-\x06\x1b]*+\x1b[][()_7=]")
TAPE = FileKind(
    "a vhs tape",
    (".tape",),
    rf"""{_COMMENTS}(?:Output \S*[./]|Require \w|Set [A-Z]\w+ |Type(?:@\S+)? ["'`]|Hide\n)""",
    "run it with `ttt tape FILE`",
)
TERMINALIZER = FileKind(
    "a Terminalizer recording", (), rf"{_COMMENTS}config:\n(?s:.*)^records:\n", _CONVERT
)
TTYREC = FileKind("a ttyrec", (".ttyrec",), "(?!)")  # not text: see `_is_ttyrec`
# The words of its first line are translated, and what is in the brackets is not.
SCRIPT_LOG = FileKind(
    "a log of script",
    (),
    r'Script started on |.{0,80}\d:\d\d:\d\d.{0,40} \[(?:(?:COMMAND|TERM|TTY)="|<.*>\])',
)
SCRIPT_TIMING = FileKind(
    "a timing file of script",
    (".timing",),
    rf"{_COMMENTS}(?:\d+\.\d{{3,}}\s+\d+\s*$|[HOIS]\s+\d+\.\d{{3,}}\s+\w)",
)
_KINDS = (FRAMES, CAST, TAPE, TERMINALIZER, TTYREC, SCRIPT_LOG, SCRIPT_TIMING, SAVED_OUTPUT)
_SOURCE_SUFFIXES = ".py .sh .bash .zsh .fish .js .mjs .ts .rb .pl .lua .php .go .rs .c .cpp .java"


def kind_of(input: InputFile) -> FileKind | None:
    """By its suffix, else by how it begins. None for any other file, such as a game record."""
    if kind := kind_by_name(input.path):
        return kind
    if _is_ttyrec(input.stream().peek()):
        return TTYREC
    return kind_by_content(TextInput(input, legacy=False).head)


def kind_by_name(path: Path) -> FileKind | None:
    name = unpacked_name(path)
    return next((kind for kind in _KINDS if name.suffix.lower() in kind.suffixes), None)


def unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in SUFFIXES else path


def is_source_code(path: Path) -> bool:
    """By its suffix alone. So this only explains a file that could not be read as anything."""
    return path.suffix.lower() in _SOURCE_SUFFIXES.split() and path.is_file()


def kind_by_content(head: str) -> FileKind | None:
    """From `TextInput.head`."""
    return next((kind for kind in _KINDS if re.match(kind.signature, head.lstrip(), re.M)), None)


def _is_ttyrec(start: bytes) -> bool:
    """Each output has three words before it: seconds, microseconds and its length."""
    microseconds, length = (int.from_bytes(start[at : at + 4], "little") for at in (4, 8))
    end = 12 + length
    # The next record is of about the same time. The only one may be cut off.
    is_followed = len(start) < end + 4 or start[3] == start[end + 3]
    is_header = start[3:4] > b"\0" and microseconds < 10**6 and 0 < length < 2**16
    return len(start) > 12 and is_header and is_followed
