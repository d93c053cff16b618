"""Stops a program as a person would, so that it can save its work: Ctrl+C, then a hang-up."""

import os
import signal
from contextlib import suppress

from .clocks.clock import Clock
from .display import Display
from .program import Program, send_signal
from .thread_activity import UNPREDICTABLE, Activity, Snapshot
from .time_units import SECOND

GRACE = 2 * SECOND
"""After each signal, the time in which it may rest. Time at work counts up to `MAX_GRACE`."""
MAX_GRACE = 5 * SECOND
_STEP = SECOND // 50


def give_grace(
    program: Program,
    clock: Clock,
    display: Display,
    bystanders: Snapshot = frozenset(),
) -> None:
    """Let its processes run until none is left, none can go on, or their time is up.

    `bystanders` got no signal, so they have nothing to finish for as long as they do not wake.
    """
    clock.begin_shutdown()
    display.advance(clock.now())
    give_up, rested = display.now + MAX_GRACE, 0
    while program.processes.pids() and display.now < give_up and rested < GRACE:
        before = display.now
        clock.run(before + _STEP)
        activity = clock.activity(left_out=bystanders)
        if not activity & UNPREDICTABLE:
            return
        rested += (display.now - before) * (Activity.RUNNING not in activity)
    clock.run(display.now)  # for the last output


def stop(program: Program, clock: Clock, display: Display) -> bool:
    """Signal its processes in turn, and say whether there were any. The caller kills the rest."""

    def signal_all(pids: list[int], number: int) -> bool:
        if pids:
            threads = clock.snapshot()
            send_signal(pids, number)
            bystanders = frozenset(thread for thread in threads if thread.pid not in pids)
            give_grace(program, clock, display, bystanders)
        return bool(pids)

    pids = program.processes.pids
    foreground = [pid for pid in pids() if _is_in_foreground(program, pid)]
    is_signalled = signal_all(foreground, signal.SIGINT)
    is_signalled |= signal_all([pid for pid in pids() if pid not in foreground], signal.SIGINT)
    return signal_all(pids(), signal.SIGHUP) or is_signalled


def _is_in_foreground(program: Program, pid: int) -> bool:
    with suppress(OSError):
        return os.getpgid(pid) == program.terminal.foreground_group
    return False
