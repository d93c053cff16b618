"""Reads /proc, on either clock: the state of a thread, and the files that it waits for."""

import os
import struct
import sys
from collections.abc import Iterator, Sequence

EPOLL_CALLS = frozenset(["epoll_wait", "epoll_pwait", "epoll_pwait2"])
READ_CALLS = frozenset(
    ["read", "readv", "splice", "accept", "accept4", "recvfrom", "recvmsg", "recvmmsg"]
)
WRITE_CALLS = frozenset(["write", "writev", "connect", "sendto", "sendmsg", "sendmmsg"])
POLL_CALLS = EPOLL_CALLS | {"poll", "ppoll", "select", "pselect6"}
FILE_CALLS = READ_CALLS | WRITE_CALLS | POLL_CALLS
"""The system calls that wait for files."""
THREAD_CALLS = frozenset(
    ["wait4", "waitid", "pause", "rt_sigsuspend", "rt_sigtimedwait"]  # noqa: RUF005
    + ["futex", "futex_wait", "futex_waitv"]
)
"""Those that wait for a child, a signal or another thread."""
INTERNAL_FILES = (
    *("pipe:", "pidfd:", "/dev/ptmx", "/dev/pts/"),
    *("anon_inode:[eventfd]", "anon_inode:[pidfd]", "anon_inode:[signalfd]"),
)
"""How the names begin of files that only the program's own processes can make ready."""
_PAGE = 4096
TIMER_FILE = "anon_inode:[timerfd]"


def read_proc(path: str) -> str:
    """A file under /proc, or nothing if it has gone. This is called thousands of times a second."""
    try:
        file = os.open(f"/proc/{path}", os.O_RDONLY)
        try:
            data = part = os.read(file, _PAGE)
            while len(part) > _PAGE // 2:  # Linux fills a page with as many lines as fit
                data += (part := os.read(file, _PAGE))
            return data.decode("latin-1")
        finally:
            os.close(file)
    except OSError:
        return ""


def read_field(text: str, name: str) -> str:
    """From a file of lines such as `Name: value`, but not its first line."""
    return text.partition(f"\n{name}:")[2].partition("\n")[0].strip()


def read_stat(thread: int) -> list[str]:
    """The fields from the third on, which is the state. None if the thread has gone."""
    return read_proc(f"{thread}/task/{thread}/stat").rpartition(") ")[2].split()


def has_signal(status: str, field: str, number: int) -> bool:
    """Whether a set of signals in a thread's `status` file has this one."""
    return bool(int(read_field(status, field) or "0", 16) >> number - 1 & 1)


def file_name(thread: int, file: int) -> str:
    """A path, or a kind such as `pipe:[1234]`. Nothing if the file has been closed."""
    try:
        return os.readlink(f"/proc/{thread}/fd/{file}")  # noqa: PTH115
    except FileNotFoundError:
        return ""


def is_timer_set(thread: int, file: int) -> bool:
    """Whether a timerfd runs on the kernel's clock."""
    return read_field(read_proc(f"{thread}/fdinfo/{file}"), "it_value") != "(0, 0)"


def files_awaited(thread: int, call: str, arguments: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The number and the name of each file that one of `FILE_CALLS` waits for."""
    first, second, *_ = arguments
    if call in ("poll", "ppoll"):
        entries = struct.iter_unpack("ihh", _read_memory(thread, first, 8 * (second % 2**32)))
        files = [file for file, events, _ in entries if file >= 0 and events]
    elif call in ("select", "pselect6"):
        length = (first % 2**32 + 7) // 8 if second else 0
        bits = int.from_bytes(_read_memory(thread, second, length), sys.byteorder)
        files = [file for file in range(min(first % 2**32, bits.bit_length())) if bits >> file & 1]
    else:
        files = [first % 2**32]
    for file in files:
        if (name := file_name(thread, file)) == "anon_inode:[eventpoll]":
            lines = read_proc(f"{thread}/fdinfo/{file}").split("\ntfd:")[1:]
            watched = [int(line.split(None, 1)[0]) for line in lines]
            files += [each for each in watched if each not in files]
        elif name:
            yield file, name


def _read_memory(thread: int, address: int, length: int) -> bytes:
    if not length:
        return b""
    memory = os.open(f"/proc/{thread}/mem", os.O_RDONLY)
    try:
        return os.pread(memory, length, address)
    finally:
        os.close(memory)
