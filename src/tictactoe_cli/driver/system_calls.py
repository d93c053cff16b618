"""What a sleeping thread waits for, from the system call that Linux shows in /proc."""

import os
import platform
import re
import signal
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from glob import glob

from .pseudo_terminal import PseudoTerminal
from .thread_activity import IDLE, Activity, Thread

# The calls that can wait without a timeout: their numbers on x86-64, and on Arm and RISC-V.
_NUMBERS = {
    "read": ([0, 19, 43, 45, 47, 275, 288], [63, 65, 76, 202, 207, 212, 242]),  # also accept, recv
    "write": ([1, 20], [64, 66]),
    "wait": ([34, 61, 130, 247], [95, 133, 260]),  # for a child or a signal
    "sigtimedwait": ([128], [137]),
    "futex": ([202], [98]),
    "select": ([23, 270], [72]),
    "poll": ([7], []),
    "ppoll": ([271], [73]),
    "epoll": ([232, 281], [22]),
    "epoll2": ([441], [441]),
}
_COLUMN = {"x86_64": 0, "aarch64": 1, "riscv64": 1}.get(platform.machine())
_CALLS = {n: name for name, row in _NUMBERS.items() if _COLUMN is not None for n in row[_COLUMN]}
# Which argument is the timeout: a pointer that is null for none, or milliseconds that are -1.
_TIMEOUT_POINTER = {"sigtimedwait": 2, "futex": 3, "select": 4, "ppoll": 2, "epoll2": 3}
_TIMEOUT_MILLISECONDS = {"poll": 2, "epoll": 3}
# Files that only the program's own processes can make ready.
_INTERNAL = re.compile(r"pipe:|pidfd:|anon_inode:\[(eventfd|pidfd|signalfd)|/dev/(ptmx|pts/)")
# These catch SIGALRM without having set an alarm, and fish watches a file for its variables.
_SHELLS = ("zsh", "fish")
# While these have a child they only wait for it, though they keep an idle thread on a timer.
_LAUNCHERS = ("uv", "uvx")


def read_proc(path: str) -> str:
    """A file under /proc, or nothing if it has gone. This is called thousands of times a second."""
    try:
        file = os.open(f"/proc/{path}", os.O_RDONLY)
        try:
            return b"".join(iter(lambda: os.read(file, 65536), b"")).decode("latin-1")
        finally:
            os.close(file)
    except OSError:
        return ""


def connections_opened() -> int:
    """How many TCP connections this machine has made, or 0 where that is not told."""
    counts = re.search(r"Tcp: (?:-?\d+ ){4}(\d+)", read_proc("net/snmp"))
    return int(counts[1]) if counts else 0


def activity_of(thread: Thread, terminal: PseudoTerminal) -> Activity:
    """Any call that is not known here, such as a sleep, counts as a timer."""
    folder = f"{thread.pid}/task/{thread.id}"
    name, _, status = read_proc(f"{folder}/stat").partition("(")[2].rpartition(") ")
    if status[:1] != "S":  # suspended, or no longer asleep
        return IDLE if status[:1] in ("T", "t") else Activity.RUNNING
    if _is_waiting_launcher(thread.pid):
        return IDLE
    number, *words = read_proc(f"{folder}/syscall").split() or [""]
    if not (words and _CALLS):  # such as another user's process
        return Activity.RUNNING if number == "running" else Activity.UNKNOWN
    if not (call := _CALLS.get(int(number))):
        return Activity.TIMER
    arguments = [int(word, 16) for word in words]
    activity = IDLE
    try:
        for file in _files_awaited(thread.pid, call, arguments):
            activity |= _activity_of_file(thread.pid, file, terminal)
    except (OSError, ValueError, struct.error):
        return Activity.UNKNOWN
    if name in _SHELLS:
        activity &= ~Activity.OUTSIDE
    if call == "write":
        activity &= ~Activity.KEYS
    if Activity.NETWORK in activity and Activity.KEYS not in activity:
        return activity  # its timeout is only for an answer that never comes
    is_timed = (
        (call in _TIMEOUT_POINTER and arguments[_TIMEOUT_POINTER[call]])
        or (call in _TIMEOUT_MILLISECONDS and not arguments[_TIMEOUT_MILLISECONDS[call]] & 2**31)
        or (call == "read" and Activity.KEYS in activity and terminal.reads_time_out)
        or (name not in _SHELLS and _may_have_alarm(thread.pid, status))
    )
    return activity | Activity.TIMER if is_timed else activity


def _is_waiting_launcher(pid: int) -> bool:
    if read_proc(f"{pid}/comm").strip() not in _LAUNCHERS:
        return False
    return any(read_proc(path) for path in glob(f"{pid}/task/*/children", root_dir="/proc"))  # noqa: PTH207


def _may_have_alarm(pid: int, status: str) -> bool:
    """Linux shows no alarm, but it shows a handler. One for SIGVTALRM too is for any signal."""
    caught = int(status.split()[31])
    has_handler = caught >> signal.SIGALRM - 1 & 1 and not caught >> signal.SIGVTALRM - 1 & 1
    return bool(has_handler or read_proc(f"{pid}/timers"))


def _files_awaited(pid: int, call: str, arguments: list[int]) -> Iterator[int]:
    first, second, *_ = arguments
    if call in ("read", "write", "epoll", "epoll2"):
        yield first
    elif call in ("poll", "ppoll"):
        entries = struct.iter_unpack("ihh", _read_memory(pid, first, 8 * second))
        yield from (file for file, events, _ in entries if file >= 0 and events)
    elif call == "select" and second:
        bits = int.from_bytes(_read_memory(pid, second, (first + 7) // 8), sys.byteorder)
        yield from (file for file in range(first) if bits >> file & 1)


def _read_memory(pid: int, address: int, length: int) -> bytes:
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:  # noqa: PTH123
        return os.pread(memory.fileno(), length, address)


def _activity_of_file(pid: int, file: int, terminal: PseudoTerminal) -> Activity:
    target = os.readlink(link := f"/proc/{pid}/fd/{file}")  # noqa: PTH115
    if target in (terminal.name, "/dev/tty"):
        return Activity.KEYS
    if target == "anon_inode:[eventpoll]":
        activity = IDLE
        for watched in re.findall(r"(?m)^tfd:\s*(\d+)", read_proc(f"{pid}/fdinfo/{file}")):
            with suppress(FileNotFoundError):
                activity |= _activity_of_file(pid, int(watched), terminal)
        return activity
    if target == "anon_inode:[timerfd]":
        return IDLE if "it_value: (0, 0)" in read_proc(f"{pid}/fdinfo/{file}") else Activity.TIMER
    if target.startswith("socket:"):
        is_local = os.getxattr(link, "system.sockprotoname").startswith(b"UNIX")
        if not is_local:
            return Activity.NETWORK
        return IDLE if _is_half_of_pair(pid, int(target[8:-1])) else Activity.OUTSIDE
    return IDLE if _INTERNAL.match(target) else Activity.OUTSIDE


def _is_half_of_pair(pid: int, inode: int) -> bool:
    """Whether the process also has the other end, as for waking itself. Those are neighbours."""
    neighbours = f"socket:[{inode - 1}]", f"socket:[{inode + 1}]"
    with os.scandir(f"/proc/{pid}/fd") as files:
        return any(os.readlink(file) in neighbours for file in files)  # noqa: PTH115
