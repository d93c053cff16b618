"""What the threads of a program at rest wait for, and whether the clock may jump past that."""

import os
import select
import struct
import termios
from contextlib import suppress

from ...process.proc import (
    FILE_CALLS,
    INTERNAL_FILES,
    POLL_CALLS,
    READ_CALLS,
    THREAD_CALLS,
    TIMER_FILE,
    WRITE_CALLS,
    files_awaited,
    is_timer_set,
)
from .clock import TracerClock
from .kernel import borrowed
from .tracees import Process, Tracee

_TERMINALS = ("/dev/pts/", "/dev/ptmx", "/dev/tty")


class Awaited:
    """What a process waits for, besides other threads and the deadlines on our clock."""

    def __init__(self, process: Process, clock: TracerClock, terminal: str) -> None:
        self._process, self._clock, self._terminal = process, clock, terminal
        self.keys = False
        self.real_timer = f"{process.name} uses io_uring" if process.uses_io_uring else ""
        """Names a wait that may end by itself, at a time that we do not know."""
        self.outside = ""
        """Names a wait that anybody might end, as by changing a file."""
        self.own_terminals: list[int] = []
        """The pseudo-terminals that the program has made itself, as tmux does."""
        for thread in process.threads.values():
            if not thread.is_parked:
                self._add_thread(thread)

    def pass_on_input(self) -> None:
        """Linux hands over a terminal's input a moment after the write, or if somebody polls."""
        for terminal in self.own_terminals:
            with suppress(OSError), borrowed(self._process.pid, terminal) as file:
                poll = select.poll()
                poll.register(file, select.POLLIN)
                poll.poll(0)

    def _add_thread(self, thread: Tracee) -> None:
        process, call = self._process, thread.call_name
        if not process.record:
            self.real_timer = f"{process.name} is a 32-bit program, or cannot be read"
        elif call in FILE_CALLS:
            arguments = [int(word, 16) for word in thread.call.split()[1:]]
            try:
                for file, name in files_awaited(thread.id, call, arguments):
                    self._add_file(thread, call, file, name)
            except (OSError, OverflowError, struct.error):
                self.real_timer = f"{process.name} waits for files that cannot be seen"
        elif call not in THREAD_CALLS and thread not in self._clock.deadlines:
            number = thread.call.partition(b" ")[0].decode()
            self.real_timer = f"{process.name} waits in system call {call or number}"

    def _add_file(self, thread: Tracee, call: str, file: int, name: str) -> None:
        process = self._process
        if name.startswith(_TERMINALS):
            if name in (self._terminal, "/dev/tty"):
                self.keys |= call not in WRITE_CALLS
            else:
                self.own_terminals.append(file)
            path = self._terminal if name == "/dev/tty" else name
            if call in READ_CALLS and name != "/dev/ptmx" and _reads_time_out(path):
                self.real_timer = f"{process.name} reads the terminal with a VTIME timeout"
        elif name.startswith("socket:"):
            if process.has_socket_timeouts and call not in POLL_CALLS:
                self.real_timer = f"{process.name} waits on a socket that has a timeout"
        elif name == TIMER_FILE:
            if is_timer_set(thread.id, file):
                self.real_timer = f"{process.name} has a timerfd that this system keeps from us"
        elif not name.startswith((*INTERNAL_FILES, "anon_inode:[io_uring]")):
            self.outside = f"{process.name} waits for {name.removeprefix('anon_inode:')}"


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
