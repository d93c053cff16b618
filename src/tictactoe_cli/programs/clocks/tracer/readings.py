"""Gives the virtual time to a program that reads a clock.

Each process gets a small record on its stack, to which we write the time whenever it moves. The
clock functions of its vDSO are replaced by ones that read that record, so a reading costs no stop.
They also count down in it. A program that has used up its readings is taken to spin until the time
changes: it makes a real system call, at which we hold it for a millisecond.
"""

import ctypes
import errno
import os
import struct
from array import array
from contextlib import suppress
from functools import partial

from ...process.proc import read_proc, read_stat
from .clock import (
    CLOCKS,
    MICROSECOND,
    MILLISECOND,
    REALTIME,
    SECOND,
    UPTIME,
    TracerClock,
    write_time,
)
from .kernel import ALWAYS, PROCESSOR, load_registers, registers, store_registers
from .tracees import Call, Handlers, Process, Tracee

# The record: readings left, the monotonic time, the date, its own address, and a `timespec`.
_OWN_ADDRESS_AT, FOREVER_AT, _RECORD_SIZE = 24, 32, 48
_FOREVER = 2**40
# No real loop makes so many readings in a millisecond, so spinning never makes the clock too fast.
_READINGS = 20_000
_READINGS_PER_CALL = 20
# A program that has spun for so much longer than on the real clock goes on at real speed.
_MAX_SPIN_LOSS = 2 * SECOND
_AT_IGNORE, _AT_VDSO = 1, 33
_TICK = SECOND // os.sysconf("SC_CLK_TCK")


class _Spin:
    def __init__(self, process: Process, now: int) -> None:
        self.lead, self.until = process.cpu_time() - now, now


class Readings:
    def __init__(self, clock: TracerClock) -> None:
        self._clock = clock
        self._vdso, self._address_at = _patched_vdso()
        self._spins: dict[Process, _Spin] = {}
        self.slow_spinner = ""
        """The name of a program that would take too long to move the clock by its readings."""

    def handlers(self) -> Handlers:
        reads = dict.fromkeys(["clock_gettime", "gettimeofday", "time"], (ALWAYS, self._read))
        return {**reads, "times": (ALWAYS, self._read_ticks)}

    def publish(self, process: Process) -> None:
        if process.record:
            with suppress(OSError):  # it is ending
                process.pack("qqq", process.record, *self._readings(process))

    def on_exec(self, thread: Tracee) -> None:
        """Make room for the record, by moving the arguments and all after them down the stack."""
        process = thread.process
        process.record = 0
        load_registers(thread.id)
        top = registers[PROCESSOR.stack_pointer]
        words, vector = _read_start_of_stack(process, top)
        record = top - _RECORD_SIZE
        with suppress(ValueError):
            at = vector + 2 * words[vector::2].index(_AT_VDSO)
            if not self._replace_vdso(process, words[at + 1], record):
                words[at] = _AT_IGNORE  # without a vDSO, each reading is a system call
        words.extend([0] * (len(words) % 2))  # the stack is aligned to 16 bytes
        bottom = record - 8 * len(words)
        words.extend([*self._readings(process), record, _FOREVER, 0])
        process.write(bottom, words.tobytes())
        registers[PROCESSOR.stack_pointer] = bottom
        store_registers(thread.id)
        process.record = record

    def on_fork(self, process: Process) -> None:
        """It has a copy of its maker's record. Nearly always, that is its parent."""
        if not (process.parent and self._use_record(process, process.parent.record)):
            with suppress(IndexError):  # it is just below where Linux says that the stack began
                self._use_record(process, int(read_stat(process.pid)[25]) - _RECORD_SIZE)

    def on_exit(self, process: Process) -> None:
        self._spins.pop(process, None)

    def _readings(self, process: Process) -> tuple[int, int, int]:
        now = self._clock.now
        return _READINGS, UPTIME + now, min(process.epoch + now, 2**63 - 1)

    def _use_record(self, process: Process, record: int) -> bool:
        with suppress(OSError):
            if process.unpack("q", record + _OWN_ADDRESS_AT) == (record,):
                process.record = record
                self.publish(process)
        return bool(process.record)

    def _replace_vdso(self, process: Process, address: int, record: int) -> bool:
        if self._vdso:
            struct.pack_into("Q", self._vdso, self._address_at, record)
            with suppress(OSError):
                process.write(address, bytes(self._vdso))
                return True
        return False

    def _read(self, call: Call) -> None:
        if call.name == "clock_gettime" and call.integer(0) not in CLOCKS:
            return
        process, thread = call.process, call.thread
        [left] = process.unpack("q", process.record)
        if left < 0 and self._may_hold(process):
            thread.is_held = True
            until = self._clock.now + MILLISECOND
            self._clock.set(thread, thread, until, partial(self._release, thread))
        else:
            process.pack("q", process.record, _READINGS if left < 0 else left - _READINGS_PER_CALL)
            self._answer(call)

    def _may_hold(self, process: Process) -> bool:
        now = self._clock.now
        if self._clock.is_at_real_speed:
            return False
        spin = self._spins.get(process)
        if spin is None or spin.until < now:
            spin = self._spins[process] = _Spin(process, now)
        spin.until = now + 2 * MILLISECOND
        if process.cpu_time() - now - spin.lead > _MAX_SPIN_LOSS:
            self.slow_spinner = process.name
        return not self.slow_spinner

    def _release(self, thread: Tracee) -> None:
        thread.is_held = False
        with suppress(OSError):  # it was killed
            self._answer(Call(thread))
        thread.resume()

    def _answer(self, call: Call) -> None:
        process, (first, second, *_), result = call.process, call.arguments, 0
        date = self._clock.read(process, REALTIME)
        try:
            if call.name == "clock_gettime":
                write_time(process, second, self._clock.read(process, call.integer(0)))
            elif call.name == "time":
                result = date // SECOND
                if first:
                    process.pack("q", first, result)
            else:
                if first:
                    write_time(process, first, date, MICROSECOND)
                if second:  # the zone, which Linux has long left empty
                    process.pack("ii", second, 0, 0)
        except OSError:
            result = -errno.EFAULT
        call.answer(result)

    def _read_ticks(self, call: Call) -> None:
        def on_return(call: Call) -> None:
            if call.result >= 0:
                call.change({}, (UPTIME + self._clock.now) // _TICK)

        call.thread.on_return = on_return


def _read_start_of_stack(process: Process, top: int) -> tuple["array[int]", int]:
    """The words that a program starts with, and the index of the auxiliary vector among them.

    They are the number of arguments, the arguments and the variables with a zero after each list,
    and then that vector: pairs of a kind and a value, up to the kind 0.
    """
    words = array("Q")
    while True:
        address = top + 8 * len(words)
        words.frombytes(process.read(address, 4096 - address % 4096))
        with suppress(ValueError):
            vector = words.index(0, words[0] + 2) + 1
            return words[: vector + 2 * words[vector::2].index(0)] + array("Q", [0, 0]), vector


def _patched_vdso() -> tuple[bytearray, int]:
    """Our own vDSO with the new functions at its end, and the place for the record's address.

    It is empty if there is no vDSO, or no room in it.
    """
    code = PROCESSOR.vdso_code
    with suppress(OSError, ValueError, AttributeError):
        [line] = (each for each in read_proc("self/maps").split("\n") if each.endswith("[vdso]"))
        start, end = (int(address, 16) for address in line.split()[0].split("-"))
        image = bytearray(ctypes.string_at(start, end - start))
        code_at = len(image) - len(code)
        library = ctypes.CDLL("linux-vdso.so.1", os.RTLD_NOLOAD)
        if not any(image[code_at - 8 :]):
            image[code_at:] = code
            for name, offset in PROCESSOR.vdso_functions.items():
                at = (ctypes.cast(getattr(library, name), ctypes.c_void_p).value or 0) - start
                jump = PROCESSOR.jump(code_at + offset - at, bytes(image[at : at + 4]))
                image[at : at + len(jump)] = jump
            return image, code_at - 8
    return bytearray(), 0
