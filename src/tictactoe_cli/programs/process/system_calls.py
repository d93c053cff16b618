"""What a sleeping thread waits for, from what Linux shows in /proc.

This is for the real clock, and for the virtual one where there can be no tracer. /proc does not
show everything, so some of it is a guess. The tracer uses none of this.
"""

import os
import signal
import struct
from contextlib import suppress
from glob import glob

from .proc import (
    FILE_CALLS,
    INTERNAL_FILES,
    READ_CALLS,
    THREAD_CALLS,
    TIMER_FILE,
    WRITE_CALLS,
    file_name,
    files_awaited,
    has_signal,
    is_timer_set,
    read_field,
    read_proc,
)
from .processor import CALL_NAMES
from .pseudo_terminal import PseudoTerminal
from .thread_activity import IDLE, Activity, Thread

# Which argument is the timeout: a pointer that is null for none, or milliseconds that are -1.
_TIMEOUT_POINTER = {
    "rt_sigtimedwait": 2,
    "futex": 3,
    "futex_waitv": 3,
    "futex_wait": 4,
    "select": 4,
    "pselect6": 4,
    "ppoll": 2,
    "epoll_pwait2": 3,
}
_TIMEOUT_MILLISECONDS = {"poll": 2, "epoll_wait": 3, "epoll_pwait": 3}
_RUNNING = [b"running"]


class CallWatch:
    """Tells whether a thread is back in the call that it slept in. It is asked for each key."""

    def __init__(self) -> None:
        self._file, self._call = -1, list[bytes]()

    def watch(self, thread: Thread) -> None:
        self.close()
        with suppress(OSError):
            self._file = os.open(f"/proc/{thread.pid}/task/{thread.id}/syscall", os.O_RDONLY)
        self._call = self._read()

    def is_in_call(self) -> bool | None:
        """None while it runs."""
        call = self._read()
        return None if call == _RUNNING else bool(call) and call == self._call

    def close(self) -> None:
        if self._file >= 0:
            os.close(self._file)
        self._file, self._call = -1, []

    def _read(self) -> list[bytes]:
        """Its number and first argument, and where on the stack and in the code it was made."""
        try:
            words = os.pread(self._file, 256, 0).split()
        except OSError:
            return []
        return words[:2] + words[2:][-2:]


def activity_of(thread: Thread, terminal: PseudoTerminal) -> Activity:
    """Any call that is not known here, such as a sleep, counts as a timer."""
    status = read_proc(f"{thread.pid}/task/{thread.id}/status")
    if (state := read_field(status, "State")[:1]) != "S":  # suspended, or no longer asleep
        return IDLE if state in ("T", "t") else Activity.RUNNING
    if _is_waiting_launcher(thread.pid):
        return IDLE
    number, *words = read_proc(f"{thread.pid}/task/{thread.id}/syscall").split() or [""]
    if not (words and CALL_NAMES):  # such as another user's process
        return Activity.RUNNING if number == "running" else Activity.UNKNOWN
    call, arguments = CALL_NAMES.get(int(number), ""), [int(word, 16) for word in words]
    if call not in FILE_CALLS | THREAD_CALLS:
        return Activity.TIMER
    activity = IDLE
    try:
        for file, name in files_awaited(thread.id, call, arguments) if call in FILE_CALLS else ():
            activity |= _activity_of_file(thread, file, name, terminal)
    except (OSError, OverflowError, struct.error):
        return Activity.UNKNOWN
    if call in WRITE_CALLS:
        activity &= ~Activity.KEYS
    # An interactive shell, which ignores Ctrl+Z, may watch a file, and catches SIGALRM in any case.
    if is_shell := has_signal(status, "SigIgn", signal.SIGTSTP):
        activity &= ~Activity.OUTSIDE
    if Activity.NETWORK in activity and Activity.KEYS not in activity:
        return activity  # its timeout is only for an answer that never comes
    is_timed = (
        (call in _TIMEOUT_POINTER and arguments[_TIMEOUT_POINTER[call]])
        or (call in _TIMEOUT_MILLISECONDS and not arguments[_TIMEOUT_MILLISECONDS[call]] & 2**31)
        or (call in READ_CALLS and Activity.KEYS in activity and terminal.reads_time_out)
        or (not is_shell and _expects_alarm(thread.pid, status))
    )
    return activity | Activity.TIMER if is_timed else activity


def _is_waiting_launcher(pid: int) -> bool:
    """While uv has a child it only waits for it, though it keeps an idle thread on a timer."""
    if read_proc(f"{pid}/comm").strip() not in ("uv", "uvx"):
        return False
    return any(read_proc(path) for path in glob(f"{pid}/task/*/children", root_dir="/proc"))  # noqa: PTH207


def _expects_alarm(pid: int, status: str) -> bool:
    """Linux shows no alarm, but it shows a handler. One for SIGVTALRM too is for any signal."""
    catches = has_signal(status, "SigCgt", signal.SIGALRM)
    catches &= not has_signal(status, "SigCgt", signal.SIGVTALRM)
    return catches or bool(read_proc(f"{pid}/timers"))


def _activity_of_file(thread: Thread, file: int, name: str, terminal: PseudoTerminal) -> Activity:
    if name in (terminal.name, "/dev/tty"):
        return Activity.KEYS
    if name == TIMER_FILE:
        return Activity.TIMER if is_timer_set(thread.id, file) else IDLE
    if name.startswith("socket:"):
        protocol = os.getxattr(f"/proc/{thread.id}/fd/{file}", "system.sockprotoname")
        if not protocol.startswith(b"UNIX"):
            return Activity.NETWORK
        return IDLE if _is_half_of_pair(thread, int(name[8:-1])) else Activity.OUTSIDE
    return IDLE if name.startswith(INTERNAL_FILES) else Activity.OUTSIDE


def _is_half_of_pair(thread: Thread, inode: int) -> bool:
    """Whether the process also has the other end, as for waking itself. Those are neighbours."""
    names = {file_name(thread.id, int(file)) for file in os.listdir(f"/proc/{thread.id}/fd")}  # noqa: PTH208
    return f"socket:[{inode - 1}]" in names or f"socket:[{inode + 1}]" in names
