"""Notices what the tracer cannot govern, and what cannot work under it at all."""

import os
import stat
from contextlib import suppress

from ...process.proc import read_field, read_proc
from .kernel import ALWAYS, if_within
from .tracees import Call, Handlers, Process

_SOL_SOCKET = 1
_SOCKET_TIMEOUTS = (20, 21, 66, 67)  # SO_RCVTIMEO and SO_SNDTIMEO, in their old and new forms
_KERNEL_POLLS_RING, _WAITS_FOR_EVENTS, _HAS_TIMEOUT = 2, 1, 8
_PR_SET_DUMPABLE = 4
_UNLOCK_TERMINAL = 0x40045431  # TIOCSPTLCK


class Limits:
    def __init__(self) -> None:
        self._refusal = ""
        self.has_own_terminals = False
        """Whether the program has made a pseudo-terminal, whose input arrives a moment late."""

    def take_refusal(self) -> str:
        """What a program has tried that a traced one cannot do."""
        refusal, self._refusal = self._refusal, ""
        return refusal

    def handlers(self) -> Handlers:
        return {
            "setsockopt": (if_within(1, _SOL_SOCKET, _SOL_SOCKET), _set_socket_option),
            "io_uring_setup": (ALWAYS, _make_ring),
            "io_uring_enter": (ALWAYS, _enter_ring),
            "prctl": (if_within(0, _PR_SET_DUMPABLE, _PR_SET_DUMPABLE), _stay_readable),
            "ioctl": (if_within(1, _UNLOCK_TERMINAL, _UNLOCK_TERMINAL), self._make_terminal),
            "ptrace": (ALWAYS, self._trace),
        }

    def on_exec(self, process: Process) -> None:
        """Under a seccomp filter, no program gains the rights that its file grants."""
        path = f"/proc/{process.pid}/exe"
        with suppress(OSError):
            file = os.stat(path)  # noqa: PTH116
            owner = file.st_uid if file.st_mode & stat.S_ISUID else None
            if owner is not None or "security.capability" in os.listxattr(path):
                user = int(read_field(read_proc(f"{process.pid}/status"), "Uid").split()[1])
                if user not in (0, owner):
                    self._refusal = f"{process.name} cannot gain its rights"

    def _make_terminal(self, call: Call) -> None:
        self.has_own_terminals = True

    def _trace(self, call: Call) -> None:
        self._refusal = f"{call.process.name} cannot trace or debug a program"


def _set_socket_option(call: Call) -> None:
    if call.integer(2) in _SOCKET_TIMEOUTS and any(call.process.unpack("qq", call.arguments[3])):
        call.process.has_socket_timeouts = True


def _make_ring(call: Call) -> None:
    _, _, flags = call.process.unpack("III", call.arguments[1])
    call.process.uses_io_uring |= bool(flags & _KERNEL_POLLS_RING)


def _enter_ring(call: Call) -> None:
    """A call that waits for all that it submits, as node's does, leaves no timer behind."""
    flags = call.integer(3) & (_WAITS_FOR_EVENTS | _HAS_TIMEOUT)
    awaited = call.integer(2) if flags == _WAITS_FOR_EVENTS else 0
    call.process.uses_io_uring |= call.integer(1) > awaited


def _stay_readable(call: Call) -> None:
    """Only root could give the time to a process that is not dumpable. It still dumps no core."""
    if call.arguments[1] == 0:
        import resource

        resource.prlimit(call.process.pid, resource.RLIMIT_CORE, (0, 0))
        call.answer(0)
