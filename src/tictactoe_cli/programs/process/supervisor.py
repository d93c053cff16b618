"""A process that starts the program, as a shell would, and in the end kills whatever is left.

It runs apart so that it can adopt orphans, so that it cleans up even if the driver is
killed, and so that it can be the program's tracer, which must be the only one to wait for it.

Its first argument lists files: the terminal and, if it is to trace, those that the tracer takes.
The others are the command. Its standard input is a socket. On that it waits for one byte, which is
the order to kill, and writes lines:

    started PID CAUSE   the cause, if any, is why the program is not traced although it should be
    error NUMBER        the program cannot be run
    exit STATUS
"""

import _signal as signal  # type: ignore[import-not-found]  # `signal` takes as long as all the rest
import os
import sys
from _thread import allocate_lock, start_new_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..clocks.tracer.service import Tracer

_PR_SET_CHILD_SUBREAPER = 36
_GRACE_SECONDS = 2


class _Supervisor:
    def __init__(self, terminal: int) -> None:
        self._driver = os.dup(0)
        os.login_tty(terminal)
        _adopt_orphans()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTOU:
            signal.signal(number, signal.SIG_IGN)
        self._program = 0
        """Its process id, until it is reaped. From then on the number may be another's."""
        self._has_children = allocate_lock()
        self._has_children.acquire()

    def run(self, command: list[str], tracer_files: list[int]) -> None:
        tracer = _load_tracer(tracer_files) if tracer_files else None
        obstacle = tracer.obstacle() if tracer else ""
        may_start, start = os.pipe()
        if not (program := os.fork()):
            os.close(start)
            self._become(command, may_start, tracer)
        self._program = program
        if tracer and (obstacle := obstacle or tracer.attach(program)):
            tracer.close()
            tracer = None
        self._report(f"started {program} {obstacle}")
        os.write(start, b"t" if tracer else b"-")
        start_new_thread(self._end, ())
        if tracer:
            tracer.run(program, self._on_child)
        while True:
            try:
                self._on_child(*os.waitpid(-1, os.WUNTRACED))
            except ChildProcessError:
                break
        self._has_children.release()
        while True:
            signal.pause()

    def _become(self, command: list[str], may_start: int, tracer: "Tracer | None") -> None:
        try:
            os.setpgid(0, 0)
            os.tcsetpgrp(0, os.getpid())
            # A job in the background inherits an ignored Ctrl-C, and Python ignores other signals.
            for number in signal.valid_signals():
                if signal.getsignal(number) == signal.SIG_IGN:
                    signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, [])
            if os.read(may_start, 1) == b"t" and tracer:
                tracer.stops.install_filter()
            os.execvp(command[0], command)
        except OSError as error:
            self._report(f"error {error.errno or 0}")
        finally:
            os._exit(127)

    def _on_child(self, pid: int, status: int) -> None:
        if pid == self._program and os.WIFSTOPPED(status):  # after Ctrl+Z, nobody could type `fg`
            _send_signal(-pid, signal.SIGCONT)
        elif pid == self._program:
            self._program = 0
            self._report(f"exit {os.waitstatus_to_exitcode(status)}")

    def _report(self, line: str) -> None:
        try:  # noqa: SIM105
            os.write(self._driver, f"{line}\n".encode())
        except OSError:  # the driver is gone
            pass

    def _end(self) -> None:
        try:
            is_ordered = bool(os.read(self._driver, 1))
        except OSError:
            is_ordered = False
        for number in () if is_ordered else (signal.SIGINT, signal.SIGHUP):  # the driver has died
            self._signal_children(number)
            if self._has_children.acquire(timeout=_GRACE_SECONDS):
                os._exit(0)
        while self._has_children.locked():
            self._signal_children(signal.SIGKILL)
            if self._has_children.acquire(timeout=0.01):
                break
        os._exit(0)

    def _signal_children(self, number: int) -> None:
        """Signal the program's group and, on Linux, those of the orphans that were adopted."""
        targets = {-self._program}
        for name in filter(str.isdecimal, os.listdir("/proc")) if sys.platform == "linux" else ():  # noqa: PTH208
            try:
                with open(f"/proc/{name}/stat", "rb") as file:  # noqa: PTH123
                    parent, group = map(int, file.read().rpartition(b")")[2].split()[1:3])
            except (OSError, ValueError):
                continue
            if parent == os.getpid():
                targets.add(int(name) if group == os.getpgrp() else -group)
        for target in targets - {0}:
            _send_signal(target, number)


def _load_tracer(files: list[int]) -> "Tracer":
    """With programs/ as the top package, so that nothing else of ours is loaded."""
    sys.path.append(__file__.rsplit(os.sep, 3)[0])
    service = __import__("programs.clocks.tracer.service", fromlist=["Tracer"])
    tracer: Tracer = service.Tracer(*files)
    return tracer


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        try:
            import _ctypes  # `ctypes` would make each start a fifth longer
        except ImportError:
            return
        prctl = _ctypes.dlsym(_ctypes.dlopen(None), "prctl")  # type: ignore[arg-type]
        _ctypes.call_function(prctl, (_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))


def _send_signal(target: int, number: int) -> None:
    try:  # noqa: SIM105
        os.kill(target, number)
    except OSError:
        pass


def main() -> None:
    terminal, *tracer_files = map(int, sys.argv[1].split(","))
    _Supervisor(terminal).run(sys.argv[2:], tracer_files)
