"""Reads the marks by which a tape's shell tells of its commands, for tapes and for `ttt record`.

The files in `startup/` print them in OSC 133: `started;command`, `missing;name` and `ended;status`.
The usual C and D would be confused with those of a shell that the tape starts.
"""

import re
from typing import NamedTuple

_MARK = re.compile(r"\x1b\]133;(?:(started|missing);?(.*?)|ended;([0-9]{1,3}))\a?", re.DOTALL)
_NOT_FOUND = 127
STARTS_A_JOB = re.compile(r"(?<![&<>|])&(?![&>])")
"""In a line that the shell is given. No mark tells of that."""


class Started(NamedTuple):
    command: str
    """Empty in bash, which does not say."""


class Missing(NamedTuple):
    name: str
    """Empty if only the status of 127 tells of it, which may follow a mark with the name."""


class Ended(NamedTuple):
    status: int

    @property
    def was_not_found(self) -> bool:
        return self.status == _NOT_FOUND


ShellMark = Started | Missing | Ended


def mark_in(control: str) -> ShellMark | None:
    if not (mark := _MARK.fullmatch(control)):
        return None
    kind, text, status = mark.groups()
    return Ended(int(status)) if status else Started(text) if kind == "started" else Missing(text)
