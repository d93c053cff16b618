"""Reads the value of a setting, after `Set` or after a file's name."""

import os
import re
from pathlib import Path

from ..script import words
from ..script.keys import KeysParser
from ..script.words import fault_at, faults_at
from ..time_units import SECOND
from .settings import SETTINGS
from .steps import OwnStep

_BOOLEAN = re.compile(r"""(["'`]?)(true|false)\1(?!\S)""")
_WORD = re.compile(r"\S+")
_PATH = re.compile(r"(?![\"'`{])\S*/\S*")
"""vhs would end it early, or take it for a pattern."""


def read_value(parser: KeysParser[OwnStep], name: str, folder: Path) -> object:
    """A file is looked for in `folder`."""
    lexer, setting = parser.lexer, SETTINGS[name]
    place, flag = lexer.place(), setting.flag
    if flag and flag.is_switch:
        stated = None if lexer.is_at_line_end else lexer.take(_BOOLEAN)
        return setting.turns_on == (not stated or stated[2] == "true")
    if lexer.is_at_line_end:
        # A colour without quotes looks like a comment.
        text = (name == "MarginFill" and lexer.take_rest_of_line()) or None
    elif flag and flag.placeholder.startswith("SECONDS") and lexer.peek(words.TIME):
        return parser.time(name) / SECOND
    elif name != "WaitPattern" and (path := lexer.take(_PATH)):
        text = path[0]
    elif setting.is_vhs or lexer.peek(words.QUOTE):
        text = words.value_of(word) if (word := lexer.take(words.VALUE)) else None
    else:
        text = word[0] if (word := lexer.take(_WORD)) else None
    if text is None:
        raise fault_at(place, f"{name} needs a value")
    if flag and "FILE" in flag.placeholder:
        text = _in_folder(text, folder)
    with faults_at(place):
        value = setting.read(text)
    return (value,) if flag and flag.is_repeatable else value


def _in_folder(text: str, folder: Path) -> str:
    """`text` is a name, FILE or FILE:NAME. A file of that name in another folder is not meant."""
    names = text, text.rpartition(":")[0]
    is_file = any(os.path.isfile(at / name) for at in (folder, Path()) for name in names)  # noqa: PTH113 (never raises)
    return str(folder / text) if is_file and folder != Path() else text
