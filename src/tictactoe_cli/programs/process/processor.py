"""All that depends on the processor, in one table with a column for each.

Every column has the numbers of the system calls, which tell what a thread waits for on either
clock. A processor can be traced once it has a `Tracing` too.
"""

import os
import sys

from .proc import read_proc


class Tracing:
    """How to read and to change a system call. Registers are indexes into `user_regs_struct`."""

    audit_arch: int
    """How a seccomp filter knows the processor."""
    register_count: int
    call_number: int
    call_number_set = 0
    """The register set that takes a new number, if `call_number` holds only a copy."""
    arguments: tuple[int, ...]
    result: int
    """It may be that of the first argument."""
    stack_pointer: int
    program_counter: int
    rewind = 0
    """If not 0, Linux has left a call by the time that a signal stops the thread. It has then moved
    the program counter back by so much if the call is to be repeated, and can no longer be told to
    repeat any other."""
    vdso_code: bytes
    """Clock functions that read the record of readings.py. They expect its address just before
    their first byte, and make the system call for whatever they do not answer themselves."""
    vdso_functions: dict[str, int]
    """Where each begins in `vdso_code`, by the name of the function that it replaces."""

    def jump(self, distance: int, old: bytes) -> bytes:
        """Code that goes on `distance` bytes after its own start, for a function that began so."""
        raise NotImplementedError


class _X86Tracing(Tracing):
    audit_arch = 0xC000003E
    register_count = 27
    call_number = 15  # orig_rax
    arguments = (14, 13, 12, 7, 9, 8)  # rdi, rsi, rdx, r10, r8, r9
    result = 10  # rax
    stack_pointer = 19  # rsp
    program_counter = 16  # rip
    vdso_code = bytes.fromhex(
        # clock_gettime:
        "b8e4000000"  #        mov eax, 228
        "83ff0b 773b"  #       cmp edi, 11; ja ask
        "b9f3080000"  #        mov ecx, 0x8f3          a bit for each clock of ours
        "0fa3f9 7331"  #       bt ecx, edi; jnc ask
        "4c8b05ddffffff"  #    mov r8, [address]
        "49ff08 7825"  #       dec qword [r8]; js ask  count the reading
        "b921080000"  #        mov ecx, 0x821          a bit for each that gives the date
        "0fa3f9"  #            bt ecx, edi
        "498b4008"  #          mov rax, [r8 + 8]
        "490f424010"  #        cmovc rax, [r8 + 16]
        "31d2 b900ca9a3b"  #   xor edx, edx; mov ecx, 1000000000
        "48f7f1"  #            div rcx
        "488906 48895608"  #   mov [rsi], rax; mov [rsi + 8], rdx
        "31c0 c3"  #           xor eax, eax; ret
        # ask:
        "0f05 c3"  #           syscall; ret
        # gettimeofday:
        "b860000000"  #        mov eax, 96
        "4885f6 75f3"  #       test rsi, rsi; jnz ask
        "4885ff 74ee"  #       test rdi, rdi; jz ask
        "4c8b059affffff"  #    mov r8, [address]
        "49ff08 78e2"  #       dec qword [r8]; js ask
        "498b4010"  #          mov rax, [r8 + 16]
        "31d2 b9e8030000"  #   xor edx, edx; mov ecx, 1000
        "48f7f1"  #            div rcx
        "31d2 b940420f00"  #   xor edx, edx; mov ecx, 1000000
        "48f7f1"  #            div rcx
        "488907 48895708"  #   mov [rdi], rax; mov [rdi + 8], rdx
        "31c0 c3"  #           xor eax, eax; ret
        # time:
        "b8c9000000"  #        mov eax, 201
        "4c8b0567ffffff"  #    mov r8, [address]
        "49ff08 78af"  #       dec qword [r8]; js ask
        "498b4010"  #          mov rax, [r8 + 16]
        "31d2 b900ca9a3b"  #   xor edx, edx; mov ecx, 1000000000
        "48f7f1"  #            div rcx
        "4885ff 7403"  #       test rdi, rdi; jz done
        "488907"  #            mov [rdi], rax
        "c3"  #          done: ret
    )
    vdso_functions = {"__vdso_clock_gettime": 0, "__vdso_gettimeofday": 72, "__vdso_time": 133}  # noqa: RUF012

    def jump(self, distance: int, old: bytes) -> bytes:
        return b"\xe9" + (distance - 5).to_bytes(4, "little", signed=True)


class _ArmTracing(Tracing):
    audit_arch = 0xC00000B7
    register_count = 34
    call_number = 8  # x8
    call_number_set = 0x404  # NT_ARM_SYSTEM_CALL
    arguments = (0, 1, 2, 3, 4, 5)
    result = 0
    stack_pointer = 31
    program_counter = 32
    rewind = 4
    vdso_code = bytes.fromhex(
        # clock_gettime:
        "280e80d2"  #            mov x8, 113
        "1f2c0071 a8020054"  #   cmp w0, 11; b.hi ask
        "691e8152"  #            mov w9, 0x8f3           a bit for each clock of ours
        "2925c01a 49020036"  #   lsr w9, w9, w0; tbz w9, 0, ask
        "0affff58 490140f9"  #   ldr x10, address; ldr x9, [x10]
        "290500f1"  #            subs x9, x9, 1          count the reading
        "490100f9 a4010054"  #   str x9, [x10]; b.mi ask
        "29048152"  #            mov w9, 0x821           a bit for each that gives the date
        "2925c01a 3f010072"  #   lsr w9, w9, w0; tst w9, 1
        "4bb140a9 69018c9a"  #   ldp x11, x12, [x10, 8]; csel x9, x11, x12, eq
        "0b4099d2 4b73a7f2"  #   mov x11, 1000000000
        "2c09cb9a 89a50b9b"  #   udiv x12, x9, x11; msub x9, x12, x11, x9
        "2c2400a9"  #            stp x12, x9, [x1]
        "000080d2 c0035fd6"  #   mov x0, 0; ret
        # ask:
        "010000d4 c0035fd6"  #   svc 0; ret
        # gettimeofday:
        "281580d2"  #            mov x8, 169
        "a1ffffb5 80ffffb4"  #   cbnz x1, ask; cbz x0, ask
        "4afcff58 490140f9"  #   ldr x10, address; ldr x9, [x10]
        "290500f1"  #            subs x9, x9, 1
        "490100f9 e4feff54"  #   str x9, [x10]; b.mi ask
        "490940f9 0b7d80d2"  #   ldr x9, [x10, 16]; mov x11, 1000
        "2909cb9a 6b7d0b9b"  #   udiv x9, x9, x11; mul x11, x11, x11
        "2c09cb9a 89a50b9b"  #   udiv x12, x9, x11; msub x9, x12, x11, x9
        "0c2400a9"  #            stp x12, x9, [x0]
        "000080d2 c0035fd6"  #   mov x0, 0; ret
    )
    vdso_functions = {"__kernel_clock_gettime": 0, "__kernel_gettimeofday": 100}  # noqa: RUF012

    def jump(self, distance: int, old: bytes) -> bytes:
        """Where branch targets are checked, a function must begin with `bti c` or `paciasp`."""
        bti, paciasp = bytes.fromhex("5f2403d5"), bytes.fromhex("3f2303d5")
        start = bti if old.startswith((bti, paciasp)) else b""
        return start + (0x14000000 | (distance - len(start)) // 4 % 2**26).to_bytes(4, "little")


_COLUMNS = {"x86_64": 0, "aarch64": 1, "riscv64": 1}
_TRACING = {"x86_64": _X86Tracing(), "aarch64": _ArmTracing()}
_CALLS = {
    "accept": (43, 202),
    "accept4": (288, 242),
    "alarm": (37, None),
    "bind": (49, 200),
    "clock_gettime": (228, 113),
    "clock_nanosleep": (230, 115),
    "connect": (42, 203),
    "creat": (85, None),
    "epoll_pwait": (281, 22),
    "epoll_pwait2": (441, 441),
    "epoll_wait": (232, None),
    "execve": (59, 221),
    "execveat": (322, 281),
    "futex": (202, 98),
    "futex_wait": (455, 455),
    "futex_waitv": (449, 449),
    "futimesat": (261, None),
    "getitimer": (36, 102),
    "getsockname": (51, 204),
    "gettimeofday": (96, 169),
    "io_getevents": (208, 4),
    "io_pgetevents": (333, 292),
    "io_uring_enter": (426, 426),
    "io_uring_setup": (425, 425),
    "ioctl": (16, 29),
    "mq_timedreceive": (243, 183),
    "mq_timedsend": (242, 182),
    "nanosleep": (35, 101),
    "open": (2, None),
    "openat": (257, 56),
    "openat2": (437, 437),
    "pause": (34, None),
    "pidfd_getfd": (438, 438),
    "pidfd_open": (434, 434),
    "poll": (7, None),
    "ppoll": (271, 73),
    "prctl": (157, 167),
    "pselect6": (270, 72),
    "ptrace": (101, 117),
    "read": (0, 63),
    "readv": (19, 65),
    "recvfrom": (45, 207),
    "recvmmsg": (299, 243),
    "recvmsg": (47, 212),
    "rt_sigqueueinfo": (129, 138),
    "rt_sigsuspend": (130, 133),
    "rt_sigtimedwait": (128, 137),
    "rt_tgsigqueueinfo": (297, 240),
    "sched_getaffinity": (204, 123),
    "sched_setaffinity": (203, 122),
    "seccomp": (317, 277),
    "select": (23, None),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "sendmmsg": (307, 269),
    "sendmsg": (46, 211),
    "sendto": (44, 206),
    "setitimer": (38, 103),
    "setsockopt": (54, 208),
    "splice": (275, 76),
    "time": (201, None),
    "timer_create": (222, 107),
    "timer_delete": (226, 111),
    "timer_getoverrun": (225, 109),
    "timer_gettime": (224, 108),
    "timer_settime": (223, 110),
    "timerfd_gettime": (287, 87),
    "timerfd_settime": (286, 86),
    "times": (100, 153),
    "truncate": (76, 45),
    "utime": (132, None),
    "utimensat": (280, 88),
    "utimes": (235, None),
    "wait4": (61, 260),
    "waitid": (247, 95),
    "write": (1, 64),
    "writev": (20, 66),
}


def _machine() -> str:
    """Nothing if the kernel has another processor than `uname` says, as under an emulator.

    Asked which call we are in, the kernel gives its own number for `read`.
    """
    if sys.platform != "linux" or (machine := os.uname().machine) not in _COLUMNS:
        return ""
    number = read_proc("thread-self/syscall").partition(" ")[0]
    return machine if number in ("", str(_CALLS["read"][_COLUMNS[machine]])) else ""


_column = _COLUMNS.get(_name := _machine())
TRACING = _TRACING.get(_name) if sys.maxsize > 2**32 else None
CALL_NUMBERS = {
    name: number
    for name, row in _CALLS.items()
    if _column is not None and (number := row[_column]) is not None
}
CALL_NAMES = {number: name for name, number in CALL_NUMBERS.items()}
