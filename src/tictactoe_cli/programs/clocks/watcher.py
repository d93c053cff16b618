"""How the virtual clock learns what the program does, apart from what each Python reports."""

from typing import NamedTuple, Protocol

from ..process.program import Program
from ..process.thread_activity import IDLE, UNPREDICTABLE, Activity, Snapshot

PYTHON_WAITS_OUTSIDE = "Python waits for a device or a named pipe"


class Observation(NamedTuple):
    now: int
    """Later than asked only if the watcher has let its own timers run."""
    snapshot: Snapshot | None
    """None unless the program is at rest."""
    is_hopeless: bool = False
    """Whether it will not come to rest unless time passes."""


class Waiting(NamedTuple):
    """What a program at rest waits for, apart from the deadlines on the clock."""

    activity: Activity = IDLE
    cause: str = ""
    """Why the clock cannot jump, if it cannot. It names the program."""


class Watcher(Protocol):
    deadline: int | None
    """The earliest of the timers that it governs."""
    pause: float
    """How many seconds to wait for output before the next look."""
    worker: str
    """The name of the process that was last seen at work."""
    obstacle: str
    """Why only Python is on the clock, if that is so."""
    real_time: str
    """Where a program that is on the clock gets the real time all the same, if one does."""

    def look(self, now: int, limit: int, left_out: set[int], *, is_late: bool) -> Observation:
        """Bring the program to the time `now`, and look at its threads but those `left_out`.

        While nothing happens that anybody could see, its time may go on to `limit`. If the look
        `is_late`, time passes although the program is at work.
        """

    def waits(self, threads: Snapshot) -> Activity:
        """What some threads of the last snapshot wait for, with any timer as `TIMER`."""

    def waiting(self, snapshot: Snapshot, of_pythons: Activity) -> Waiting:
        """After a look that found it at rest."""

    def is_idle(self, snapshot: Snapshot) -> bool:
        """Whether a Python may go on at a new time without another look."""


class ProcessWatcher:
    """Where there is no tracer. It governs no timer, and only tells that there may be one."""

    deadline: int | None = None
    real_time = ""

    def __init__(self, program: Program, obstacle: str) -> None:
        self._program, self.obstacle, self.worker = program, obstacle, program.name
        self._previous: Snapshot | None = None
        self._connection = ""
        self.pause = 0.0

    def look(self, now: int, limit: int, left_out: set[int], *, is_late: bool) -> Observation:
        previous, self._previous = self._previous, self._program.processes.snapshot(left_out)
        is_running = any(thread.is_running for thread in self._previous)
        self.pause = min(2 * self.pause + 0.0001, 0.02) if is_running else 0
        return Observation(now, previous if previous == self._previous and not is_running else None)

    def waits(self, threads: Snapshot) -> Activity:
        return self._program.processes.waits(threads)

    def waiting(self, snapshot: Snapshot, of_pythons: Activity) -> Waiting:
        processes, activity, cause = self._program.processes, of_pythons, ""
        for thread in snapshot:
            activity |= (awaited := self.waits(frozenset([thread])))
            if awaited & UNPREDICTABLE:
                cause = f"{processes.name_of(thread.pid)} is not traced"
        if Activity.NETWORK in activity:
            self._connection = f"{self._program.name} has connected to something outside"
        elif Activity.OUTSIDE in of_pythons:
            cause = cause or PYTHON_WAITS_OUTSIDE
        return Waiting(activity, self._connection or cause)

    def is_idle(self, snapshot: Snapshot) -> bool:
        supervisor = self._program.processes.supervisor
        return bool(snapshot) and all(thread.pid == supervisor for thread in snapshot)
