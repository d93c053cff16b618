"""A running program: its terminal, its line to the virtual clock, and what it is doing."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from fcntl import F_DUPFD_CLOEXEC, fcntl
from pathlib import Path

import psutil

from ..errors import CaptureError, cause_of
from .launch import Launch
from .pseudo_terminal import PseudoTerminal, readable

_KEEPER = str(Path(__file__).with_name("supervisor.py"))


class Program:
    def __init__(self, launch: Launch, *, real_time: bool) -> None:
        self.name = Path(launch.command[0]).name
        self._path = launch.command[0]
        self.status: int | None = None
        """Known once it has ended: negative for the number of a signal."""
        command = None if real_time else launch.for_virtual_clock()
        self.may_be_python = command is not None
        self.cpu_seconds = 0.0
        try:
            self._start(launch, command)
        except OSError as error:
            raise CaptureError(f"cannot run {self._path}: {cause_of(error)}") from None

    def _start(self, launch: Launch, clocked_command: list[str] | None) -> None:
        with ExitStack() as kept, ExitStack() as handed_over:
            self.terminal = kept.enter_context(closing(PseudoTerminal(launch.size)))
            self._reports, reporting = socket.socketpair()
            self.channel, channel = socket.socketpair()
            for ours, theirs in (self._reports, reporting), (self.channel, channel):
                kept.enter_context(ours)
                handed_over.enter_context(theirs)

            def to_hand_over(file: int) -> int:
                """A number above 2, even if our caller has closed its standard streams."""
                handed_over.callback(os.close, copy := fcntl(file, F_DUPFD_CLOEXEC, 3))
                return copy

            command = clocked_command or launch.command
            terminal = to_hand_over(self.terminal.theirs)
            clock = to_hand_over(channel.fileno()) if clocked_command else None
            self._keeper = subprocess.Popen(
                [sys.executable, "-IS", _KEEPER, str(terminal), *command],
                stdin=reporting.fileno(),
                stdout=subprocess.DEVNULL,
                pass_fds=[terminal] if clock is None else [terminal, clock],
                cwd=launch.cwd,
                env=launch.environment(clock),
                start_new_session=True,
            )
            self._files = kept.pop_all()

    def close(self) -> None:
        """End the program and all that it started."""
        with self._files, suppress(OSError, subprocess.TimeoutExpired):
            # Merely closing would go unnoticed while some fork of ours has the socket too.
            self._reports.shutdown(socket.SHUT_WR)
            self._keeper.wait(10)  # in vain only for another user's process, as under sudo

    def refuse_clock(self) -> None:
        with suppress(OSError):
            self.channel.send(b"no\n")

    def wait(self, seconds: float, *, for_clock: bool = False) -> bytes:
        """Wait for output or the end, or for a line from the virtual clock, which is returned."""
        if self.status is not None:
            return b""
        files = [self.terminal.fileno(), self._reports.fileno()]
        ready = readable(files + [self.channel.fileno()] * for_clock, seconds)
        if self._reports.fileno() in ready:  # the keeper has the channel open until then
            self._hear_keeper()
        elif self.channel.fileno() in ready:
            with suppress(ConnectionError):
                return self.channel.recv(64)
        return b""

    def _hear_keeper(self) -> None:
        match self._reports.recv(64).split():
            case [b"exit", status]:
                self.status = int(status)
            case [b"error", number, *_]:
                cause = "there is no such program" if number == b"2" else os.strerror(int(number))
                if " " in self._path:
                    cause += "; give the program and each argument apart, as there is no shell"
                raise CaptureError(f"cannot run {self._path}: {cause}")
            case _:
                raise CaptureError(f"the process that watched over {self.name} was killed")

    def is_working(self) -> bool:
        """Whether it or a child has used the processor since the last call, or is queuing for it.

        Unlike a timeout, this gives the same answer on a loaded machine.
        """
        before, used, queuing = self.cpu_seconds, 0.0, False
        for process in self._processes():
            with suppress(psutil.Error):
                used += sum(process.cpu_times()[:4])
            states = (stat.rpartition(")")[2].split()[0] for stat in _of_threads(process, "stat"))
            queuing = queuing or any(state in "RD" for state in states)
        self.cpu_seconds = max(used, before)
        return queuing or used > before

    def is_reading(self) -> bool:
        """Whether it or a child is in the midst of reading the terminal. Only Linux tells."""
        with suppress(OSError):
            # We are in `read` as we read this, so it gives that call's number on this machine.
            read = Path("/proc/thread-self/syscall").read_text().split()[0]
            terminals = os.ttyname(self.terminal.theirs), "/dev/tty"
            for process in self._processes():
                for call, *arguments in map(str.split, _of_threads(process, "syscall")):
                    if call == read:
                        file = Path(f"/proc/{process.pid}/fd/{int(arguments[0], 16)}")
                        if str(file.readlink()) in terminals:
                            return True
        return False

    def _processes(self) -> list[psutil.Process]:
        try:
            keeper = psutil.Process(self._keeper.pid)
            return [keeper, *keeper.children(recursive=True)]
        except psutil.Error:
            return []


def _of_threads(process: psutil.Process, name: str) -> list[str]:
    """What Linux says of each thread in its file `name`. Other systems have no such files."""
    texts = []
    with suppress(OSError):
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            with suppress(OSError):
                texts.append((thread / name).read_text(errors="replace"))
    return list(filter(None, texts))
