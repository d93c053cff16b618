"""The steps that only a tape has."""

from typing import NamedTuple

from ..script.steps import Place, Step, Wait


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
