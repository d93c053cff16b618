"""Keys for a program that only polls for them, and so is never seen to read.

From outside it looks like any job. So a key that has waited too long is offered: it is sent without
echo, and taken back if the program leaves it. If it stayed, a later prompt could throw it away, and
we could not tell a command that the shell took from a password.
"""

from dataclasses import dataclass, field

from ...frames.key_decoding import InputEvent
from .. import pacing
from ..process.processes import ProcessTree
from ..time_units import SECOND
from .strokes import Mode

# In seconds.
_COUNT_EVERY = 0.5
_SHORTEST_OFFER = 0.1
"""A program that sleeps can only be a reader that we cannot see, which takes a key at once."""
_WAKES_OF_A_POLLER = 4
"""A program that starts, and then sleeps in one stretch, has fewer."""
_WAKES_FOR_AN_OFFER = 2
"""The first of them may have begun before the offer."""


class Wakes:
    """Counts the stretches of time in which a program has run, while a key is kept back."""

    def __init__(self, processes: ProcessTree, now: float) -> None:
        self._processes, self._threads = processes, processes.snapshot()
        self.since = self._counted_at = now
        self.count = 0

    def look(self, now: float) -> None:
        if now >= self._counted_at + _COUNT_EVERY:
            before, self._threads = self._threads, self._processes.snapshot()
            self.count, self._counted_at = self.count + (self._threads != before), now


@dataclass
class Offer:
    inputs: list[InputEvent]
    """A whole line, or one key."""
    time: float
    size: int
    """How many bytes the terminal holds while nobody has taken any."""
    wakes_before: int
    output: list[tuple[bytes, float]] = field(default_factory=list)
    """With its times. The session gets it later, after the keys if those were taken."""

    def is_over(self, wakes: int, now: float) -> bool:
        """Whether the program has had its chance."""
        may_poll = self.wakes_before >= _WAKES_OF_A_POLLER
        longest = pacing.READER_TIMEOUT / SECOND if may_poll else _SHORTEST_OFFER
        return now >= self.time + longest or wakes >= self.wakes_before + _WAKES_FOR_AN_OFFER

    @property
    def is_one_key(self) -> bool:
        first, *rest = self.inputs
        return not (rest or (first.is_text and len(first.value) > 1))

    @property
    def mode(self) -> Mode:
        """How it counts if it was taken: a line is a password unless the screen has shown it."""
        if self.is_one_key:
            return Mode.RAW
        text = b"".join(input.code(False) for input in self.inputs).rstrip()
        is_shown = text in b"".join(output for output, _ in self.output)
        return Mode.ECHO if is_shown else Mode.POLLED
