"""The steps that keys and tapes are read into, and that the runner carries out."""

import re
from typing import NamedTuple

from ..driver.keyboard import Key
from ..driver.times import SECOND

TYPING_PAUSE = SECOND // 20


class Place(NamedTuple):
    source: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.source}, line {self.line}, column {self.column}"


class Press(NamedTuple):
    key: Key
    pause: int
    place: Place


class Sleep(NamedTuple):
    pause: int


class Wait(NamedTuple):
    pattern: re.Pattern[str]
    whole_screen: bool
    timeout: int | None
    place: Place


class Show(NamedTuple):
    shown: bool


class Marker(NamedTuple):
    name: str


Step = Press | Sleep | Wait | Show | Marker
