"""Stops a program as a person would, so that it can save its work: Ctrl+C, then a hang-up."""

import os
import signal
from contextlib import suppress

from .activity import UNPREDICTABLE, Activity
from .display import Display
from .program import Program, send_signal
from .real_clock import RealClock
from .times import SECOND
from .virtual_clock import VirtualClock

GRACE = 2 * SECOND
"""After each signal, the time in which it may rest. Time at work counts up to `MAX_GRACE`."""
MAX_GRACE = 5 * SECOND
_STEP = SECOND // 50


def shut_down(program: Program, clock: RealClock | VirtualClock, display: Display) -> bool:
    """Signal its processes until none is left, and say whether any was signalled.

    The caller kills those that remain. The clock runs on meanwhile, and output is read.
    """

    def give_grace() -> None:
        display.advance(clock.now())
        give_up, rested = display.now + MAX_GRACE, 0
        while program.processes.pids() and display.now < give_up and rested < GRACE:
            before = display.now
            clock.run(before + _STEP)
            activity = clock.activity()
            if not activity & UNPREDICTABLE:  # it has done all that it is going to do
                return
            rested += (display.now - before) * (Activity.RUNNING not in activity)

    def signal_all(pids: list[int], number: int) -> bool:
        if pids:
            send_signal(pids, number)
            give_grace()
        return bool(pids)

    if isinstance(clock, VirtualClock):
        clock.max_cpu_seconds = GRACE / SECOND
    if program.status is not None:
        give_grace()  # for a child that is finishing its work
    pids = program.processes.pids
    foreground = [pid for pid in pids() if _is_in_foreground(program, pid)]
    is_signalled = signal_all(foreground, signal.SIGINT)
    is_signalled |= signal_all([pid for pid in pids() if pid not in foreground], signal.SIGINT)
    return signal_all(pids(), signal.SIGHUP) or is_signalled


def _is_in_foreground(program: Program, pid: int) -> bool:
    with suppress(OSError):
        return os.getpgid(pid) == program.terminal.foreground_group
    return False
