"""The steps that keys and tapes are read into, and that the runner carries out."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from ..driver.time_units import SECOND
from ..frames.frame import Size
from ..frames.keyboard import Key
from ..timeline.events import Caption

TYPING_PAUSE = SECOND // 20


class Pattern(Protocol):
    @property
    def pattern(self) -> str: ...

    def search(self, text: str, /) -> object: ...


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
    pattern: Pattern
    whole_screen: bool
    timeout: int | None
    place: Place


class Show(NamedTuple):
    shown: bool


class Marker(NamedTuple):
    name: str


class Click(NamedTuple):
    target: str | tuple[int, int]
    """Text to find, or a column and a row from 0."""
    pause: int
    place: Place


class Resize(NamedTuple):
    size: Size
    pause: int
    place: Place


class WaitStill(NamedTuple):
    still_for: int
    timeout: int | None
    place: Place


class Scroll(NamedTuple):
    rows_back: int
    pause: int


class Screenshot(NamedTuple):
    path: str
    place: Place


class EndOfCommand(NamedTuple):
    """Where a tape's transcript takes down the screen."""


Step = (
    Press
    | Click
    | Resize
    | Sleep
    | Wait
    | WaitStill
    | Show
    | Marker
    | Caption
    | Scroll
    | Screenshot
    | EndOfCommand
)


def captions_of(steps: Iterable[Step]) -> list[str]:
    return [step.text for step in steps if isinstance(step, Caption)]
