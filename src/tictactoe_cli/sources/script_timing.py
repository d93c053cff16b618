"""The syntax of the timing file of util-linux's `script`, in its classic and its advanced form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.storage.reading import InputFile
from ..base.storage.text import TextInput, is_comment

OUTPUT, INPUT, HEADER, BROKEN = "O", "I", "H", "?"

_LONGEST_LINE = 2**16  # script itself stops at 8 KB
_DELAY = r"(-?\d{1,11}(?:\.\d*)?)"
# A line of the classic form is one of output, without its letter.
_DATA = re.compile(rf"\s*(?:([OI])\s+)?{_DELAY}\s+(\d{{1,12}})\s*$", re.ASCII)
_NOTE = re.compile(rf"\s*([SH])\s+{_DELAY}\s+(\w+) ?(.*)$", re.ASCII)


class Step(NamedTuple):
    line: int
    type: str
    delay: float = 0
    """In seconds since the step before, of any type."""
    length: int = 0
    """The bytes of output or input, which are in a log."""
    name: str = ""
    value: str = ""


def steps_in(timing: InputFile) -> Iterator[Step]:
    for number, line in enumerate(TextInput(timing, legacy=False).lines(_LONGEST_LINE), 1):
        if found := _DATA.match(line):
            yield Step(number, found[1] or OUTPUT, max(float(found[2]), 0), int(found[3]))
        elif found := _NOTE.match(line):
            yield Step(number, found[1], max(float(found[2]), 0), 0, found[3], found[4].rstrip())
        elif line.strip() and not is_comment(line):
            yield Step(number, BROKEN)


def headers_in(timing: InputFile) -> dict[str, Step]:
    """Those before the first output or input, by their names. The classic form has none."""
    headers = {}
    for step in steps_in(timing):
        if step.type in (OUTPUT, INPUT):
            break
        if step.type == HEADER:
            headers[step.name] = step
    return headers
