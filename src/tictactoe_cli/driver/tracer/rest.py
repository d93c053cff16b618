"""Tells whether every thread sleeps, and what they all wait for.

One look at many threads is not atomic: one that we have seen asleep may be woken by one that we
look at later. But then that one has used processor time. So the program is at rest if each thread
sleeps, and no process has used any from before the first look until after the last.
"""

import os
import select
import struct
import termios
from contextlib import suppress

from .clock import Clock
from .kernel import borrowed
from .proc import (
    FILE_CALLS,
    INTERNAL_FILES,
    POLL_CALLS,
    READ_CALLS,
    THREAD_CALLS,
    TIMER_FILE,
    WRITE_CALLS,
    files_awaited,
    is_timer_set,
    read_stat,
)
from .processor import CALL_NAMES
from .tracees import Process, Thread

# A thread that has stopped in one of these sleeps. In any other it may be waiting for the disk.
_ONLY_WAITING = POLL_CALLS | {"futex", "nanosleep", "clock_nanosleep"}
_TERMINALS = ("/dev/pts/", "/dev/ptmx", "/dev/tty")


class Awaited:
    """What sleeping threads wait for, besides each other and the deadlines on our clock."""

    def __init__(self) -> None:
        self.keys = False
        self.real_timer = ""
        """Names a wait that may end by itself, at a time that we do not know."""
        self.outside = ""
        """Names a wait that anybody might end, as by changing a file."""
        self.terminals: list[tuple[int, int]] = []
        """The process and the number of each pseudo-terminal that the program has made itself."""

    def add(self, other: "Awaited") -> None:
        self.keys |= other.keys
        self.real_timer = self.real_timer or other.real_timer
        self.outside = self.outside or other.outside
        self.terminals += other.terminals


class Rest:
    def __init__(self, clock: Clock, processes: dict[int, Process], terminal: str) -> None:
        self._clock, self._processes, self._terminal = clock, processes, terminal
        self._known: dict[Process, tuple[object, Awaited]] = {}
        """What each process waits for, with its state when we found that out."""
        self.worker: Thread | None = None
        """The thread that was last seen at work."""
        self.usage: list[int] = []
        """The processor time of each process, when all were last at rest."""

    def look(self) -> Awaited | None:
        """None unless the program is at rest, or has stopped for the tracer."""
        if self.worker and self.worker.id in self.worker.process.threads:  # noqa: SIM102
            if self.worker.read_call() == b"running\n":
                return None
        processes = self._processes.values()
        usage = [process.cpu_time() for process in processes]
        known, awaited = {}, Awaited()
        for process, used in zip(processes, usage, strict=True):
            if not (found := self._look_at(process, used)):
                return None
            known[process] = found
            awaited.add(found[1])
        self._known = known
        if awaited.terminals and usage != self.usage:
            self.usage = usage
            _pass_on_input(awaited.terminals)
            return self.look()
        if usage != [process.cpu_time() for process in processes]:
            return None
        self.usage = usage
        return awaited

    def awaited_by(self, process: Process) -> Awaited:
        """When all were last at rest."""
        return self._known[process][1]

    def _look_at(self, process: Process, used: int) -> tuple[object, Awaited] | None:
        calls = []
        for thread in process.threads.values():
            calls.append(call := thread.read_call())
            if call == b"running\n" or (thread.is_exiting and not _is_outlived(thread)):
                self.worker = thread
                return None
        if (known := self._known.get(process)) and known[0] == (used, calls):
            return known
        awaited = Awaited()
        for thread, call in zip(process.threads.values(), calls, strict=True):
            if not (
                thread.is_held or thread.is_suspended or thread.is_in_vfork or thread.is_exiting
            ):
                number, _, arguments = call.partition(b" ")
                name = CALL_NAMES.get(int(number or -1), "") if process.record else ""
                if name not in _ONLY_WAITING and read_stat(thread.id)[:1] != ["S"]:
                    self.worker = thread
                    return None
                self._add_wait(awaited, thread, name, arguments)
        if process.uses_io_uring:
            awaited.real_timer = f"{process.name} uses io_uring"
        return (used, calls), awaited

    def _add_wait(self, awaited: Awaited, thread: Thread, call: str, arguments: bytes) -> None:
        process = thread.process
        if call in FILE_CALLS:
            numbers = [int(word, 16) for word in arguments.split()]
            try:
                for file, name in files_awaited(thread.id, call, numbers):
                    self._add_file(awaited, thread, call, file, name)
            except (OSError, OverflowError, struct.error):
                awaited.real_timer = f"{process.name} waits for files that cannot be seen"
        elif not process.record:
            awaited.real_timer = f"{process.name} is a 32-bit program, or cannot be read"
        elif call not in THREAD_CALLS and thread not in self._clock.deadlines:
            which = call or f"system call {thread.read_call().partition(b' ')[0].decode()}"
            awaited.real_timer = f"{process.name} waits in {which}"

    def _add_file(self, awaited: Awaited, thread: Thread, call: str, file: int, name: str) -> None:
        process = thread.process
        if name.startswith(_TERMINALS):
            if name in (self._terminal, "/dev/tty"):
                awaited.keys |= call not in WRITE_CALLS
            else:
                awaited.terminals.append((process.pid, file))
            path = self._terminal if name == "/dev/tty" else name
            if call in READ_CALLS and name != "/dev/ptmx" and _reads_time_out(path):
                awaited.real_timer = f"{process.name} reads the terminal with a timeout (VTIME)"
        elif name.startswith("socket:"):
            # A Python reads our own messages by `read`, and its sockets by `recv`.
            is_own = process.is_python and call == "read"
            if process.has_socket_timeouts and call not in POLL_CALLS and not is_own:
                awaited.real_timer = f"{process.name} waits on a socket that has a timeout"
        elif name == TIMER_FILE:
            if is_timer_set(thread.id, file):
                awaited.real_timer = f"{process.name} has a timerfd that this system keeps from us"
        elif not name.startswith((*INTERNAL_FILES, "anon_inode:[io_uring]")):
            awaited.outside = f"{process.name} waits for {name.removeprefix('anon_inode:')}"


def _is_outlived(thread: Thread) -> bool:
    """Whether a first thread has ended alone. Any other that ends is soon reported to us."""
    others = (each for each in thread.process.threads.values() if not each.is_exiting)
    return thread.id == thread.process.pid and any(others) and read_stat(thread.id)[:1] == ["Z"]


def _reads_time_out(terminal: str) -> bool:
    file = os.open(terminal, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        *_, modes, _, _, controls = termios.tcgetattr(file)
    except termios.error:  # it has been hung up
        return False
    finally:
        os.close(file)
    # With a minimum of one byte, the timer between bytes never starts.
    return (
        not modes & termios.ICANON and controls[termios.VTIME] > 0 and controls[termios.VMIN] != 1
    )


def _pass_on_input(terminals: list[tuple[int, int]]) -> None:
    """Linux hands over a terminal's input a moment after it is written, or when somebody polls."""
    for terminal in terminals:
        with suppress(OSError), borrowed(*terminal) as file:
            poll = select.poll()
            poll.register(file, select.POLLIN)
            poll.poll(0)
