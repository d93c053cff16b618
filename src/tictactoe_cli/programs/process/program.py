"""A running program: its terminal, its processes and its exit status."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from fcntl import F_DUPFD_CLOEXEC, fcntl
from pathlib import Path

from ...errors import CaptureError, cause_of
from .launch import Launch
from .processes import process_tree
from .pseudo_terminal import PseudoTerminal, readable
from .reader_probe import ReaderProbe
from .thread_activity import Activity

_SUPERVISOR_FOLDER = str(Path(__file__).parent)
# The supervisor is imported, since a script would be compiled anew at each start.
_RUN_SUPERVISOR = "import sys; sys.path += [sys.argv.pop(1)]; import supervisor; supervisor.main()"


class Program:
    def __init__(
        self, launch: Launch, clock_folder: Path | None, tracer: socket.socket | None = None
    ) -> None:
        """With a socket for the `tracer`, the supervisor traces the program if it can."""
        self.name = Path(launch.command[0]).name
        self._path = launch.command[0]
        self.status: int | None = None
        """Known once it has ended: negative for the number of a signal."""
        try:
            self._start(launch, clock_folder, tracer)
        except OSError as error:
            raise CaptureError(f"cannot run {self._path}: {cause_of(error)}") from None
        self.processes = process_tree(self._supervisor.pid, self.terminal)
        self._probe = ReaderProbe(self.terminal, self.processes)
        self._pid, self._obstacle, self._has_tracer = 0, "", bool(tracer)

    @property
    def pid(self) -> int:
        """The command's own process id."""
        self._wait_for_start()
        return self._pid

    @property
    def obstacle(self) -> str:
        """Why it could not be traced."""
        self._wait_for_start()
        return self._obstacle

    @property
    def is_traced(self) -> bool:
        return self._has_tracer and not self.obstacle

    def _wait_for_start(self) -> None:
        """As late as can be, since the supervisor takes long to load, and we have other work."""
        if not self._pid:
            self._read_report()

    def _start(
        self, launch: Launch, clock_folder: Path | None, tracer: socket.socket | None
    ) -> None:
        with ExitStack() as kept, ExitStack() as handed_over:
            self.terminal = kept.enter_context(closing(PseudoTerminal(launch.options.size)))
            self._reports, reporting = socket.socketpair()
            kept.enter_context(self._reports)
            handed_over.enter_context(reporting)
            files = [self.terminal.theirs]
            files += [tracer.fileno(), self.terminal.fileno()] if tracer else []
            # Numbers above 2, even if our caller has closed its standard streams.
            for index, file in enumerate(files):
                files[index] = fcntl(file, F_DUPFD_CLOEXEC, 3)
                handed_over.callback(os.close, files[index])
            self._supervisor = subprocess.Popen(
                [
                    sys.executable,
                    "-ISc",
                    _RUN_SUPERVISOR,
                    _SUPERVISOR_FOLDER,
                    ",".join(map(str, files)),
                    *launch.arguments(),
                ],
                stdin=reporting.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=files,
                cwd=launch.cwd,
                env=launch.environment(clock_folder),
                start_new_session=True,
            )
            self._files = kept.pop_all()

    def kill(self) -> None:
        """End the program and all that it started, at once, and close its terminal."""
        # The terminal is closed before the wait: on macOS, output that nobody reads delays an exit.
        with self._files, closing(self.processes):
            send_signal(self.processes.pids(), signal.SIGKILL)
            with suppress(OSError):
                self._reports.send(b"k")
        with suppress(subprocess.TimeoutExpired):  # only for another user's process, as under sudo
            self._supervisor.wait(10)

    def final_status(self) -> int | None:
        """`status`, also if the program has only just ended."""
        is_gone = self.status is None and self.pid not in self.processes.pids()
        if is_gone and readable([self._reports.fileno()], 1):
            self._read_report()
        return self.status

    def wait(self, seconds: float, others: Iterable[int] = ()) -> list[int]:
        """Wait for output, for the end or for one of `others`. Give the files that were ready."""
        self._wait_for_start()
        ready = readable([self.terminal.fileno(), self._reports.fileno(), *others], seconds)
        if self._reports.fileno() in ready:
            self._read_report()
        return ready

    @property
    def has_news(self) -> bool:
        """Whether there is output or an exit status to be read."""
        self._wait_for_start()
        return bool(readable([self.terminal.fileno(), self._reports.fileno()], 0))

    def has_reader(self, activity: Activity) -> bool:
        """Whether something waits for input from the terminal, while the program does that."""
        if Activity.KEYS in activity:
            return True
        return Activity.UNKNOWN in activity and self._probe.has_reader()

    def would_echo_unread(self, activity: Callable[[], Activity]) -> bool:
        """Whether the terminal would show a key that nothing reads. It is never given such a key.

        The key may be for a prompt that has yet to turn the echo off.
        """
        return self.terminal.echoes and not self.has_reader(activity())

    def _read_report(self) -> None:
        with self._reports.makefile("rb", buffering=0) as lines:
            line = lines.readline()
        match line.split():
            case [b"started", pid, *obstacle]:
                self._pid, self._obstacle = int(pid), b" ".join(obstacle).decode()
            case [b"exit", status]:
                self.status = int(status)
            case [b"error", number]:
                cause = "there is no such program" if number == b"2" else os.strerror(int(number))
                if " " in self._path:
                    cause += "; give the program and each argument apart, as there is no shell"
                raise CaptureError(f"cannot run {self._path}: {cause}")
            case _:
                raise CaptureError(f"the process that supervised {self.name} was killed")


def send_signal(pids: Iterable[int], number: int) -> None:
    for pid in pids:
        with suppress(OSError):
            os.kill(pid, number)
            if number == signal.SIGHUP:  # as a terminal does, for jobs that were suspended
                os.kill(pid, signal.SIGCONT)
