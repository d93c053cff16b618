"""Stops a program as a person would, so that it can save its work: Ctrl+C, then a hang-up."""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from .. import pacing
from ..process.program import send_signal
from ..process.thread_activity import TIMERS, UNPREDICTABLE, Activity, Snapshot
from ..time_units import SECOND
from .conditions import has_finished_its_work, has_woken

if TYPE_CHECKING:
    from .driver import Driver, Waiting

_WORK = Activity.RUNNING | Activity.NETWORK | TIMERS


def is_at_work(driver: Driver) -> Waiting:
    """Whether anything is left that is not only waiting for a key."""
    processes, clock = driver.program.processes, driver.clock
    if not (pids := processes.pids()):
        return False
    activity = clock.activity()
    if driver.status is not None or activity & (Activity.RUNNING | Activity.PYTHON_TIMER):
        return True
    if Activity.KEYS not in activity and driver.terminal.reads_lines:
        return True
    threads = clock.snapshot()
    for pid in pids:
        waits = clock.waits(frozenset(thread for thread in threads if thread.pid == pid))
        if waits & _WORK and Activity.KEYS not in waits and Activity.KEYS in activity:
            return True  # a child or a job, beside the process that reads the keys
    if not activity & UNPREDICTABLE:
        return False
    watching = has_woken(driver)
    return (yield from driver.wait(watching, pacing.WATCH_BEFORE_STOPPING, past_the_end=True))


def comes_to_rest(driver: Driver, settling: Iterator[None]) -> bool:
    """Let it finish what it is doing, unless that is much work. Load does not change the answer."""
    began, limit = time.monotonic(), None
    for _ in settling:
        if (waited := (time.monotonic() - began) * SECOND) > pacing.LOOK_INTERVAL:
            used = driver.cpu_seconds() * SECOND
            limit = limit or used + pacing.WORK_AFTER_A_TEST
            if used > limit or waited > pacing.BUSY_LIMIT:
                driver.end_step(settling)
                return not driver.is_running
    return True


def ignores_keys(driver: Driver) -> bool:
    """Whether it still runs, and nothing of it reads keys, as in a sleep or a server."""
    if not (driver.is_running and driver.terminal.reads_lines):
        return False
    activity = driver.activity()
    return Activity.RUNNING not in activity and not driver.program.has_reader(activity)


def give_grace(driver: Driver, bystanders: Snapshot = frozenset()) -> Waiting:
    """Let its processes finish their work, if they do so in time."""
    driver.clock.begin_shutdown()
    driver.display.advance(driver.clock.now())
    finishing = has_finished_its_work(driver, bystanders)
    is_finished = yield from driver.wait(finishing, pacing.MAX_GRACE, past_the_end=True)
    yield from driver.clock.run(driver.now)  # for the last output
    return is_finished


def stop(driver: Driver) -> Waiting:
    """Signal its processes in turn, and say whether there were any. The caller kills the rest."""

    def signal_all(pids: list[int], number: int) -> Waiting:
        if pids:
            bystanders = frozenset(each for each in driver.clock.snapshot() if each.pid not in pids)
            send_signal(pids, number)
            yield from give_grace(driver, bystanders)
        return bool(pids)

    pids = driver.program.processes.pids
    foreground = [pid for pid in pids() if _is_in_foreground(driver, pid)]
    is_signalled = yield from signal_all(foreground, signal.SIGINT)
    others = [pid for pid in pids() if pid not in foreground]
    is_signalled |= yield from signal_all(others, signal.SIGINT)
    return (yield from signal_all(pids(), signal.SIGHUP)) or is_signalled


def _is_in_foreground(driver: Driver, pid: int) -> bool:
    with suppress(OSError):
        return os.getpgid(pid) == driver.terminal.foreground_group
    return False
