"""The steps that only a tape has."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..script.steps import Hide, Place, Show, Sleep, Step, Wait, WaitStill


class Scroll(NamedTuple):
    rows_back: int
    pause: int


class Screenshot(NamedTuple):
    path: str
    place: Place


class WaitForPrompt(NamedTuple):
    """A `Wait` without a pattern."""

    otherwise: Wait
    """What it means while a command reads keys, as that may have a prompt of its own."""


class EndOfCommand(NamedTuple):
    """Where a tape's transcript takes down the screen."""

    place: Place


OwnStep = Scroll | Screenshot | WaitForPrompt | EndOfCommand
TapeStep = Step | OwnStep
WAITS = Sleep, Wait, WaitStill, WaitForPrompt


def with_hidden(steps: Iterable[TapeStep]) -> Iterator[tuple[TapeStep, bool]]:
    """Each step, and whether the screen is hidden after it."""
    is_hidden = False
    for step in steps:
        if isinstance(step, Hide | Show):
            is_hidden = isinstance(step, Hide)
        yield step, is_hidden


def last_hide(steps: Iterable[TapeStep]) -> TapeStep | None:
    """If the tape ends hidden, the step from which on it is."""
    found = None
    for step, is_hidden in with_hidden(steps):
        found = (found or step) if is_hidden else None
    return found


def with_places(steps: Sequence[TapeStep]) -> Iterator[tuple[TapeStep, Place]]:
    """Each step, and where its command stands."""
    start = 0
    for end, step in enumerate(steps, 1):
        if isinstance(step, EndOfCommand):
            yield from ((each, step.place) for each in steps[start:end])
            start = end
