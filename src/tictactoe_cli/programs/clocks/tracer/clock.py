"""The tracer's time, and the deadlines that are set on it. All times are in nanoseconds."""

import errno
import time
from collections.abc import Callable

from .tracees import Process, Tracee

SECOND, MILLISECOND, MICROSECOND = 10**9, 10**6, 10**3
UPTIME = 1000 * SECOND
"""Where the monotonic clocks begin, as in injected/."""
REALTIME, MONOTONIC = 0, 1
DATE_CLOCKS = (REALTIME, 5, 11)  # also REALTIME_COARSE and TAI
CLOCKS = (*DATE_CLOCKS, MONOTONIC, 4, 6, 7)  # also MONOTONIC_RAW, MONOTONIC_COARSE and BOOTTIME
"""The rest count processor time, which needs no help, or wake a machine that is suspended."""
_SHORTEST_WAIT = 50 * MICROSECOND  # the slack that Linux gives a real one


class Deadline:
    def __init__(self, at: int, now: int, thread: Tracee, expire: Callable[[], None]) -> None:
        self.at, self._set_at, self.thread, self.expire = at, now, thread, expire

    def order(self) -> tuple[object, ...]:
        """Of equal deadlines the oldest expires first, and then that of the oldest thread."""
        return self.at, self._set_at, self.thread.rank


class TracerClock:
    def __init__(self, date: int | None) -> None:
        """Without a `date`, programs get the real one."""
        self.now = 0
        self.is_at_real_speed = False
        """Whether time passes although the program is at work."""
        self.follows_real_date = date is None
        self.epoch = date or 0
        self.deadlines: dict[object, Deadline] = {}
        """By the thread or the timer that each belongs to."""
        self.catch_up()

    def catch_up(self) -> None:
        """Keep the date ahead of the real one, or `make` would find files from the future.

        It moves by whole seconds, so that seconds tick at the same moments of every run. It gets
        a second to spare, so that it seldom has to move again.
        """
        if self.is_behind(self.epoch):
            self.epoch = ((time.time_ns() - self.now) // SECOND + 2) * SECOND

    def is_behind(self, epoch: int) -> bool:
        return self.follows_real_date and epoch + self.now < time.time_ns()

    def read(self, process: Process, clock: int) -> int:
        return self.now + (process.epoch if clock in DATE_CLOCKS else UPTIME)

    def after(self, length: int) -> int:
        """The end of a wait. A real one ends a little late, and Rust spins until it has."""
        return self.now + max(length, _SHORTEST_WAIT) + 1

    def at(self, process: Process, clock: int, reading: int) -> int:
        """The end of a wait until `clock` shows `reading`."""
        return self.now + reading - self.read(process, clock) + 1

    def set(self, owner: object, thread: Tracee, at: int, expire: Callable[[], None]) -> None:
        self.deadlines[owner] = Deadline(at, self.now, thread, expire)

    def cancel(self, owner: object) -> None:
        self.deadlines.pop(owner, None)

    def earliest(self) -> tuple[object, Deadline] | None:
        return min(self.deadlines.items(), key=lambda item: item[1].order(), default=None)


def read_time(process: Process, address: int, unit: int = 1) -> int:
    """A `timespec` or, with the unit of a microsecond, a `timeval`."""
    seconds, parts = process.unpack("qq", address)
    if seconds < 0 or not 0 <= parts * unit < SECOND:
        raise OSError(errno.EINVAL, "not a time")
    return seconds * SECOND + parts * unit


def write_time(process: Process, address: int, length: int, unit: int = 1) -> None:
    process.pack("qq", address, min(length // SECOND, 2**63 - 1), length % SECOND // unit)
