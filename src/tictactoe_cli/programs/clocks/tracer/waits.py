"""Sleeps, and waits with a timeout.

The kernel gets the call without its timeout, so files, threads and signals end the wait as they
always do. If our clock reaches the deadline first, we interrupt the call and change its result.
"""

import errno
from collections.abc import Callable
from functools import partial

from ...process.proc import has_signal, read_field, read_proc
from . import interruptions
from .clock import (
    MICROSECOND,
    MILLISECOND,
    MONOTONIC,
    REALTIME,
    SECOND,
    TracerClock,
    read_time,
    write_time,
)
from .interruptions import REPEAT_ALWAYS, REPEAT_IF_ASKED, REPEAT_UNLESS_HANDLED, RESUME
from .kernel import ALWAYS, INTERRUPT, if_given, if_within, ptrace
from .readings import FOREVER_AT
from .tracees import Call, Handlers, Tracee

_INTERRUPTED = (-errno.EINTR, REPEAT_IF_ASKED, REPEAT_ALWAYS, REPEAT_UNLESS_HANDLED, RESUME)

_FUTEX_WAIT, _FUTEX_LOCK_PI, _FUTEX_REALTIME = 0, 6, 256
_FUTEX_WAITS_UNTIL = (9, 11, 13)  # WAIT_BITSET, WAIT_REQUEUE_PI and LOCK_PI2
_FUTEX_INTERRUPTED = "futex", REPEAT_IF_ASKED
_SLEEP_CLOCKS = (REALTIME, MONOTONIC, 7, 11)  # also BOOTTIME and TAI
_RELATIVE, _REFUSED = -1, -2
_SHORTEST_MONITOR_NAP, _LONGEST_GO_NAP = 20 * MICROSECOND, 10 * MILLISECOND


def _clock_of_futex(call: Call) -> int:
    operation = call.integer(1) & 0x7F
    if operation in _FUTEX_WAITS_UNTIL:
        return REALTIME if call.integer(1) & _FUTEX_REALTIME else MONOTONIC
    # The other operations have a count where these have their timeout.
    return {_FUTEX_WAIT: _RELATIVE, _FUTEX_LOCK_PI: REALTIME}.get(operation, _REFUSED)


def _clock_of_sleep(call: Call) -> int:
    if call.integer(0) not in _SLEEP_CLOCKS:
        return _REFUSED
    return call.integer(0) if call.integer(1) & 1 else _RELATIVE


def _clock_in(argument: int) -> Callable[[Call], int]:
    return lambda call: clock if (clock := call.integer(argument)) in (0, 1) else _REFUSED


class _Timeout:
    """How a system call takes its timeout."""

    def __init__(
        self,
        argument: int,
        error: int = 0,
        *,
        unit: int = 1,
        clock: Callable[[Call], int] = lambda call: _RELATIVE,
        is_updated: bool = False,
        remainder: int | None = None,
    ) -> None:
        self.argument, self.result = argument, -error
        self.unit = unit
        """Milliseconds are given as a number, and finer times by a pointer."""
        self.clock = clock
        """Gives the clock that the timeout is a reading of, unless it is a length."""
        self.is_updated = is_updated
        """Whether the call writes the time that is left over its timeout."""
        self.remainder = remainder
        """For a sleep, the argument that gets the time that is left."""


_TIMEOUTS = {
    "nanosleep": _Timeout(0, remainder=1),
    "clock_nanosleep": _Timeout(2, clock=_clock_of_sleep, remainder=3),
    "poll": _Timeout(2, unit=MILLISECOND),
    "ppoll": _Timeout(2, is_updated=True),
    "select": _Timeout(4, unit=MICROSECOND, is_updated=True),
    "pselect6": _Timeout(4, is_updated=True),
    "epoll_wait": _Timeout(3, unit=MILLISECOND),
    "epoll_pwait": _Timeout(3, unit=MILLISECOND),
    "epoll_pwait2": _Timeout(3),
    "futex": _Timeout(3, errno.ETIMEDOUT, clock=_clock_of_futex),
    "futex_waitv": _Timeout(3, errno.ETIMEDOUT, clock=_clock_in(4)),
    "futex_wait": _Timeout(4, errno.ETIMEDOUT, clock=_clock_in(5)),
    "rt_sigtimedwait": _Timeout(2, errno.EAGAIN),
    "semtimedop": _Timeout(3, errno.EAGAIN),
    "mq_timedsend": _Timeout(4, errno.ETIMEDOUT, clock=lambda call: REALTIME),
    "mq_timedreceive": _Timeout(4, errno.ETIMEDOUT, clock=lambda call: REALTIME),
    "io_getevents": _Timeout(4),
    "io_pgetevents": _Timeout(4),
}


class _Wait:
    def __init__(self, call: Call, until: int, is_relative: bool) -> None:
        self.name, self.arguments = call.name, call.arguments
        self.until, self.is_relative = until, is_relative
        self.is_due = False


class Waits:
    def __init__(self, clock: TracerClock, is_busy: Callable[[], bool]) -> None:
        """While the program `is_busy` with long work, its speed counts for more than order."""
        self._clock, self._is_busy = clock, is_busy
        self._interrupted: dict[Tracee, _Wait] = {}
        """Waits that the kernel may be about to repeat. They keep their deadlines."""
        self._go_monitors: dict[Tracee, _Wait] = {}

    def handlers(self) -> Handlers:
        conditions = {
            name: if_within(timeout.argument, 1, 2**31 - 1)
            if timeout.unit == MILLISECOND
            else if_given(timeout.argument)
            for name, timeout in _TIMEOUTS.items()
        }
        conditions["nanosleep"] = conditions["clock_nanosleep"] = ALWAYS
        return {name: (condition, self._begin) for name, condition in conditions.items()}

    def on_signal(self, thread: Tracee, number: int) -> None:
        """A signal ends a wait only if it has a handler."""
        interruptions.on_signal(thread)
        if thread in self._interrupted:  # noqa: SIM102
            if has_signal(read_proc(f"{thread.id}/status"), "SigCgt", number):
                self._write_remainder(thread, self._interrupted.pop(thread))

    def on_suspend(self, thread: Tracee) -> None:
        if interruptions.on_suspend(thread):
            self._interrupted.pop(thread, None)
        elif wait := self._interrupted.get(thread):
            self._write_remainder(thread, wait)

    def on_exit(self, thread: Tracee) -> None:
        self._interrupted.pop(thread, None)
        self._go_monitors.pop(thread, None)
        self._clock.cancel(thread)

    def wake_go_monitors(self) -> None:
        """Go hands out work by a thread that keeps napping, so a build would stall with the clock.

        Only its runtime calls `nanosleep`, and does not mind how long that takes.
        """
        for thread, wait in self._go_monitors.items():
            _expire(thread, wait)
        self._go_monitors.clear()

    def _begin(self, call: Call) -> None:
        timeout, thread = _TIMEOUTS[call.name], call.thread
        earlier = self._interrupted.pop(thread, None)
        forever = call.process.record + FOREVER_AT
        if call.name == "nanosleep":
            # On Arm we cannot put a first argument back, and newer kernels repeat a call with ours.
            if call.arguments[0] == forever:
                call.arguments[0] = thread.sleep_address
            thread.sleep_address = call.arguments[0]
        if (clock := timeout.clock(call)) == _REFUSED:
            return
        if (given := _read_timeout(call, timeout)) <= 0:
            return  # it does not wait, or waits for ever, on any clock
        is_go_nap = call.process.is_go and call.name == "nanosleep" and given <= _LONGEST_GO_NAP
        if is_go_nap and given < _SHORTEST_MONITOR_NAP and self._is_busy():
            return  # a worker that gives way to another
        if clock != _RELATIVE:
            until = self._clock.at(call.process, clock, given)
        elif earlier and (earlier.name, earlier.arguments) == (call.name, call.arguments):
            until = earlier.until
        else:
            until = self._clock.after(given)
        wait = _Wait(call, until, clock == _RELATIVE)
        if timeout.remainder is None:
            call.change({timeout.argument: -1 if timeout.unit == MILLISECOND else 0})
        else:
            call.change({timeout.argument: forever, timeout.remainder: 0})
        thread.on_return = partial(self._end, wait)
        if is_go_nap:
            self._go_monitors[thread] = wait
        if until <= self._clock.now:
            _expire(thread, wait)
        else:
            self._clock.set(thread, thread, until, partial(_expire, thread, wait))

    def _end(self, wait: _Wait, call: Call) -> None:
        timeout, process, given = _TIMEOUTS[wait.name], call.process, wait.arguments
        self._clock.cancel(call.thread)
        self._go_monitors.pop(call.thread, None)
        result = call.result
        is_interrupted = result in _INTERRUPTED
        if is_interrupted and wait.is_due:
            result = timeout.result
        elif is_interrupted:
            # The kernel would resume the call without a timeout, so it has to begin again. And a
            # futex that has a timeout fails after any handler, even one that asks for a repeat.
            if result in (-errno.EINTR, RESUME) or (wait.name, result) == _FUTEX_INTERRUPTED:
                result = REPEAT_UNLESS_HANDLED
            if not timeout.is_updated:
                self._interrupted[call.thread] = wait
        # Compiled code relies on a system call to leave its arguments in their registers.
        call.change(dict(enumerate(given)), result)
        if timeout.is_updated:
            write_time(process, given[timeout.argument], self._left(wait), timeout.unit)
        if is_interrupted and wait.is_due and wait.name in ("select", "pselect6"):
            _clear_sets(call)

    def _left(self, wait: _Wait) -> int:
        return max(wait.until - 1 - self._clock.now, 0)

    def _write_remainder(self, thread: Tracee, wait: _Wait) -> None:
        argument = _TIMEOUTS[wait.name].remainder
        if argument and wait.is_relative and (address := wait.arguments[argument]):
            write_time(thread.process, address, self._left(wait))


def _read_timeout(call: Call, timeout: _Timeout) -> int:
    address = call.arguments[timeout.argument]
    if timeout.unit == MILLISECOND:
        return call.integer(timeout.argument) * MILLISECOND
    if not address:
        return 0
    if call.name == "select":  # which alone takes more microseconds than a second has
        seconds, parts = call.process.unpack("qq", address)
        return seconds * SECOND + parts * MICROSECOND if seconds >= 0 <= parts else 0
    return read_time(call.process, address)


def _expire(thread: Tracee, wait: _Wait) -> None:
    wait.is_due = True
    ptrace(INTERRUPT, thread.id, 0, 0)


def _clear_sets(call: Call) -> None:
    """As `select` does when it times out. It ignores files beyond the process's table."""
    if (count := call.integer(0)) > 64:
        count = min(count, int(read_field(read_proc(f"{call.thread.id}/status"), "FDSize") or 0))
    for address in filter(None, call.arguments[1:4]):
        call.process.write(address, bytes((count + 63) // 64 * 8))
