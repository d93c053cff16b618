"""Keys and clicks, from what prompt_toolkit reads on each system."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from prompt_toolkit.key_binding import KeyPress


class Click(NamedTuple):
    """A press of the left button, at a column and a row counted from 0."""

    x: int
    y: int


Key = str | Click
"""A character in lower case, or a name such as "enter", "left" or "c-c"."""

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab", "c-d": "q"}
# The same keys on a Ukrainian keyboard, then the letters that look or sound like A, B and D.
# The key of D types в, which is a column first.
_LATIN = str.maketrans("фисгрйкміет" + "авбд", "abcuhqrvstn" + "abbd")
_SGR_CLICK = re.compile(r"\x1b\[<0;(\d+);(\d+)M")
_X10_CLICK = re.compile(r"\x1b\[M (.)(.)")
_WINDOWS_CLICK = re.compile(r"LEFT;MOUSE_DOWN;(\d+);(\d+)")


def stdin_is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def in_latin(text: str) -> str:
    return text.lower().translate(_LATIN)


def decode_keys(presses: Iterable[KeyPress]) -> Iterator[Key]:
    """The keys in `presses`, which arrived together."""
    before = ""
    for press in presses:
        name = getattr(press.key, "value", press.key)
        if (before, name) == ("escape", "[") or (before == "sequence" and " " <= name < "@"):
            # The library spells out a sequence that it does not know, and ESC [ 1 A is no move.
            name = "sequence"
        elif before == "sequence" or (before, name) == ("c-m", "c-j"):
            pass
        elif not name.startswith("<") or name == "<":
            yield _NAMES.get(name) or in_latin(name)
        elif click := _click(press.data):
            yield click
        before = name


def _click(report: str) -> Click | None:
    if found := _SGR_CLICK.fullmatch(report):
        return Click(int(found[1]) - 1, int(found[2]) - 1)
    if found := _X10_CLICK.fullmatch(report):
        # A byte over 127 is no UTF-8, and arrives as a surrogate.
        return Click(ord(found[1]) % 256 - 33, ord(found[2]) % 256 - 33)
    if found := _WINDOWS_CLICK.fullmatch(report):
        return Click(int(found[1]), int(found[2]))
    return None
