"""What a sleeping thread waits for, where no tracer knows: from what Linux shows in /proc."""

import os
import signal
import struct

from .pseudo_terminal import PseudoTerminal
from .thread_activity import IDLE, Activity, Thread
from .tracer.proc import (
    FILE_CALLS,
    INTERNAL_FILES,
    READ_CALLS,
    THREAD_CALLS,
    TIMER_FILE,
    WRITE_CALLS,
    files_awaited,
    has_signal,
    is_timer_set,
    read_field,
    read_proc,
)
from .tracer.processor import CALL_NAMES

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


def activity_of(thread: Thread, terminal: PseudoTerminal) -> Activity:
    """Any call that is not known here, such as a sleep, counts as a timer."""
    status = read_proc(f"{thread.pid}/task/{thread.id}/status")
    if (state := read_field(status, "State")[:1]) != "S":  # suspended, or no longer asleep
        return IDLE if state in ("T", "t") else Activity.RUNNING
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
    if Activity.KEYS in activity:  # its other files are extras, such as one that it watches
        activity &= ~Activity.OUTSIDE
    elif Activity.NETWORK in activity:
        return activity  # its timeout is only for an answer that never comes
    is_timed = (
        (call in _TIMEOUT_POINTER and arguments[_TIMEOUT_POINTER[call]])
        or (call in _TIMEOUT_MILLISECONDS and not arguments[_TIMEOUT_MILLISECONDS[call]] & 2**31)
        or (call in READ_CALLS and Activity.KEYS in activity and terminal.reads_time_out)
        or _expects_alarm(thread.pid, status)
    )
    return activity | Activity.TIMER if is_timed else activity


def _expects_alarm(pid: int, status: str) -> bool:
    """Linux shows no alarm, but it shows a handler. One for SIGVTALRM too is for any signal.

    A shell with job control, which ignores Ctrl+Z, has a handler in any case.
    """
    catches = has_signal(status, "SigCgt", signal.SIGALRM)
    catches &= not has_signal(status, "SigCgt", signal.SIGVTALRM)
    catches &= not has_signal(status, "SigIgn", signal.SIGTSTP)
    return catches or bool(read_proc(f"{pid}/timers"))


def _activity_of_file(thread: Thread, file: int, name: str, terminal: PseudoTerminal) -> Activity:
    if name in (terminal.name, "/dev/tty"):
        return Activity.KEYS
    if name == TIMER_FILE:
        return Activity.TIMER if is_timer_set(thread.id, file) else IDLE
    if name.startswith("socket:"):
        protocol = os.getxattr(f"/proc/{thread.id}/fd/{file}", "system.sockprotoname")
        return Activity.OUTSIDE if protocol.startswith(b"UNIX") else Activity.NETWORK
    return IDLE if name.startswith(INTERNAL_FILES) else Activity.OUTSIDE
