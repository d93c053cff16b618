"""Finds the processes of a program, and tells whether they are at rest.

One look at many threads is not atomic, so a program is at rest only if two snapshots are equal.
Unlike a timeout, that gives the same answer on a loaded machine.
"""

import os
import time
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .outer_clock import let_program_rest
from .proc import file_name, has_signal, read_proc, read_stat
from .processor import CALL_NAMES
from .pseudo_terminal import PseudoTerminal
from .system_calls import CallWatch, activity_of
from .thread_activity import IDLE, Activity, Snapshot, Thread

if TYPE_CHECKING:
    import psutil  # which is slow to load, and seldom needed where there is /proc

T = TypeVar("T")

# Where only processor time tells, a process counts as running for so long after that last grew by a
# tick, or it was given input. macOS counts finer, so that any short timer would look like work.
_RUNNING_SECONDS, _TICKS_PER_SECOND = 0.05, 100


class ProcessTree:
    """All processes under the supervisor, on any system, as far as psutil tells."""

    shows_waits = False
    """Whether the system says what a thread waits for."""

    def __init__(self, supervisor: int, terminal: PseudoTerminal) -> None:
        self.supervisor, self._terminal = supervisor, terminal
        self._is_ours: dict[int, bool] = {supervisor: True}
        self._last_ran: dict[int, tuple[int, float]] = {}
        """For each process: its ticks of processor time, and when they last grew."""

    def pids(self) -> list[int]:
        """Those that are alive, without the supervisor. Orphans are remembered."""
        import psutil

        known = self._is_ours
        self._is_ours = {}
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                self._is_ours[pid] = (
                    known[pid] if pid in known else self._descends(psutil.Process(pid), known)
                )
        return [pid for pid, is_ours in self._is_ours.items() if is_ours and pid != self.supervisor]

    def _descends(self, process: "psutil.Process", known: dict[int, bool]) -> bool:
        pid, parents = process.pid, process.parents()
        return os.getsid(pid) == self.supervisor or any(known.get(each.pid) for each in parents)

    def snapshot(self, left_out: Container[int] = ()) -> Snapshot:
        """The threads, but for those whose ids are `left_out`."""
        threads = []
        for pid in self.pids():
            used, now = _cpu_seconds(pid), time.monotonic()
            if (ticks := round(used * _TICKS_PER_SECOND)) != self._last_ran.get(pid, (None,))[0]:
                self._last_ran[pid] = ticks, now
            if pid not in left_out:
                woken_at = max(self._last_ran[pid][1], self._terminal.delivered_at)
                is_running = now - woken_at < _RUNNING_SECONDS
                threads.append(Thread(pid, pid, is_running, (used, _switches(pid))))
        return frozenset(threads)

    def waits(self, snapshot: Snapshot) -> Activity:
        """What the threads of `snapshot` wait for."""
        return Activity.UNKNOWN if snapshot else IDLE

    def activity(self, left_out: Snapshot = frozenset()) -> Activity:
        """What threads that are `left_out` wait for does not count, until they have run."""
        before = self.snapshot()
        activity = self.waits(before - left_out)
        if any(thread.is_running for thread in before) or self.snapshot() != before:
            activity |= Activity.RUNNING
        return activity

    def close(self) -> None:
        pass

    def reader_is_waiting(self) -> bool | None:
        """Whether the last thread that waited for keys is known to do so again. None if it runs."""
        return False

    def name_of(self, pid: int) -> str:
        return _ask(pid, lambda process: process.name(), "a program")

    def count_threads(self, pid: int) -> int:
        return _ask(pid, lambda process: int(process.num_threads()), 0)

    def ignores(self, pid: int, signal: int) -> bool:
        """Whether it is known to. The same goes for the next two."""
        return False

    def catches(self, pid: int, signal: int) -> bool:
        return False

    def is_server(self, pid: int) -> bool:
        """Whether it serves another: in a session of its own, as Neovim's, or over two pipes."""
        return False

    def cpu_seconds(self) -> float:
        return sum(map(_cpu_seconds, [self.supervisor, *self.pids()]))


class LinuxProcessTree(ProcessTree):
    """The same from /proc, which is quicker, and knows each thread and its system call."""

    shows_waits = bool(CALL_NAMES)

    def __init__(self, supervisor: int, terminal: PseudoTerminal) -> None:
        super().__init__(supervisor, terminal)
        self._reader = CallWatch()

    def pids(self) -> list[int]:
        return [pid for pid, thread in self._threads() if pid == thread != self.supervisor]

    def snapshot(self, left_out: Container[int] = ()) -> Snapshot:
        threads = []
        for pid, thread in self._threads():
            if thread not in left_out:
                folder = f"{pid}/task/{thread}"
                state = read_proc(f"{folder}/stat").rpartition(") ")[2][:1]
                if state != "Z":  # a thread that has just ended has no state, and counts as running
                    # A thread that reaps a child is shown asleep, and its usage lags. But Linux
                    # tells its system call only once it has really stopped, so that is read first.
                    is_running = state in "RDX" or read_proc(f"{folder}/syscall") == "running\n"
                    usage = read_proc(f"{folder}/schedstat")
                    threads.append(Thread(pid, thread, is_running, usage))
        return frozenset(threads)

    def waits(self, snapshot: Snapshot) -> Activity:
        activity = IDLE
        for thread in snapshot:
            if thread.pid != self.supervisor and not thread.is_running:
                its = activity_of(thread, self._terminal)
                if Activity.KEYS in its and not self._reader.is_in_call():
                    self._watch_reader(thread)
                activity |= its
        return activity

    def _watch_reader(self, thread: Thread) -> None:
        """It is asked again, since it may have gone on to another call meanwhile."""
        self._reader.watch(thread)
        if Activity.KEYS not in activity_of(thread, self._terminal):
            self._reader.close()

    def close(self) -> None:
        self._reader.close()

    def reader_is_waiting(self) -> bool | None:
        return self._reader.is_in_call()

    def ignores(self, pid: int, signal: int) -> bool:
        return has_signal(read_proc(f"{pid}/status"), "SigIgn", signal)

    def catches(self, pid: int, signal: int) -> bool:
        return has_signal(read_proc(f"{pid}/status"), "SigCgt", signal)

    def is_server(self, pid: int) -> bool:
        with suppress(OSError, IndexError):
            parent_group = os.getpgid(int(read_stat(pid)[1]))
            if os.getsid(pid) == pid and parent_group == self._terminal.foreground_group:
                return True
            return all(file_name(pid, file).startswith(("pipe:", "socket:")) for file in (0, 1))
        return False

    def _threads(self) -> Iterator[tuple[int, int]]:
        """Each process id and thread id. The supervisor's main thread is among them."""
        let_program_rest()
        pids = [self.supervisor]
        for pid in pids:
            with suppress(OSError):
                threads = [pid] if pid == self.supervisor else os.listdir(f"/proc/{pid}/task")  # noqa: PTH208
                for thread in threads:
                    pids += map(int, read_proc(f"{pid}/task/{thread}/children").split())
                    yield pid, int(thread)


def process_tree(supervisor: int, terminal: PseudoTerminal) -> ProcessTree:
    lists_children = Path("/proc/thread-self/children").exists()
    return (LinuxProcessTree if lists_children else ProcessTree)(supervisor, terminal)


def _cpu_seconds(pid: int) -> float:
    """With that of its finished children, where the system tells."""
    return _ask(pid, lambda process: float(sum(process.cpu_times()[:4])), 0.0)


def _switches(pid: int) -> int:
    """How often it has left a processor. That tells of a run that is too short to be timed."""
    return _ask(pid, lambda process: int(sum(process.num_ctx_switches())), 0)


def _ask(pid: int, question: Callable[["psutil.Process"], T], if_gone: T) -> T:
    import psutil

    with suppress(psutil.Error):
        return question(psutil.Process(pid))
    return if_gone
