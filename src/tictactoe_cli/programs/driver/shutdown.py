"""Stops a program as a person would, so that it can save its work: Ctrl+C, then a hang-up.

A program only waits for a key if something reads keys, and nothing is seen to go on beside that.
A timer alone is no sign of work: editors and event loops always have one. Such a program is stopped
without a warning, and if Ctrl+C leaves it waiting for a key, the hang-up follows at once.
"""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from .. import pacing
from ..process.program import send_signal
from ..process.thread_activity import IDLE, TIMERS, UNPREDICTABLE, Activity, Snapshot
from ..time_units import SECOND
from .conditions import comes_true, has_finished_its_work, has_woken, holds

if TYPE_CHECKING:
    from .driver import Driver, Waiting

_WORK = Activity.RUNNING | Activity.NETWORK | TIMERS


def is_at_work(driver: Driver) -> Waiting:
    """Whether anything is left that is not only waiting for a key. The frames are finished."""
    processes, clock = driver.program.processes, driver.clock
    if not (pids := processes.pids()):
        return False
    if driver.status is not None:
        return True
    limit, activity = processes.cpu_seconds() + pacing.WORK_OF_A_TIMER / SECOND, IDLE

    def rests_or_computes() -> bool:
        nonlocal activity
        activity = clock.activity()
        return Activity.RUNNING not in activity or processes.cpu_seconds() > limit

    clock.begin_shutdown()
    resting = comes_true(driver, rests_or_computes)
    yield from driver.wait(resting, pacing.BUSY_LIMIT_FOR_A_CHECK, past_the_end=True)
    if Activity.RUNNING in activity or set(pids) - set(processes.pids()):
        return True
    if driver.terminal.reads_lines and not driver.program.has_reader(activity):
        return True
    if Activity.KEYS in activity and any(_is_a_job(driver, pid) for pid in pids):
        return True
    return bool(activity & UNPREDICTABLE) and (yield from _goes_on(driver, activity))


def _is_a_job(driver: Driver, pid: int) -> bool:
    """Whether it works beside the reader of keys. A server's timers count as the reader's own."""
    waits = driver.clock.waits_of(pid)
    is_at_work = bool(waits & _WORK) and Activity.KEYS not in waits
    return is_at_work and not driver.program.processes.is_server(pid)


def _goes_on(driver: Driver, activity: Activity) -> Waiting:
    """Whether its timers do anything. Where it fills the screen, they must change the text."""
    display, watch = driver.display, pacing.WATCH_BEFORE_STOPPING
    if display.screen.is_alternate:
        if (changed_at := driver.own_text.changed_at) is None:
            return False
        text = display.text_after_the_end()
        sign = holds(lambda: display.text_after_the_end() != text)
        watch += changed_at - driver.now
    elif Activity.PYTHON_TIMER in activity:
        return True
    else:
        yield from driver.clock.run(driver.now)  # the search for a reader may have woken it
        sign = has_woken(driver)
        if not driver.program.is_traced:  # so the watch costs real time
            watch = max(watch + display.changed_at - driver.now, pacing.SHORTEST_WATCH)
    return (yield from driver.wait(sign, watch, past_the_end=True))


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


def give_grace(
    driver: Driver, bystanders: Snapshot = frozenset(), is_over: Callable[[], bool] = bool
) -> Waiting:
    """Let its processes finish their work, if they do so in time."""
    driver.clock.begin_shutdown()
    driver.display.advance(driver.clock.now())
    finishing = has_finished_its_work(driver, bystanders, is_over)
    is_finished = yield from driver.wait(finishing, pacing.MAX_GRACE, past_the_end=True)
    yield from driver.clock.run(driver.now)  # for the last output
    return is_finished


def stop(driver: Driver) -> Waiting:
    """Signal its processes in turn, and say whether there were any. The caller kills the rest."""
    processes = driver.program.processes

    def signal_all(pids: list[int], number: int) -> Waiting:
        heeding = [pid for pid in pids if not processes.ignores(pid, number)]
        before = driver.clock.snapshot() if heeding else frozenset()
        send_signal(pids, number)
        if heeding:
            bystanders = frozenset(each for each in before if each.pid not in heeding)
            is_interrupt = number == signal.SIGINT
            yield from give_grace(
                driver, bystanders, lambda: is_interrupt and _reads_keys_again(driver, before)
            )
        return bool(pids)

    foreground = [pid for pid in processes.pids() if _is_in_foreground(driver, pid)]
    is_signalled = yield from signal_all(foreground, signal.SIGINT)
    left = processes.pids()
    others = [pid for pid in left if pid not in foreground]
    if driver.pid in others and any(pid in foreground for pid in left):
        others.remove(driver.pid)  # a shell, which still waits for the job that has the terminal
    is_signalled |= yield from signal_all(others, signal.SIGINT)
    return (yield from signal_all(processes.pids(), signal.SIGHUP)) or is_signalled


def _reads_keys_again(driver: Driver, before: Snapshot) -> bool:
    """Whether all that has woken since `before` only waits for a key, and can take a hang-up.

    An event loop may clean up on a timer while it reads keys. So one that a hang-up would kill on
    the spot keeps its time, and so does any whose timers cost no real time.
    """
    program, activity = driver.program, driver.clock.activity()
    if program.is_traced or activity & (Activity.RUNNING | Activity.PYTHON_TIMER):
        return False
    if not program.has_reader(activity):
        return False
    processes = program.processes
    woken = [each for each in driver.clock.snapshot() - before if each.pid != processes.supervisor]
    if not processes.shows_waits:  # a program's only thread is then known to be the reader
        return len(woken) == 1 and processes.count_threads(woken[0].pid) == 1
    busy = [(each, waits) for each in woken if (waits := processes.waits(frozenset([each])))]
    return bool(busy) and all(
        Activity.KEYS in waits and processes.catches(each.pid, signal.SIGHUP)
        for each, waits in busy
    )


def _is_in_foreground(driver: Driver, pid: int) -> bool:
    with suppress(OSError):
        return os.getpgid(pid) == driver.terminal.foreground_group
    return False
