"""The driver's end of its line to the tracer, which runs in the supervisor: see tracer/."""

import marshal
import socket
from importlib.util import find_spec
from itertools import count
from typing import NamedTuple

from ...errors import CaptureError
from ...errors.messages import for_caller
from ..process.processor import TRACING
from ..process.thread_activity import IDLE, Activity, Snapshot, Thread
from .watcher import PYTHON_WAITS_OUTSIDE, Observation, Waiting

_MAX_MESSAGE = 1 << 17
# The tracer waits so long for the program to come to rest, or the second time if the clock is late.
_PATIENCE, _SHORT_PATIENCE = 0.05, 0.005


class TracerSettings(NamedTuple):
    """The first message. Dates are microseconds since 1970."""

    date: int | None
    """The date of all programs, or None for the real one."""
    python_date: int
    clock_socket: str
    """The path that each Python connects to."""


class RestState(NamedTuple):
    """Of a program at rest. Each text is a cause that names a process, or is empty."""

    reads_keys: bool
    has_deadline: bool
    real_timer: str
    outside: str
    connection: str


class Request(NamedTuple):
    serial: int
    left_out: set[int]
    now: int
    limit: int
    """The clock may go on to here, as long as there is no output and the state is `expected`."""
    expected: tuple[bool | str, ...]
    seconds: float
    is_at_real_speed: bool


class Report(NamedTuple):
    serial: int
    now: int
    refusal: str
    """What a process has tried that cannot be done under a tracer."""
    real_time: str
    state: tuple[bool, bool, str, str, str] | None
    """None if the program is at work."""
    deadline: int | None
    sleepers: list[tuple[int, int, int, bool, bool]]
    """Each thread of a Python, and each other process as a whole: its two ids, a number that
    changes when it runs, and whether the process reads keys and has a timer."""
    worker: str
    spins_slowly: bool


def obstacle_here() -> str:
    """Why no program can be traced on this machine, if that is so."""
    if TRACING is None:
        return "tracing needs Linux on x86-64 or arm64, without emulation"
    return "" if find_spec("_ctypes") else "this Python has no ctypes"


class TracerWatcher:
    pause = 0.0
    obstacle = ""

    def __init__(self, settings: TracerSettings) -> None:
        self._socket, self.theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.send(marshal.dumps(tuple(settings)))
        self._serials = count()
        self._state = RestState(False, False, "", "", "")
        self._sleepers: list[tuple[int, int, int, bool, bool]] = []
        self.deadline: int | None = None
        self.worker = self.real_time = ""

    def close(self) -> None:
        self._socket.close()
        self.theirs.close()

    def look(self, now: int, limit: int, left_out: set[int], *, is_late: bool) -> Observation:
        seconds = _SHORT_PATIENCE if is_late else _PATIENCE
        report = self._ask(
            Request(next(self._serials), left_out, now, limit, self._state[:], seconds, is_late)
        )
        if report.refusal:
            advice = for_caller(command="leave out --virtual-time", python="use real_time=True")
            raise CaptureError(
                f"{report.refusal} on the virtual clock; for the real clock, {advice}",
                option="real_time",
            )
        self.deadline, self.worker = report.deadline, report.worker or self.worker
        self.real_time = report.real_time
        if report.state is None:
            return Observation(report.now, None, report.spins_slowly)
        self._state = RestState(*report.state)
        self._sleepers = report.sleepers
        threads = (Thread(pid, each, False, used) for pid, each, used, *_ in report.sleepers)
        return Observation(report.now, frozenset(threads))

    def waits(self, threads: Snapshot) -> Activity:
        activity, ids = IDLE, {thread.id for thread in threads}
        for _, thread, _, reads_keys, has_timer in self._sleepers:
            activity |= Activity.KEYS if reads_keys and thread in ids else IDLE
            activity |= Activity.TIMER if has_timer and thread in ids else IDLE
        return activity

    def waiting(self, snapshot: Snapshot, of_pythons: Activity) -> Waiting:
        """What else might wake a program that reads keys is an extra, such as a watched file."""
        state, activity = self._state, of_pythons
        if Activity.NETWORK in activity:  # to a Python, a server of the program's may seem outside
            activity ^= Activity.NETWORK
        if state.reads_keys:
            activity |= Activity.KEYS
        outside = "" if Activity.KEYS in activity else state.outside
        if Activity.OUTSIDE in of_pythons:
            outside = PYTHON_WAITS_OUTSIDE
        for cause, kind in (
            (outside, Activity.OUTSIDE),
            (state.real_timer, Activity.TIMER),
            (state.connection, Activity.NETWORK),
        ):
            if cause:
                activity |= kind
        return Waiting(activity, state.connection or state.real_timer or outside)

    def is_idle(self, snapshot: Snapshot) -> bool:
        """The tracer must have the new time first, for Python's libraries in C."""
        return False

    def _ask(self, request: Request) -> Report:
        try:
            self._socket.send(marshal.dumps(tuple(request)))
            while True:  # after Ctrl+C, an earlier report may still be unread
                report = Report(*marshal.loads(self._socket.recv(_MAX_MESSAGE)))
                if report.serial == request.serial:
                    return report
        except (EOFError, ConnectionError):
            raise CaptureError("the process that supervised the program was killed") from None
