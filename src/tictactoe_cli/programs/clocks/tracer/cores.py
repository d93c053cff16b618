"""Keeps the program and the tracer on one core, unless the program has much work to do.

On one core, a thread that wakes another goes on until it sleeps, and the two do not race. A stop
is also several times as quick there. The program is still told of all cores, or a build would
start only one job. Go is the exception: told of two, it hands its timers from one thread to another
as chance has it, and they differ in how they round.
"""

import os
import sys
from contextlib import suppress

from ...process.proc import file_name
from .clock import SECOND, TracerClock
from .kernel import ALWAYS, libc
from .tracees import Call, Handlers, Process, Tracee

# The program gets all cores once it has done so much work within so much virtual time.
_MUCH_WORK, _PERIOD = SECOND, SECOND // 10
_GO_MASK_SIZE = 8192  # only Go asks with so large a mask


class Cores:
    def __init__(
        self, clock: TracerClock, processes: dict[int, Process], threads: dict[int, Tracee]
    ) -> None:
        self._clock, self._processes, self._threads = clock, processes, threads
        self._all = os.sched_getaffinity(0)
        self._one = self._used = {libc.sched_getcpu()}
        self._finished_work = self._earlier_work = self._period_start = 0

    def handlers(self) -> Handlers:
        return {"sched_getaffinity": (ALWAYS, self._get), "sched_setaffinity": (ALWAYS, self._set)}

    def start(self, pid: int) -> None:
        with suppress(OSError):
            os.sched_setaffinity(0, self._one)
            os.sched_setaffinity(pid, self._one)
            # By this policy, a thread that is woken does not push aside the one that woke it.
            os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))

    def on_start(self, thread: Tracee) -> None:
        """It may have been made just before its parent was moved."""
        if not thread.has_chosen_cores:
            with suppress(OSError):
                os.sched_setaffinity(thread.id, self._used)

    def on_exit(self, process: Process) -> None:
        self._finished_work += process.cpu_time()

    @property
    def are_all_used(self) -> bool:
        return self._used is self._all

    def give_way(self) -> None:
        """Let a thread run that we have just woken. That is quicker than to sleep and be woken."""
        if not self.are_all_used:
            os.sched_yield()

    def on_work(self) -> None:
        if not self.are_all_used and self._work() - self._earlier_work > _MUCH_WORK:
            self._use(self._all)

    def on_rest(self) -> None:
        if self._clock.is_at_real_speed:  # it may be only a pause in long work
            self._period_start = self._clock.now
        elif self._clock.now - self._period_start >= _PERIOD:
            self._period_start, self._earlier_work = self._clock.now, self._work()
            if self.are_all_used:
                self._use(self._one)

    def _work(self) -> int:
        return self._finished_work + sum(each.cpu_time() for each in self._processes.values())

    def _use(self, cores: set[int]) -> None:
        self._used = cores
        with suppress(OSError):
            os.sched_setaffinity(0, cores)
        for thread in self._threads.values():
            self.on_start(thread)

    def _target(self, call: Call) -> Tracee | None:
        return self._threads.get(call.integer(0) or call.thread.id)

    def _get(self, call: Call) -> None:
        def on_return(call: Call) -> None:
            if call.result > 0:
                mask = sum(1 << core for core in cores)
                call.process.write(call.arguments[2], mask.to_bytes(call.result, sys.byteorder))

        process = call.process
        process.is_go |= call.integer(1) == _GO_MASK_SIZE
        if (target := self._target(call)) and not target.has_chosen_cores:
            cores = self._one if process.is_go and not _may_be_a_build(process) else self._all
            call.thread.on_return = on_return

    def _set(self, call: Call) -> None:
        def on_return(call: Call) -> None:
            if call.result == 0 and (target := self._target(call)):
                target.has_chosen_cores = os.sched_getaffinity(target.id) != self._all
                self.on_start(target)

        call.thread.on_return = on_return


def _may_be_a_build(process: Process) -> bool:
    """The `go` command is one, and so is a tool that has no terminal to draw on."""
    names = (file_name(process.pid, file) for file in range(3))
    return process.name == "go" or not any(name.startswith("/dev/pts/") for name in names)
