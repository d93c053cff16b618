"""A script that starts the program, as a shell would, and in the end kills whatever is left.

It is a process apart so that it can adopt orphans, and so that it cleans up even if the driver is
killed. Its standard input is a socket. On it, it writes the program's process id in four bytes,
then `exit STATUS`, or `error NUMBER` if the program cannot be run. It waits for one byte, which is
the order to kill.
"""

import _signal as signal  # type: ignore[import-not-found]  # `signal` takes as long as all the rest
import os
import sys
from _thread import allocate_lock, start_new_thread

_PR_SET_CHILD_SUBREAPER = 36
_GRACE_SECONDS = 2


def main(terminal: int, command: list[str]) -> None:
    driver = os.dup(0)
    os.login_tty(terminal)
    _adopt_orphans()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGTTOU:
        signal.signal(number, signal.SIG_IGN)
    if not (program := os.fork()):
        _become(command, driver)
    has_children = allocate_lock()
    has_children.acquire()

    def end() -> None:
        try:
            is_ordered = bool(os.read(driver, 1))
        except OSError:
            is_ordered = False
        for number in () if is_ordered else (signal.SIGINT, signal.SIGHUP):  # the driver has died
            _signal_children(program, number)
            if has_children.acquire(timeout=_GRACE_SECONDS):
                os._exit(0)
        while has_children.locked():
            _signal_children(program, signal.SIGKILL)
            if has_children.acquire(timeout=0.01):
                break
        os._exit(0)

    start_new_thread(end, ())
    _reap(program, driver)
    has_children.release()
    while True:
        signal.pause()


def _reap(program: int, driver: int) -> None:
    """Wait for every child, and report how the program ended."""
    while True:
        try:
            pid, status = os.waitpid(-1, os.WUNTRACED)
            if pid == program and os.WIFSTOPPED(status):  # after Ctrl+Z, nobody could type `fg`
                os.killpg(program, signal.SIGCONT)
            elif pid == program:
                os.write(driver, b"exit %d\n" % os.waitstatus_to_exitcode(status))
        except ChildProcessError:
            return
        except OSError:  # the driver or the group is gone
            continue


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        try:
            import ctypes
        except ImportError:
            return
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _become(command: list[str], driver: int) -> None:
    try:
        os.write(driver, os.getpid().to_bytes(4))
        os.setpgid(0, 0)
        os.tcsetpgrp(0, os.getpid())
        # A job in the background inherits an ignored Ctrl-C, and Python ignores other signals.
        for number in signal.valid_signals():
            if signal.getsignal(number) == signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        os.execvp(command[0], command)
    except OSError as error:
        os.write(driver, b"error %d\n" % (error.errno or 0))
    finally:
        os._exit(127)


def _signal_children(program: int, number: int) -> None:
    """Signal the program's group and, on Linux, the orphans that were adopted."""
    targets = [-program]
    for name in filter(str.isdecimal, os.listdir("/proc")) if sys.platform == "linux" else ():  # noqa: PTH208
        try:
            with open(f"/proc/{name}/stat", "rb") as file:  # noqa: PTH123
                parent, group = map(int, file.read().rpartition(b")")[2].split()[1:3])
        except (OSError, ValueError):
            continue
        if parent == os.getpid() and group != program:
            targets.append(int(name))
    for pid in targets:
        try:  # noqa: SIM105
            os.kill(pid, number)
        except OSError:
            pass


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
