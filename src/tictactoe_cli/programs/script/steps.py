"""The steps that keys and tapes are read into, and that a test's calls become."""

from collections.abc import Iterable
from typing import NamedTuple

from ...base.patterns import AnyPattern, Pattern
from ...frames.frame import Size
from ...frames.keyboard import Key
from ...frames.search import Match, Position
from ...timeline.events import Caption
from ..driver.mouse import Gesture


class Place(NamedTuple):
    source: str
    line: int
    """0 for a call of a test."""
    column: int

    def __str__(self) -> str:
        return (
            f"{self.source}, line {self.line}, column {self.column}" if self.line else self.source
        )


class Press(NamedTuple):
    key: Key
    pause: int
    place: Place


class Paste(NamedTuple):
    text: str
    pause: int
    place: Place


class Send(NamedTuple):
    data: bytes
    pause: int
    place: Place


class Mouse(NamedTuple):
    gesture: Gesture
    targets: tuple[AnyPattern | Match | Position, ...]
    """Text or a pattern to find, or a column and a row from 0. A drag has two."""
    pause: int
    place: Place


class Resize(NamedTuple):
    size: Size
    pause: int
    place: Place


class Signal(NamedTuple):
    number: int
    pause: int
    place: Place


class Sleep(NamedTuple):
    pause: int


class Wait(NamedTuple):
    pattern: Pattern
    whole_screen: bool
    timeout: int | None
    place: Place


class WaitStill(NamedTuple):
    still_for: int
    timeout: int | None
    place: Place


class Hide(NamedTuple):
    place: Place


class Show(NamedTuple):
    place: Place


class Marker(NamedTuple):
    name: str


Input = Press | Paste | Send | Mouse | Resize | Signal
Step = Input | Sleep | Wait | WaitStill | Hide | Show | Marker | Caption


def captions_of(steps: Iterable[object]) -> list[str]:
    return [step.text for step in steps if isinstance(step, Caption)]


def largest_size(first: Size, steps: Iterable[object]) -> Size:
    """The size that holds the terminal through every `Resize`."""
    sizes = [first, *(step.size for step in steps if isinstance(step, Resize))]
    return max(columns for columns, _ in sizes), max(rows for _, rows in sizes)


def needs_transcript(steps: Iterable[object]) -> bool:
    return any(isinstance(step, Wait) and step.whole_screen for step in steps)
