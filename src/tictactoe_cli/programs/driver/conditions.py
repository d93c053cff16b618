"""What a program is waited for. `Driver.wait` is the one loop, and pacing.py has the times.

A condition is a generator. While it is not met, it yields the latest time at which it wants to look
again, and it looks sooner if the program writes. It returns once it is met.

A program is "at rest" while none of its threads runs, and all that it wrote has been read.
It is `UNPREDICTABLE` while anything but a key may change its screen: a timer, work or the outside.

When is a key sent?
    1. If it follows Enter, or no pause came before it: once `previous_key_is_taken`.
    2. Then once the program `is_ready_for_keys`. Ctrl+C, Ctrl+Z and Ctrl+\\ skip this.
    So no key is given to a terminal that would echo it while nothing reads it. If step 2 times
    out, the key is sent without its echo, and with a warning.

When does a capture end?
    When the program does, when its seconds are used up, or once `capture_is_over`. If none of
    these comes within `pacing.MAX_JOB`, programs/capture_script.py stops it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from ...frames.emulator.private_modes import BRACKETED_PASTE
from .. import pacing
from ..pacing import Stillness
from ..process.thread_activity import TIMERS, UNPREDICTABLE, Activity, Snapshot
from ..time_units import MAX_TIME, SECOND

if TYPE_CHECKING:
    from .driver import Driver

Condition = Iterator[int]

ESCAPE = b"\x1b"


def holds(test: Callable[[], object]) -> Condition:
    """`test` is true. It may change only when the program writes or ends."""
    while not test():
        yield MAX_TIME


def comes_true(driver: Driver, test: Callable[[], object]) -> Condition:
    """`test` is true. It may change at any time."""
    while not test():
        yield driver.now + pacing.LOOK_INTERVAL


def either(first: Condition, second: Condition) -> Condition:
    return map(min, first, second)


# The screen


def screen_has_settled(driver: Driver, stillness: Stillness, busy_limit: int) -> Condition:
    """The program is at rest, and has no timer or has been still. Or it is busy for too long.

    Only time at rest counts as still, so a loaded machine changes nothing.
    """
    display, clock = driver.display, driver.clock
    is_after_escape = driver.last_input == ESCAPE and driver.now < display.changed_at + SECOND
    still_for, limit = pacing.AFTER_ESCAPE if is_after_escape and stillness.limit else stillness
    still, rested, give_up = clock.rest_since(display.changed_at), 0, clock.now() + busy_limit
    while clock.now() < give_up:
        activity = clock.activity()
        is_at_rest = Activity.RUNNING not in activity
        if _has_answered(driver, activity) and (
            not activity & UNPREDICTABLE or still >= still_for or rested >= limit
        ):
            return
        before = driver.now
        yield before + pacing.LOOK_INTERVAL
        rest = (driver.now - before) * is_at_rest
        rested += rest
        still = 0 if display.changed_at > before else still + rest


def screen_is_still(driver: Driver, still_for: int) -> Condition:
    """Nothing has changed for `still_for`, and the program is at rest. Or it has ended."""
    while driver.status is None:
        still_at = driver.display.changed_at + still_for
        if driver.now >= still_at and Activity.RUNNING not in driver.activity():
            return
        yield max(still_at, driver.now + pacing.LOOK_INTERVAL)


def screen_shows(
    driver: Driver, test: Callable[[], object], was_written: Callable[[], object] = lambda: False
) -> Condition:
    """`test` is true of a screen that can be believed. Or `was_written` is true.

    A screen cannot be believed while it is being drawn, or before the last key has its answer.
    """
    true_since: int | None = None
    while not was_written():
        if not test():
            true_since = None
            yield MAX_TIME
            continue
        true_since = driver.now if true_since is None else true_since
        is_too_busy = driver.now - true_since >= pacing.BUSY_LIMIT_FOR_A_CHECK
        if not driver.is_running or is_too_busy or _has_answered(driver, driver.activity()):
            return
        yield _next_look(driver, true_since)


def screen_has_settled_while(driver: Driver, test: Callable[[], object]) -> Condition:
    """It has settled as for a test, or `test` is no longer true."""
    settling = screen_has_settled(driver, pacing.FOR_A_TEST, pacing.FOR_A_TEST.limit)
    return takewhile(lambda _: test(), settling)


def _has_answered(driver: Driver, activity: Activity) -> bool:
    """It is at rest, and no timer of its own may still bring the answer to the last key."""
    is_due = driver.now >= driver.answer_due
    return Activity.RUNNING not in activity and (is_due or not activity & UNPREDICTABLE)


def _next_look(driver: Driver, start: int) -> int:
    """Soon after `start` we look often, and later at the usual interval."""
    return driver.now + min(max(driver.now - start, pacing.FIRST_LOOK), pacing.LOOK_INTERVAL)


# Keys


def previous_key_is_taken(driver: Driver, *, awaits_rest: bool = True) -> Condition:
    """The program has read all input, so that no two keys reach it in one read.

    It has also come to rest, or has had the time of a pause: the key may have made it change the
    terminal's mode, or start a command. Between the letters of one text, and after a key that only
    moves, it is enough that it reads again. Until then it may throw input away, as readchar does.
    """
    start = driver.now
    while driver.terminal.unread():
        yield max(_next_look(driver, start), driver.now + pacing.LOOK_AFTER_A_LETTER)
    start = driver.now
    while driver.now < start + pacing.TYPING_PAUSE:
        driver.read_output()  # which would count as work
        activity = Activity.KEYS if not awaits_rest and reads_again(driver) else driver.activity()
        if Activity.KEYS in activity and not awaits_rest:
            driver.read_output()
            if not (awaits_rest := driver.display.has_asked):  # then it may be reading our answer
                return
        elif Activity.RUNNING not in activity:
            return
        yield _next_look(driver, start)


def reads_again(driver: Driver) -> bool | None:
    """A quick look, which gives None while the reader runs.

    Where the system does not say, we assume it of a program that takes pasted text.
    """
    if (processes := driver.program.processes).shows_waits:
        return processes.reader_is_waiting()
    return BRACKETED_PASTE in driver.display.screen.modes


def is_ready_for_keys(driver: Driver) -> bool:
    """Whether a key can be sent now: something reads it, or the terminal does not echo it.

    With the echo off, two keys still wait: the first, as a program that is loading may throw it
    away, and a hidden one in a line, which must not be left for a later reader to show.
    """
    program, terminal, clock = driver.program, driver.terminal, driver.clock
    if terminal.echoes:
        return not program.would_echo_unread(clock.activity)
    is_hidden_line = driver.display.is_hidden and terminal.reads_lines
    if not is_hidden_line and driver.last_input is not None:
        return True
    activity = clock.activity()
    has_loaded = Activity.RUNNING not in activity or driver.now > pacing.LOADING_LIMIT
    # Of another user's process, such as sudo, not even `has_reader` can tell on every system.
    may_read = Activity.UNKNOWN in activity or not is_hidden_line
    return Activity.KEYS in activity or (has_loaded and may_read)


def gets_ready_for_keys(driver: Driver) -> Condition:
    """A program begins to read without a sign, and mostly just after it has drawn its prompt."""
    start = driver.now
    while not is_ready_for_keys(driver):
        step = max(driver.now - start, driver.pacing.first_look)
        yield driver.now + min(step, pacing.LOOK_INTERVAL)


def only_sleeps_in_python(driver: Driver) -> bool:
    """Whether its only timers are those that a Python has on the virtual clock."""
    return driver.activity() & UNPREDICTABLE == Activity.PYTHON_TIMER


# The end


def capture_is_over(driver: Driver, *, has_keys: bool) -> Condition:
    """The program waits for more keys than there are: it reads keys, and has been still.

    One that reads keys may be a job that merely listens for Ctrl+C. It is taken for one if it got
    no keys or, on the real clock, does not fill the screen. A job runs on while it `_may_be_a_job`.
    If it proves to be none, its frames end where they would have ended. So that there is something
    to see, one that got keys and has shown nothing yet runs on too.
    """
    display, clock = driver.display, driver.clock
    is_timed, runs_jobs = driver.end < MAX_TIME, clock.pacing.runs_jobs_after_keys
    start, listened, silent = driver.now, 0, 0
    while True:
        before, until = driver.now, driver.end
        is_interactive = has_keys and (display.screen.is_alternate or not runs_jobs)
        if listens := (has_keys or not is_timed) and clock.wants_keys():
            until = max(start, display.written_at) + pacing.STILL_AT_THE_END
            if is_interactive or not runs_jobs:
                until = min(until, before + pacing.MOVING_AT_THE_END - listened)
        if (
            until <= before
            and has_keys
            and not display.has_shown_anything
            and _may_be_a_job(driver)
        ):
            until = before + SECOND  # it is still loading
        elif until <= before:
            if is_interactive or not _may_be_a_job(driver):
                return
            driver.frames.plan_end()
            until = before + SECOND
        elif runs_jobs:  # it draws again
            driver.frames.planned_end = None
        if not runs_jobs and driver.frames.planned_end and silent > pacing.MAX_VIRTUAL_SILENT_JOB:
            return
        yield until
        silent += min(driver.now - before, SECOND)
        listened += (driver.now - before) * listens


def _may_be_a_job(driver: Driver) -> bool:
    """It is at work, has a timer or a connection, or wrote lately and may be woken by something."""
    activity, display = driver.activity(), driver.display
    if Activity.RUNNING in activity:
        return True
    if activity & (TIMERS | Activity.NETWORK) and not display.screen.is_alternate:
        return True
    wrote_lately = driver.now < display.written_at + pacing.SILENT_AT_THE_END
    return bool(activity & UNPREDICTABLE and wrote_lately)


def has_woken(driver: Driver) -> Condition:
    """Some thread of the program has run."""
    before = driver.clock.snapshot()
    return comes_true(driver, lambda: driver.clock.snapshot() != before)


def has_finished_its_work(
    driver: Driver, bystanders: Snapshot, is_over: Callable[[], bool]
) -> Condition:
    """No process is left, none can go on, they have rested for the time of grace, or it `is_over`.

    `bystanders` got no signal, so they have nothing to finish for as long as they do not wake.
    """
    start, rested = driver.now, 0
    while driver.program.processes.pids() and rested < pacing.GRACE:
        before = driver.now
        step = max(before - start, driver.pacing.first_look)
        yield before + min(step, pacing.LOOK_AT_THE_END)
        activity = driver.clock.activity(left_out=bystanders)
        if not activity & UNPREDICTABLE or (Activity.RUNNING not in activity and is_over()):
            return
        rested += (driver.now - before) * (Activity.RUNNING not in activity)
