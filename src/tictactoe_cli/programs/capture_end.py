"""When a capture ends, once its keys are used up."""

import time
from collections.abc import Iterator

from ..driver.driver import MAX_REAL_SECONDS, Driver
from ..driver.thread_activity import UNPREDICTABLE, Activity
from ..driver.time_units import MAX_TIME, SECOND
from ..errors import warn

STILL_FOR = 2 * SECOND
"""A program that waits for more keys than there are is left once it has written nothing so long."""
MAX_RUN_AFTER_KEYS = 5 * SECOND
"""Or after so long, if it keeps moving."""
MAX_JOB_SILENCE = 10 * SECOND
MAX_VIRTUAL_JOB = 60 * SECOND
MAX_VIRTUAL_RUN = 600 * SECOND


def run_out(driver: Driver, *, has_keys: bool) -> Iterator[None]:
    """Let the program run until it ends, waits for more keys or meets a limit.

    One that takes keys may be a job that merely listens for Ctrl+C: if it was given none or, on
    the real clock, does not fill the screen. It runs on, and if it proves to be no job, its frames
    end where they would have ended.
    """
    display, is_timed = driver.display, driver.end < MAX_TIME
    is_real = driver.clock.name == "real"
    start, ran, listened = driver.now, 0, 0
    give_up = time.monotonic() + MAX_REAL_SECONDS
    while driver.is_running:
        before, until = driver.now, driver.end
        is_interactive = has_keys and (display.screen.is_alternate or not is_real)
        if listens := (has_keys or not is_timed) and driver.clock.wants_keys():
            until = max(start, display.written_at) + STILL_FOR
            if is_interactive or not is_real:
                until = min(until, before + MAX_RUN_AFTER_KEYS - listened)
        if until <= before:
            if is_interactive or not _may_be_a_job(driver):
                return
            if not display.planned_end:
                display.plan_end()
            until = before + SECOND
        elif is_real:  # it draws again
            display.planned_end = None
        is_late = time.monotonic() > give_up
        if display.planned_end and not is_real and (is_late or ran > MAX_VIRTUAL_JOB):
            return
        if not is_timed and (is_late or ran > MAX_VIRTUAL_RUN):
            return _meet_limit(driver, f"{MAX_REAL_SECONDS if is_late else ran // SECOND:g} s")
        driver.step(until)
        yield
        ran += min(driver.now - before, SECOND)  # a long sleep costs nothing
        listened += (driver.now - before) * listens
    display.planned_end = None
    if driver.now >= MAX_TIME:
        _meet_limit(driver, "a day")


def _may_be_a_job(driver: Driver) -> bool:
    activity = driver.clock.activity()
    wrote_lately = driver.now < driver.display.written_at + MAX_JOB_SILENCE
    return Activity.RUNNING in activity or bool(activity & UNPREDICTABLE and wrote_lately)


def _meet_limit(driver: Driver, limit: str) -> None:
    """A real job has done real work, so its picture is kept."""
    cause = f"{driver.name} has not ended after {limit}"
    if driver.clock.name == "virtual":
        raise driver.error(f"{cause}; say when to stop with --seconds N")
    warn(f"{cause}, and is stopped; --seconds N gives it more time")
