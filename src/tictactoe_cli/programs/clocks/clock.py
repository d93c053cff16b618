"""What a clock does for the driver. Nothing that waits needs to know which clock it has."""

from collections.abc import Iterator
from typing import Protocol

from ..pacing import ClockPacing
from ..process.program import Program
from ..process.thread_activity import Activity, Snapshot


class Output(Protocol):
    """Where a clock puts the program's output and its time. It is the driver's `Display`."""

    now: int
    written: int
    written_at: int
    is_finished: bool
    clock: str

    def advance(self, now: int) -> None: ...

    def write(self, output: bytes) -> None: ...

    def take_answers(self) -> bytes: ...


class Clock(Protocol):
    """Starts a program, lets its time pass, and gives its output to the display."""

    name: str
    """For the frames and the summary."""
    pacing: ClockPacing
    program: Program

    def start(self) -> Iterator[None]:
        """Let the program load. That is no part of the frames. It yields as `run` does."""

    def run(self, until: int) -> Iterator[None]:
        """Let the program run until something happens, and no later than `until`.

        If that takes long, it yields now and then. The display may be read at those moments.
        """

    def stop_standing_still(self) -> None:
        """Make a `run` that has yielded wait no longer for the program to come to rest."""

    def now(self) -> int:
        """The present. The display's time falls behind it while nobody calls `run`."""

    def skip(self, duration: int) -> None:
        """Let so much time count as passed, if it would otherwise have to be waited for."""

    def drift(self) -> int:
        """How far to `run` beyond the present, each few milliseconds that nobody is waiting."""

    def rest_since(self, moment: int) -> int:
        """For how much of the time since `moment` the program is known to have been at rest."""

    def activity(self, left_out: Snapshot = frozenset()) -> Activity:
        """What the program is doing. Threads that are `left_out` need not be counted."""

    def snapshot(self) -> Snapshot:
        """The program's threads. It differs from an earlier one if any of them has run since."""

    def waits_of(self, pid: int) -> Activity:
        """What one of its processes waits for."""

    def wants_keys(self) -> bool:
        """Whether the program reads keys, or seems to poll for them."""

    def begin_shutdown(self) -> None:
        """From now on the program has only a short time for its work."""

    def summary(self) -> list[str]:
        """Which clock this was, and whatever made it less than exact."""

    def close(self) -> None:
        """Kill whatever still runs."""
