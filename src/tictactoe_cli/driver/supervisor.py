"""A script that starts the captured program, and outlives it to end whatever it started.

It is a process apart so that it can adopt orphans, and so that it cleans up even if the recorder
is killed. Its standard input is a socket: when that closes it ends the program, and on it it
writes `exit STATUS`, or `error NUMBER` if the program cannot be run.
"""

import _signal as signal  # type: ignore[import-not-found]  # `signal` takes as long as all the rest
import os
import sys
from _thread import start_new_thread

_PR_SET_CHILD_SUBREAPER = 36


def main(terminal: int, command: list[str]) -> None:
    _adopt_orphans()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (program := os.fork()):
        _become(terminal, command)

    def end_on_request() -> None:
        try:
            os.read(0, 1)
        finally:
            _kill(program)

    start_new_thread(end_on_request, ())
    while (ended := os.wait())[0] != program:
        pass
    _kill(-program)
    try:
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                _kill_adopted()
                os.wait()
    except ChildProcessError:  # none is left
        os.write(0, b"exit %d\n" % os.waitstatus_to_exitcode(ended[1]))
    finally:
        os._exit(0)


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        try:
            import ctypes
        except ImportError:
            return
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _become(terminal: int, command: list[str]) -> None:
    reports = os.dup(0)
    try:
        os.login_tty(terminal)
        # A job in the background inherits an ignored Ctrl-C, and Python ignores other signals.
        for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        os.execvp(command[0], command)
    except OSError as error:
        os.write(reports, b"error %d\n" % (error.errno or 0))
    finally:
        os._exit(127)


def _kill_adopted() -> None:
    for name in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
        try:
            with open(f"/proc/{name}/stat", "rb") as file:  # noqa: PTH123
                parent = int(file.read().rpartition(b")")[2].split()[1])
        except (OSError, IndexError):
            continue
        if parent == os.getpid():
            _kill(int(name))


def _kill(pid: int) -> None:
    try:  # noqa: SIM105
        os.kill(pid, signal.SIGKILL)
    except OSError:
        pass


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
