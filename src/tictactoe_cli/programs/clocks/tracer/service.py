"""The tracer's main loop, which serves both the traced threads and the driver.

The driver's end is clocks/tracing.py, whose `Settings`, `Request` and `Report` say what each field
of a message means. Messages are tuples, sent with `marshal`, and their times are microseconds.
"""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]
import fcntl
import marshal
import os
import resource
import select
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...process.proc import read_field, read_proc
from . import kernel
from .clock import MICROSECOND, TracerClock
from .rest import Rest
from .stops import Stops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = tuple[Any, ...]

_SIGNALS = {signal.SIGCHLD, signal.SIGIO}
_MAX_MESSAGE = 65536
_FORBIDDEN = "this system forbids tracing"
_PR_SET_TIMERSLACK = 29
# A thread goes to sleep without telling us, so we look again after a pause that doubles.
_FIRST_PAUSE, _LAST_PAUSE = 0.00002, 0.005
_BUSY_PAUSE = 0.001
"""In a build one stop soon follows another, and a look between them would be wasted."""
_SHORT_JUMPS = 10_000
"""To find out what each thread waits for is slow. Between multiples of this time we do without."""
_WORK_SECONDS = 0.01
_OUTPUT_SECONDS = 0.002
"""While the program is at work, the driver gets to read its output after so long."""


class Tracer:
    def __init__(self, driver: int, output: int) -> None:
        """`output` is the driver's end of the terminal, which tells whether any is unread."""
        self._driver, self._output = driver, output
        date, python_date, clock_socket = self._receive()
        os.set_inheritable(driver, False)
        os.set_inheritable(self._output, False)
        self._clock = TracerClock(None if date is None else date * MICROSECOND)
        self.stops = Stops(self._clock, python_date * MICROSECOND, clock_socket)
        self._rest = Rest(self._clock, self.stops.processes, os.ttyname(0))
        self._has_ended, self._work_noted_at = False, 0.0
        self._requests, self._unread_output = select.poll(), select.poll()
        self._requests.register(driver, select.POLLIN)
        self._unread_output.register(output, select.POLLIN)

    def obstacle(self) -> str:
        """Why nothing can be traced here, if that is known before it is tried."""
        status = read_proc("self/status")
        if read_field(status, "TracerPid") != "0":
            return "ttt is itself being traced"
        if not read_proc("self/syscall") or not read_field(status, "Seccomp"):
            return "this kernel cannot trace"
        # A container's own filter may refuse a call by killing the caller.
        if read_field(status, "Seccomp") == "0":
            return ""
        if not (trial := os.fork()):
            try:
                with suppress(OSError), kernel.borrowed(os.getpid(), 0):
                    pass
                kernel.ptrace(kernel.CONTINUE, 0, 0, 0)
                kernel.install_filter({})
                os._exit(0)
            finally:
                os._exit(1)
        return _FORBIDDEN if os.waitpid(trial, 0)[1] else ""

    def attach(self, program: int) -> str:
        """Trace the program, or say why that cannot be. No other thread may have started yet."""
        try:
            self.stops.attach(program)
        except OSError:
            return _FORBIDDEN
        signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
        fcntl.fcntl(self._driver, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(self._driver, fcntl.F_SETFL, os.O_ASYNC)
        kernel.system_call("prctl", _PR_SET_TIMERSLACK, 1, 0, 0, 0)
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # we keep files open for each thread
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        return ""

    def close(self) -> None:
        os.close(self._driver)
        os.close(self._output)

    def run(self, program: int, on_child: Callable[[int, int], None]) -> None:
        """Serve the driver until it goes, and then the program until it has ended."""

        def note(pid: int, status: int) -> None:
            self._has_ended |= pid == program and not os.WIFSTOPPED(status)
            on_child(pid, status)

        self.stops.on_child = note
        with suppress(EOFError, ConnectionError):
            while True:
                self._answer_requests()
                self._serve_until_asked()
        self.close()
        self._run_at_real_speed()

    def _answer_requests(self) -> None:
        while self._requests.poll(0):
            serial, left_out, *request = self._receive()
            self._rest.leave_out(left_out)
            os.write(self._driver, marshal.dumps((serial, *self._obey(*request))))

    def _serve_until_asked(self) -> None:
        while True:
            if self.stops.serve():
                if signal.sigtimedwait([signal.SIGIO], 0):
                    return
            elif signal.sigwaitinfo(_SIGNALS).si_signo == signal.SIGIO:
                return

    def _receive(self) -> Message:
        return tuple(marshal.loads(os.read(self._driver, _MAX_MESSAGE)))

    def _obey(
        self, now: int, limit: int, expected: Message, seconds: float, is_at_real_speed: bool
    ) -> Message:
        clock, stops, give_up = self._clock, self.stops, time.monotonic() + seconds
        clock.is_at_real_speed, had_ended = is_at_real_speed, self._has_ended
        if is_at_real_speed:
            stops.readings.slow_spinner = ""
            self._force(now * MICROSECOND)
        while self._come_to_rest(give_up):
            owner, deadline = clock.earliest() or (None, None)
            at = limit + 1 if deadline is None else deadline.at // MICROSECOND
            if at > now < limit and self._has_ended == had_ended:
                goal = min(at, limit)
                now = goal if self._may_jump(now, goal, expected) else now
            if deadline is None or at > now:
                stops.move_clock(now * MICROSECOND)
                stops.cores.on_rest()
                return self._report_rest(now)
            stops.move_clock(deadline.at)
            stops.cores.on_rest()
            clock.cancel(owner)
            deadline.expire()
            stops.cores.give_way()
        return self._report_work(now)

    def _may_jump(self, now: int, goal: int, expected: Message) -> bool:
        """Whether nothing has happened that the driver must hear of first."""
        if self._unread_output.poll(0) or self._has_python():
            return False
        is_short = now // _SHORT_JUMPS == goal // _SHORT_JUMPS
        return (is_short and not self.stops.connections.cause()) or self._state() == expected

    def _come_to_rest(self, give_up: float) -> bool:
        stops, pause, is_after_stop = self.stops, _FIRST_PAUSE, False
        output_due = time.monotonic() + _OUTPUT_SECONDS
        while True:
            if stops.serve():
                pause, is_after_stop = _FIRST_PAUSE, True
                stops.cores.give_way()
            elif is_after_stop and stops.cores.are_all_used:
                signal.sigtimedwait([signal.SIGCHLD], _BUSY_PAUSE)
                is_after_stop = False
            elif self._rest.is_reached():
                if not (stops.serve() or self._has_passed_on_input()):
                    if not stops.start_newcomer():
                        return True
                    stops.cores.give_way()
            else:
                signal.sigtimedwait([signal.SIGCHLD], pause)
                pause = min(2 * pause, _LAST_PAUSE)
            if (now := time.monotonic()) > output_due:
                output_due = now + _OUTPUT_SECONDS
                self._note_work()
                if now > give_up or self._unread_output.poll(0):
                    return False

    def _note_work(self) -> None:
        if (now := time.monotonic()) > self._work_noted_at + _WORK_SECONDS:
            self._work_noted_at = now
            self.stops.on_work()

    def _has_passed_on_input(self) -> bool:
        """Whether that has woken a thread, on a terminal that the program has made itself."""
        if not self.stops.limits.has_own_terminals:
            return False
        usage = self._rest.usage
        for awaited in self._rest.awaited().values():
            awaited.pass_on_input()
        return not self._rest.is_reached() or self._rest.usage != usage or self.stops.serve()

    def _force(self, now: int) -> None:
        """Move the clock although the program is at work."""
        self.stops.move_clock(now)
        while (earliest := self._clock.earliest()) and earliest[1].at < now + MICROSECOND:
            self.stops.move_clock(earliest[1].at)
            self._clock.cancel(earliest[0])
            earliest[1].expire()

    def _run_at_real_speed(self) -> None:
        """With the driver gone, a program that cleans up may still need its timers."""
        self._clock.is_at_real_speed = True
        start = time.monotonic_ns() - self._clock.now
        while self.stops.processes:
            if not self.stops.serve():
                signal.sigtimedwait([signal.SIGCHLD], _LAST_PAUSE)
            self._note_work()
            self._force(time.monotonic_ns() - start)

    def _has_python(self) -> bool:
        return any(process.is_python for process in self.stops.processes.values())

    def _state(self) -> Message:
        keys, real_timer, outside = False, "", ""
        for each in self._rest.awaited().values():
            keys |= each.keys
            real_timer, outside = real_timer or each.real_timer, outside or each.outside
        return (
            keys,
            bool(self._clock.deadlines),
            real_timer,
            outside,
            self.stops.connections.cause(),
        )

    def _report_work(self, now: int) -> Message:
        spinner, worker = self.stops.readings.slow_spinner, self._rest.worker
        name = spinner or (worker.process.name if worker else "")
        return now, *self.stops.limits.report(), None, None, [], name, bool(spinner)

    def _report_rest(self, now: int) -> Message:
        self.stops.readings.slow_spinner = ""
        earliest, limits = self._clock.earliest(), self.stops.limits.report()
        deadline = earliest and earliest[1].at // MICROSECOND
        return now, *limits, self._state(), deadline, list(self._sleepers()), "", False

    def _sleepers(self) -> Iterator[tuple[int, int, int, bool, bool]]:
        with_deadline = {deadline.thread.process for deadline in self._clock.deadlines.values()}
        for process, awaited in self._rest.awaited().items():
            waits = awaited.keys, bool(awaited.real_timer) or process in with_deadline
            if process.is_python:
                for thread in process.threads.values():
                    if not thread.waits_for_turn:
                        usage = hash(read_proc(f"{thread.id}/schedstat"))
                        yield process.pid, thread.id, usage, *waits
            else:
                yield process.pid, process.pid, self._rest.usage[process], *waits
