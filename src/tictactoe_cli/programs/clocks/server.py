"""The driver's end of the virtual clock's line to each Python. injected/ has the other end.

A Python finds a folder through TTT_CLOCK. In it `time` is a file that all map into memory, with the
time, a count of Pythons and the date at the start. `socket` is where each connects. We send bytes:

    g   go on, if any thread can
    s   the same, and all else has settled, so it is safe to ask whether a child has ended
    t   take the turn from the thread that has it, which is blocked in C or never waits

and it sends lines:

    waiting PID HEARD DEADLINE FLAGS THREAD...   no thread has the turn; HEARD counts our bytes
    listening                                    from now on it can obey `t`
    bound ADDRESS, connected ADDRESS             by which we tell its own servers from others

DEADLINE is -1 for none. FLAGS has `r` if a thread ran, `k` if one waits for a key, `o` for the
outside and `s` for all to settle. The THREADs are those that will not run until we say so.
"""

import socket
import struct
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from mmap import mmap
from pathlib import Path

from ..process.thread_activity import IDLE, Activity, Snapshot

_MAX_FOLDER_LENGTH = 70  # a socket's path may have about 100 bytes
_PID_RANGE = 2**22


@dataclass(eq=False, repr=False)
class _Python:
    socket: socket.socket
    pid: int = 0
    sent: int = 0
    is_waiting: bool = False
    is_stale: bool = True
    """Something has happened since it last looked at what it waits for."""
    deadline: int = -1
    flags: str = ""
    threads: list[int] = field(default_factory=list)
    is_listening: bool = False
    preempted_at: Snapshot | None = None
    unread: bytes = b""


class ClockServer:
    def __init__(self, date: int) -> None:
        parent = None if len(tempfile.gettempdir()) < _MAX_FOLDER_LENGTH else "/tmp"
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory("", "ttt", parent)))
            (self.folder / "time").write_bytes(struct.pack("3q", 0, 0, date))
            with (self.folder / "time").open("r+b") as file:
                self._time = stack.enter_context(mmap(file.fileno(), 0))
            self._listener = stack.enter_context(socket.socket(socket.AF_UNIX))
            self.address = str(self.folder / "socket")
            self._listener.bind(self.address)
            self._listener.listen(socket.SOMAXCONN)
            self._files = stack.pop_all()
        self._pythons: dict[int, _Python] = {}
        self.root_pid = 0
        self._bound: set[str] = set()
        self._is_connected = False
        self.turns_used = 0
        """How often a thread has run since it was given the turn."""
        self.is_expecting_report = False

    def close(self) -> None:
        with self._files:
            for python in self._pythons.values():
                python.socket.close()

    def files(self) -> list[int]:
        return [self._listener.fileno(), *self._pythons]

    def set_time(self, now: int) -> None:
        struct.pack_into("q", self._time, 0, now)

    def deadlines(self) -> list[int]:
        return [python.deadline for python in self._waiting() if python.deadline >= 0]

    def waiting_threads(self) -> set[int]:
        return {thread for python in self._waiting() for thread in python.threads}

    def activity(self) -> Activity:
        flags = "".join(python.flags for python in self._waiting())
        activity = Activity.NETWORK if self._is_connected else IDLE
        for flag, meaning in ("k", Activity.KEYS), ("o", Activity.OUTSIDE):
            if flag in flags:
                activity |= meaning
        return activity

    def waits_of(self, pid: int) -> Activity:
        """Whether the Python of this process waits for a key, and for a deadline."""
        activity = IDLE
        for python in self._waiting():
            if python.pid == pid:
                activity |= Activity.KEYS if "k" in python.flags else IDLE
                activity |= Activity.PYTHON_TIMER if python.deadline >= 0 else IDLE
        return activity

    def mark_stale(self) -> None:
        for python in self._pythons.values():
            python.is_stale = True

    def give_turn(self, at_rest: Snapshot | None) -> bool:
        """Let the first Python that may have something to do go on. False if there is none."""
        self.is_expecting_report = False
        for python in self._pythons.values():
            if not python.is_waiting and python.is_listening and python.preempted_at != at_rest:
                python.preempted_at = at_rest  # if nothing moves, it has been suspended
                return self._send(python, b"t")
        for python in self._waiting():
            if python.is_stale:
                return self._send(python, b"g")
        for python in self._waiting():
            if "s" in python.flags:
                return self._send(python, b"s")
        return False

    def preempt(self) -> None:
        """Let all go on side by side, since one of them never waits."""
        for python in self._pythons.values():
            if python.is_waiting or python.is_listening:
                self._send(python, b"t")

    def read(self, ready: list[int]) -> None:
        for file in filter(self._pythons.__contains__, ready):
            python, data = self._pythons[file], b""
            with suppress(ConnectionError):
                data = python.socket.recv(65536)
            *lines, python.unread = (python.unread + data).split(b"\n")
            for line in lines:
                self._handle(python, line.decode().split())
            if not data:  # it has ended, or become another program
                self._pythons.pop(file).socket.close()
                self._note_progress()
        if self._listener.fileno() in ready:
            connection, _ = self._listener.accept()
            connection.setblocking(False)
            self._pythons[connection.fileno()] = _Python(connection)

    def _handle(self, python: _Python, words: list[str]) -> None:
        match words:
            case ["waiting", pid, heard, deadline, flags, *threads]:
                if not python.pid:
                    python.pid = int(pid)
                    self._sort()
                python.deadline, python.flags = int(deadline), flags
                python.threads = list(map(int, threads))
                python.is_waiting = int(heard) == python.sent
                self.is_expecting_report &= not python.is_waiting
                if "r" in flags:
                    self._note_progress()
            case ["listening"]:
                python.is_listening = True
            case ["bound", address]:
                self._bound.add(address)
            case ["connected", address]:
                self._is_connected |= address not in self._bound

    def _note_progress(self) -> None:
        self.turns_used += 1
        self.mark_stale()

    def _send(self, python: _Python, message: bytes) -> bool:
        with suppress(OSError):  # it has just ended, as we are about to read
            python.sent += python.socket.send(message)
        python.is_waiting = python.is_stale = False
        self.is_expecting_report = True
        return True

    def _waiting(self) -> list[_Python]:
        return [python for python in self._pythons.values() if python.is_waiting]

    def _sort(self) -> None:
        """As they were started, even where process ids wrap round. They connect in any order."""
        pythons = self._pythons.items()
        self._pythons = dict(
            sorted(pythons, key=lambda it: (it[1].pid - self.root_pid) % _PID_RANGE)
        )
