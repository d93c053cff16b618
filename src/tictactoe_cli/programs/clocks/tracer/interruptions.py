"""Lets a signal end a system call only if it would do so untraced.

A traced thread is woken even by a signal that it ignores. Linux repeats most calls after that, but
some fail with EINTR. We give those the result that means "repeat, unless a handler runs".

That is done at the signal's stop, which costs nothing until a signal comes. On a processor with a
`rewind` that stop is too late. There we stop at the end of each such call, and do it then.
"""

import errno

from ...process.proc import EPOLL_CALLS, READ_CALLS, WRITE_CALLS
from .kernel import ALWAYS, PROCESSOR, Condition, if_within, registers
from .tracees import Call, Tracee

# Results that stay inside the kernel. They say whether to repeat a call that a signal has ended.
REPEAT_IF_ASKED, REPEAT_ALWAYS, REPEAT_UNLESS_HANDLED, RESUME = -512, -513, -514, -516
_NEVER_REPEATED = EPOLL_CALLS | {
    "rt_sigtimedwait",
    "semop",
    "semtimedop",
    "io_getevents",
    "io_uring_enter",
}
_MAY_FAIL = _NEVER_REPEATED | READ_CALLS | WRITE_CALLS  # those too, on a socket with a timeout

WATCHED: dict[str, Condition] = {
    name: if_within(3, 1, 2**32 - 1) if name == "epoll_pwait" else ALWAYS  # unless it only looks
    for name in (_NEVER_REPEATED if PROCESSOR.rewind else ())
}
"""The calls whose end we must see, whether they have a timeout or not."""


def hide(call: Call) -> None:
    if call.result == -errno.EINTR and call.name in _MAY_FAIL:
        call.change({}, REPEAT_UNLESS_HANDLED)


def on_signal(thread: Tracee) -> None:
    hide(_interrupted_call(thread))


def on_suspend(thread: Tracee) -> bool:
    """After Ctrl+Z and `fg`, these calls do fail with EINTR. Say whether this thread's does."""
    call = _interrupted_call(thread)
    is_hidden = call.result == REPEAT_UNLESS_HANDLED and call.name in _MAY_FAIL
    if fails := is_hidden or call.result == -errno.EINTR:
        call.answer(-errno.EINTR)
    return fails


def _interrupted_call(thread: Tracee) -> Call:
    """At a signal's stop: the call as it was at its end. To change it undoes the rewind."""
    call, ended = Call(thread), thread.last_call
    if PROCESSOR.rewind:
        call.result = 0
        if ended and (ended.name, ended.address) == (call.name, call.address + PROCESSOR.rewind):
            call.result, registers[PROCESSOR.program_counter] = ended.result, ended.address
    return call
