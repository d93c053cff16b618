"""Tells whether the program is at rest: whether every thread sleeps.

One look at many threads is not atomic: one that we have seen asleep may be woken by one that we
look at later. But then that one has used processor time. So the program is at rest if each thread
sleeps, and no process has used any from before the first look until after the last.
"""

from ...process.proc import POLL_CALLS
from .awaited import Awaited
from .clock import TracerClock
from .tracees import Process, Tracee

# A thread that has stopped in one of these sleeps. In any other it may be waiting for the disk.
_ONLY_WAITING = POLL_CALLS | {"futex", "nanosleep", "clock_nanosleep", "wait4", "waitid"}
_RUNNING = b"running\n"


class Rest:
    def __init__(self, clock: TracerClock, processes: dict[int, Process], terminal: str) -> None:
        self._clock, self._processes, self._terminal = clock, processes, terminal
        self.worker: Tracee | None = None
        """The thread that was last seen at work."""
        self.usage: dict[Process, int] = {}
        """The processor time of each process, when all were last at rest."""
        self._awaited: dict[Process, Awaited] = {}
        """For the processes that have not run since we found it out."""

    def leave_out(self, thread_ids: set[int]) -> None:
        """These wait for their turn in a Python, which tells the driver what they wait for."""
        for process in self._processes.values():
            if process.is_python:
                for thread in process.threads.values():
                    thread.waits_for_turn = thread.id in thread_ids

    def is_reached(self) -> bool:
        """A thread that has stopped for the tracer counts as asleep."""
        if self.worker and self.worker.read_call() == _RUNNING:
            return False
        usage = {process: process.cpu_time() for process in self._processes.values()}
        for process, used in usage.items():
            has_run = used != self.usage.get(process)
            for thread in process.threads.values():
                if not self._is_asleep(thread, has_run):
                    self.worker = thread
                    return False
        if any(process.cpu_time() != used for process, used in usage.items()):
            return False
        self.usage = usage
        return True

    def awaited(self) -> dict[Process, Awaited]:
        """Only while the program is at rest."""
        self._awaited = {
            process: self._awaited.get(process) or Awaited(process, self._clock, self._terminal)
            for process in self._processes.values()
        }
        return self._awaited

    def _is_asleep(self, thread: Tracee, has_run: bool) -> bool:
        if thread.is_new and thread.is_held:  # we look again once it has started
            return True
        if (call := thread.read_call()) == _RUNNING:
            return False
        if has_run or call != thread.call or not call:
            self._awaited.pop(thread.process, None)
            thread.call = call
            is_certain = thread.is_parked or thread.call_name in _ONLY_WAITING
            if not is_certain and thread.read_state() != b"S":
                thread.call = b""
                return False
        return not thread.is_exiting or _is_outlived(thread)


def _is_outlived(thread: Tracee) -> bool:
    """Whether a first thread has ended alone. Any other that ends is soon reported to us."""
    others = (each for each in thread.process.threads.values() if not each.is_exiting)
    return thread.id == thread.process.pid and any(others) and thread.read_state() == b"Z"
