"""The processes and threads that are traced, and a system call at which one of them has stopped."""

from __future__ import annotations

import errno
import os
import struct
import time
from collections.abc import Callable
from contextlib import suppress

from ...process.proc import read_proc
from ...process.processor import CALL_NAMES
from .kernel import (
    CONTINUE,
    CONTINUE_TO_RETURN,
    PROCESSOR,
    Condition,
    forget_call,
    load_registers,
    ptrace,
    registers,
    store_registers,
)

_MAX_PATH = 4096


class Process:
    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.threads: dict[int, Tracee] = {}
        self.parent: Process | None = None
        self.record = 0
        """The address at which it reads the time, or 0 if it is not on the virtual clock."""
        self.epoch = 0
        """Its date when the clock began, in nanoseconds since 1970."""
        self.is_python = False
        """Whether it has loaded injected/."""
        self.is_go = False
        self.has_socket_timeouts = False
        self.uses_io_uring = False
        self.program = ""
        """The path that it last gave to `exec`."""
        self._memory = -1
        self.open_memory()

    @property
    def name(self) -> str:
        return read_proc(f"{self.pid}/comm").strip().encode("latin-1").decode(errors="replace")

    def cpu_time(self) -> int:
        """In nanoseconds, of all its threads."""
        try:
            return time.clock_gettime_ns(~self.pid << 3 | 2)
        except OSError:  # one of its threads is midway through `exec`
            return 0

    def open_memory(self) -> None:
        """Each program that a process becomes has memory of its own."""
        self.close()
        with suppress(OSError):
            self._memory = os.open(f"/proc/{self.pid}/mem", os.O_RDWR)

    def close(self) -> None:
        if self._memory >= 0:
            os.close(self._memory)
        self._memory = -1

    def read(self, address: int, length: int) -> bytes:
        if len(data := os.pread(self._memory, length, address)) < length:
            raise OSError(errno.EFAULT, "not in its memory")
        return data

    def read_path(self, address: int) -> str:
        return os.fsdecode(os.pread(self._memory, _MAX_PATH, address).partition(b"\0")[0])

    def write(self, address: int, data: bytes) -> None:
        if os.pwrite(self._memory, data, address) < len(data):
            raise OSError(errno.EFAULT, "not in its memory")

    def unpack(self, layout: str, address: int) -> tuple[int, ...]:
        return struct.unpack(layout, self.read(address, struct.calcsize(layout)))

    def pack(self, layout: str, address: int, *numbers: int) -> None:
        self.write(address, struct.pack(layout, *numbers))


class Tracee:
    def __init__(self, thread_id: int, process: Process) -> None:
        self.id, self.process = thread_id, process
        self.rank: tuple[int, ...] = ()
        """Its maker's, and then a serial number. Unlike ids, ranks sort alike on every run."""
        self.is_new = True
        """Whether we have yet to let it go on, since it began or became another program."""
        self.on_return: Callable[[Call], None] | None = None
        """Set while it is in a call that we want to see the end of."""
        self.last_call: Call | None = None
        """The last that we have seen begin or end."""
        self.sleep_address = 0
        """What it last gave to `nanosleep`."""
        self.is_held = False
        """Whether we leave it stopped until the clock has moved, or until it is its turn."""
        self.waits_for_turn = False
        self.is_suspended = False
        self.is_in_vfork = False
        """Whether it waits for a child that shares its memory. Linux shows that as busy."""
        self.is_exiting = False
        self.has_chosen_cores = False
        self.call = b""
        """What `read_call` gave when the thread was last seen asleep."""
        self._files: dict[str, int] = {}
        """Those in /proc that have been read. To open one takes longer than to read it."""
        self._is_closed = False

    @property
    def is_parked(self) -> bool:
        """Whether we know why it does not run, without asking Linux."""
        is_stopped = self.is_held or self.is_suspended or self.is_exiting
        return is_stopped or self.is_in_vfork or self.waits_for_turn

    @property
    def call_name(self) -> str:
        """A 32-bit program has other numbers."""
        number = int(self.call.partition(b" ")[0] or -1)
        return CALL_NAMES.get(number, "") if self.process.record else ""

    def resume(self, signal: int = 0) -> None:
        """Any read or write may be of a socket with a timeout: see interruptions.py."""
        must_stop = self.on_return or (PROCESSOR.rewind and self.process.has_socket_timeouts)
        ptrace(CONTINUE_TO_RETURN if must_stop else CONTINUE, self.id, 0, signal)

    def read_call(self) -> bytes:
        """`running`, or the system call that it sleeps in. Nothing if we may not know."""
        return self._read("syscall")

    def read_state(self) -> bytes:
        """A letter, such as `S` if it sleeps, and `D` if it waits for the disk."""
        return self._read("stat").rpartition(b") ")[2][:1]

    def close(self) -> None:
        self._is_closed = True
        while self._files:
            os.close(self._files.popitem()[1])

    def _read(self, name: str) -> bytes:
        if self._is_closed:  # its id may be another's by now
            return b""
        try:
            if name not in self._files:
                path = f"/proc/{self.process.pid}/task/{self.id}/{name}"
                self._files[name] = os.open(path, os.O_RDONLY)
            return os.pread(self._files[name], 256, 0)
        except OSError:
            return b""


class Call:
    """A thread's system call, at its start or its end. Only the newest `Call` can be changed."""

    def __init__(self, thread: Tracee) -> None:
        load_registers(thread.id)
        self.thread, self.process = thread, thread.process
        self.name = CALL_NAMES.get(registers[PROCESSOR.call_number], "")
        self.arguments: list[int] = [registers[index] for index in PROCESSOR.arguments]
        self.result: int = registers[PROCESSOR.result]
        self.address: int = registers[PROCESSOR.program_counter]

    def integer(self, argument: int) -> int:
        """An argument of the type `int`, whose upper half may hold anything."""
        return (self.arguments[argument] + 2**31) % 2**32 - 2**31

    def change(self, arguments: dict[int, int], result: int | None = None) -> None:
        for argument, value in arguments.items():
            registers[PROCESSOR.arguments[argument]] = value
        if result is not None:
            registers[PROCESSOR.result] = self.result = result
        store_registers(self.thread.id)

    def answer(self, result: int) -> None:
        """End the call with this result. The kernel will neither begin it nor repeat it."""
        forget_call(self.thread.id)
        self.change({}, result)


Handlers = dict[str, tuple[Condition, Callable[[Call], None]]]
"""By the name of a system call: when it stops, and what is then done.

A handler that raises `OSError` leaves the call to the kernel, which refuses a bad argument in its
own way.
"""
