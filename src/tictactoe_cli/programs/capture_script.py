"""A capture from its first key to its end."""

import time
from collections.abc import Generator, Iterator, Sequence

from ..errors import CaptureError, warn
from ..errors.messages import option_name
from ..errors.wording import counted
from . import pacing
from .driver.conditions import Condition, capture_is_over
from .driver.driver import Driver
from .script.interpreter import Interpreter, Rules
from .script.steps import Step, captions_of
from .time_units import MAX_TIME, SECOND


def run_capture(
    steps: Sequence[Step], check: bool, scrollback: bool, driver: Driver, summary: list[str]
) -> Iterator[None]:
    display = driver.display
    try:
        yield from Interpreter(driver, Rules()).run(steps)
        has_met_limit = yield from _run_out(driver, has_keys=bool(steps))
    except CaptureError:
        if check:
            driver.check_status()  # which is then the likely cause
        raise
    if check:
        driver.check_status()
    if driver.close(asks_if_at_work=not (has_met_limit or driver.is_cut_off)):
        _warn_of_stop(driver)
    if check and not (display.has_shown_anything or any(captions_of(steps))):
        raise CaptureError(
            f"{driver.name} never showed anything. Its input is the terminal, not what is piped to "
            f"ttt: press keys with {option_name('keys')}, or put the pipe inside sh -c '…'. "
            f"{option_name('check', False)} accepts a blank picture",
            option="check",
        )
    summary += driver.summary()
    if not (steps or scrollback) and (lost := display.screen.view().scrolled_off):
        summary.append(f"{counted(lost, 'row')} scrolled away (see {option_name('scrollback')})")


def _run_out(driver: Driver, *, has_keys: bool) -> Generator[None, None, bool]:
    """Let the program run until the capture is over. True if it has met a limit instead."""
    limit = ""

    def within_limits(condition: Condition) -> Condition:
        nonlocal limit
        give_up, ran = time.monotonic() + pacing.MAX_JOB / SECOND, 0
        for look_at in condition:
            if (is_late := time.monotonic() > give_up) or ran > pacing.MAX_VIRTUAL_JOB:
                limit = f"{(pacing.MAX_JOB if is_late else pacing.MAX_VIRTUAL_JOB) / SECOND:g} s"
                return
            before = driver.now
            yield look_at
            ran += min(driver.now - before, SECOND)  # a long sleep costs nothing

    is_over = capture_is_over(driver, has_keys=has_keys)
    is_over = is_over if driver.end < MAX_TIME else within_limits(is_over)
    yield from driver.wait(is_over, MAX_TIME)
    if not driver.is_running:
        driver.frames.planned_end = None
        limit = "a day" if driver.now >= MAX_TIME else ""
    if limit:
        cause, seconds = f"{driver.name} has not ended after {limit}", option_name("seconds", "N")
        if not (driver.pacing.keeps_unfinished_job or driver.frames.planned_end):
            raise driver.error(f"{cause}; say when to stop with {seconds}", option="seconds")
        warn(f"{cause}, and is stopped; {seconds} gives it more time")
    return bool(limit)


def _warn_of_stop(driver: Driver) -> None:
    if driver.status is None:
        warn(
            f"{driver.name} was stopped, although it was not only waiting for a key. To let it "
            "finish, end the keys with a Wait for its last words, or with the key that quits it"
        )
    else:
        warn(f"{driver.name} has ended, and what it left running was stopped")
