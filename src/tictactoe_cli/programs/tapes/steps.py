"""The steps that only a tape has."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..script.steps import Hide, Place, Show, Step, Wait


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


OwnStep = Scroll | Screenshot | WaitForPrompt | EndOfCommand
TapeStep = Step | OwnStep


def with_hidden(steps: Iterable[TapeStep]) -> Iterator[tuple[TapeStep, bool]]:
    """Each step, and whether the screen is hidden after it."""
    is_hidden = False
    for step in steps:
        if isinstance(step, Hide | Show):
            is_hidden = isinstance(step, Hide)
        yield step, is_hidden
