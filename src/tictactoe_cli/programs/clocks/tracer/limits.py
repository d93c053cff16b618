"""Notices what the tracer cannot govern, and what cannot work under it at all."""

import os
import stat
from contextlib import suppress

from ...process.proc import read_field, read_proc
from .kernel import ALWAYS, if_within
from .tracees import Call, Handlers, Process

EXEC_CALLS = ("execve", "execveat")
_CWD = -100  # AT_FDCWD
_SETS_GROUP = stat.S_ISGID | stat.S_IXGRP
_SOL_SOCKET = 1
_SOCKET_TIMEOUTS = (20, 21, 66, 67)  # SO_RCVTIMEO and SO_SNDTIMEO, in their old and new forms
_SOCKET_TIMESTAMPS = (29, 35, 37, 63, 64, 65)  # SO_TIMESTAMP, its NS and its ING, in both forms
_KERNEL_POLLS_RING, _WAITS_FOR_EVENTS, _HAS_TIMEOUT, _HAS_ABSOLUTE_TIMEOUT = 2, 1, 8, 32
_ABSOLUTE = 1  # IORING_TIMEOUT_ABS
_RING_TIMEOUTS = "absolute timeouts of io_uring"
_PR_SET_DUMPABLE = 4
_UNLOCK_TERMINAL = 0x40045431  # TIOCSPTLCK


class Limits:
    def __init__(self) -> None:
        self._refusal = ""
        self._real_time = ""
        """Names the first place where a program meets the kernel's time, which is not ours."""
        self.has_own_terminals = False
        """Whether the program has made a pseudo-terminal, whose input arrives a moment late."""

    def report(self) -> tuple[str, str]:
        """What a program has tried that a traced one cannot do, once, and `_real_time`."""
        refusal, self._refusal = self._refusal, ""
        return refusal, self._real_time

    def handlers(self) -> Handlers:
        return {
            "setsockopt": (if_within(1, _SOL_SOCKET, _SOL_SOCKET), self._set_socket_option),
            "io_uring_setup": (ALWAYS, self._make_ring),
            "io_uring_enter": (ALWAYS, self._enter_ring),
            "prctl": (if_within(0, _PR_SET_DUMPABLE, _PR_SET_DUMPABLE), _stay_readable),
            "ioctl": (if_within(1, _UNLOCK_TERMINAL, _UNLOCK_TERMINAL), self._make_terminal),
            "ptrace": (ALWAYS, self._trace),
            **dict.fromkeys(EXEC_CALLS, (ALWAYS, _note_program)),
        }

    def on_exec(self, process: Process) -> None:
        """Under a seccomp filter, no program gains the rights that its file grants."""
        for path in f"/proc/{process.pid}/exe", process.program:
            with suppress(OSError):  # Linux hides the first if we may not read the file
                if _grants_rights(path, process):
                    self._refusal = f"{process.name} cannot gain its rights"
                break
        process.program = ""

    def _set_socket_option(self, call: Call) -> None:
        option, process = call.integer(2), call.process
        if option in _SOCKET_TIMEOUTS and any(process.unpack("qq", call.arguments[3])):
            process.has_socket_timeouts = True
        elif option in _SOCKET_TIMESTAMPS and any(process.unpack("i", call.arguments[3])):
            self._note_real_time(process, "the timestamps of a socket")

    def _make_ring(self, call: Call) -> None:
        _, _, flags = call.process.unpack("III", call.arguments[1])
        if flags & _KERNEL_POLLS_RING:  # then we see nothing that is submitted
            call.process.uses_io_uring = True
            self._note_real_time(call.process, _RING_TIMEOUTS)

    def _enter_ring(self, call: Call) -> None:
        """A call that waits for all that it submits, as node's does, leaves no timer behind."""
        flags = call.integer(3) & (_WAITS_FOR_EVENTS | _HAS_TIMEOUT)
        awaited = call.integer(2) if flags == _WAITS_FOR_EVENTS else 0
        call.process.uses_io_uring |= call.integer(1) > awaited
        if not self._real_time and _may_set_absolute_timeout(call):
            self._note_real_time(call.process, _RING_TIMEOUTS)

    def _note_real_time(self, process: Process, what: str) -> None:
        self._real_time = self._real_time or f"{process.name} has the real time in {what}"

    def _make_terminal(self, call: Call) -> None:
        self.has_own_terminals = True

    def _trace(self, call: Call) -> None:
        self._refusal = f"{call.process.name} cannot trace or debug a program"


def _note_program(call: Call) -> None:
    start, address = call.arguments[:2] if call.name == "execveat" else (_CWD, call.arguments[0])
    if not (path := call.process.read_path(address)).startswith("/"):
        link = "cwd" if start % 2**32 == _CWD % 2**32 else f"fd/{call.integer(0)}"
        path = f"{os.readlink(f'/proc/{call.thread.id}/{link}')}/{path}".rstrip("/")  # noqa: PTH115
    call.process.program = path


def _grants_rights(path: str, process: Process) -> bool:
    """Whether the file would give the process a user, a group or a capability that it lacks."""
    file = os.stat(path)  # noqa: PTH116
    has_capabilities = "security.capability" in os.listxattr(path)
    if not (file.st_mode & (stat.S_ISUID | stat.S_ISGID) or has_capabilities):
        return False
    status = read_proc(f"{process.pid}/status")
    user, group = (read_field(status, name).split()[1:2] for name in ("Uid", "Gid"))
    if user in ([], ["0"]) or os.statvfs(path).f_flag & os.ST_NOSUID:
        return False
    groups = group + read_field(status, "Groups").split()
    gains_user = file.st_mode & stat.S_ISUID and str(file.st_uid) not in user
    gains_group = file.st_mode & _SETS_GROUP == _SETS_GROUP and str(file.st_gid) not in groups
    return bool(gains_user or gains_group or has_capabilities)


def _may_set_absolute_timeout(call: Call) -> bool:
    """The kernel compares that with its own clock. From Linux 6, /proc lists what is submitted."""
    if call.integer(3) & _HAS_ABSOLUTE_TIMEOUT:
        return True
    if not call.integer(1):
        return False
    entries = read_proc(f"{call.thread.id}/fdinfo/{call.integer(0)}").split(" opcode:")[1:]
    fields = [(each.partition(",")[0], each.partition("rw_flags:")[2]) for each in entries]
    return not fields or any(
        not flags or ("TIMEOUT" in name and int(flags.partition(",")[0], 16) & _ABSOLUTE)
        for name, flags in fields
    )


def _stay_readable(call: Call) -> None:
    """Only root could give the time to a process that is not dumpable. It still dumps no core."""
    if call.arguments[1] == 0:
        import resource

        resource.prlimit(call.process.pid, resource.RLIMIT_CORE, (0, 0))
        call.answer(0)
