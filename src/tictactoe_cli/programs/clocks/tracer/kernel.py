"""The system calls of Linux that Python has no function for: ptrace, seccomp and a few more."""

import ctypes
import os
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...process.processor import CALL_NUMBERS, TRACING

if TRACING is None:
    raise ImportError("this processor cannot be traced")
PROCESSOR = TRACING

# Requests of ptrace.
CONTINUE, CONTINUE_TO_RETURN = 7, 24
SEIZE, INTERRUPT, LISTEN = 0x4206, 0x4207, 0x4208
GET_SIGNAL_INFO, SET_SIGNAL_INFO = 0x4202, 0x4203
_GET_EVENT_MESSAGE, _GET_REGISTERS, _SET_REGISTERS = 0x4201, 0x4204, 0x4205
# Why a thread has stopped.
FORK, VFORK, CLONE, EXEC, VFORK_DONE, EXIT, SECCOMP, STOP = 1, 2, 3, 4, 5, 6, 7, 128
_TELL_RETURNS_FROM_SIGNALS, _KILL_ALL_IF_WE_DIE = 1, 1 << 20
_OPTIONS = _TELL_RETURNS_FROM_SIGNALS | _KILL_ALL_IF_WE_DIE
_OPTIONS |= sum(1 << event for event in (FORK, VFORK, CLONE, EXEC, VFORK_DONE, EXIT, SECCOMP))

THREADS_TOO = 0x40000000
"""A flag for `waitpid`."""

_PR_SET_NO_NEW_PRIVS = 38
_SET_FILTER, _LEAVE_SPECULATION_ALONE = 1, 4
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ABOVE, _IF_BITS, _RETURN = 0x20, 0x15, 0x35, 0x25, 0x45, 0x06
_ALLOW, _TRACE = 0x7FFF0000, 0x7FF00000
_NUMBER_AT, _ARCH_AT, _ARGUMENTS_AT = 0, 4, 16

libc = ctypes.CDLL(None, use_errno=True)
ptrace = libc.ptrace
ptrace.argtypes = [ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p]

registers = (ctypes.c_int64 * PROCESSOR.register_count)()
"""Those of the thread for which `load_registers` was last called."""
_SIZE = ctypes.sizeof(registers)
_vector = (ctypes.c_size_t * 2)(ctypes.addressof(registers), _SIZE)
_no_call = ctypes.c_int(-1)
_no_call_vector = (ctypes.c_size_t * 2)(ctypes.addressof(_no_call), ctypes.sizeof(_no_call))

Condition = list[tuple[int, int, int, int]]
"""Filter instructions, which end by returning. Each is a code, two jumps and a value."""
_RETURNS: Condition = [(_RETURN, 0, 0, _TRACE), (_RETURN, 0, 0, _ALLOW)]
ALWAYS = _RETURNS[:1]


def system_call(name: str, *arguments: int | bytes) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = libc.syscall(ctypes.c_long(CALL_NUMBERS[name]), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def attach(pid: int) -> None:
    """Trace a process, and all that it will start."""
    system_call("ptrace", SEIZE, pid, 0, _OPTIONS)


def is_traced(thread: int) -> bool:
    """Whether we trace it, and have yet to hear of its end."""
    try:
        os.waitid(os.P_PID, thread, os.WEXITED | os.WNOHANG | os.WNOWAIT | THREADS_TOO)
    except ChildProcessError:
        return False
    return True


def load_registers(thread: int) -> None:
    """Fails if the thread was killed, or is of a 32-bit program."""
    _vector[1] = _SIZE
    if ptrace(_GET_REGISTERS, thread, 1, _vector) or _vector[1] != _SIZE:
        raise ProcessLookupError


def store_registers(thread: int) -> None:
    ptrace(_SET_REGISTERS, thread, 1, _vector)


def forget_call(thread: int) -> None:
    """Have the kernel neither begin nor repeat the thread's call, once its registers are stored."""
    if PROCESSOR.call_number_set:
        ptrace(_SET_REGISTERS, thread, PROCESSOR.call_number_set, _no_call_vector)
    else:
        registers[PROCESSOR.call_number] = _no_call.value


def event_message(thread: int) -> int:
    """The id of the thread that a stop is about."""
    message = ctypes.c_ulong()
    ptrace(_GET_EVENT_MESSAGE, thread, 0, ctypes.byref(message))
    return message.value


@contextmanager
def borrowed(pid: int, file: int) -> Iterator[int]:
    """A number of our own for a file of another process. Docker forbids this by default."""
    process = system_call("pidfd_open", pid, 0)
    try:
        ours = system_call("pidfd_getfd", process, file, 0)
    finally:
        os.close(process)
    try:
        yield ours
    finally:
        os.close(ours)


def if_given(argument: int) -> Condition:
    """Stop a call if this argument is no null pointer."""
    at = _ARGUMENTS_AT + 8 * argument
    low = [(_LOAD, 0, 0, at), (_IF_EQUAL, 0, 2, 0)]
    return [*low, (_LOAD, 0, 0, at + 4), (_IF_EQUAL, 1, 0, 0), *_RETURNS]


def if_within(argument: int, low: int, high: int) -> Condition:
    """Stop a call if this argument, of 32 bits, is in a range that includes both ends."""
    load = _LOAD, 0, 0, _ARGUMENTS_AT + 8 * argument
    return [load, (_IF_AT_LEAST, 0, 2, low), (_IF_ABOVE, 1, 0, high), *_RETURNS]


def if_any_bit(argument: int, bits: int) -> Condition:
    """Stop a call if this argument, of 32 bits, has any of these."""
    return [(_LOAD, 0, 0, _ARGUMENTS_AT + 8 * argument), (_IF_BITS, 0, 1, bits), *_RETURNS]


def install_filter(conditions: Mapping[str, Condition]) -> None:
    """From now on these calls stop for the tracer, in this process and in all that it starts."""
    program = [(_LOAD, 0, 0, _ARCH_AT), (_IF_EQUAL, 1, 0, PROCESSOR.audit_arch), _RETURNS[1]]
    program.append((_LOAD, 0, 0, _NUMBER_AT))
    for name, condition in conditions.items():
        if name in CALL_NUMBERS:
            program += [(_IF_EQUAL, 0, len(condition), CALL_NUMBERS[name]), *condition]
    program.append(_RETURNS[1])
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in program))
    system_call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    description = struct.pack("HP", len(program), ctypes.addressof(code))
    try:
        system_call("seccomp", _SET_FILTER, _LEAVE_SPECULATION_ALONE, description)
    except OSError:  # before Linux 4.17
        system_call("seccomp", _SET_FILTER, 0, description)
