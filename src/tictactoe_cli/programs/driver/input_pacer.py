"""When the next input may be sent: the waits of conditions.py, and which of them apply."""

import os
import re

from ...errors import warn
from .. import pacing
from ..process.pseudo_terminal import ends_line
from ..time_units import SECOND
from .conditions import gets_ready_for_keys, is_ready_for_keys, previous_key_is_taken, reads_again
from .driver import Driver, Waiting

_QUICK_LOOKS = 100
_ONLY_MOVES = re.compile(rb"\x1b(?:[\[O][A-DFH]|\[[56]~)")  # arrows, Home, End, PageUp, PageDown


class InputPacer:
    def __init__(self, driver: Driver) -> None:
        self._driver, self._display, self._terminal = driver, driver.display, driver.terminal
        self.is_hurried = False
        """Whether the last input had no pause after it."""
        self._nobody_reads = self._nobody_takes = False
        """After one such wait has timed out, later keys are sent at once."""
        self._has_unread_secret = False
        """Whether a hidden key had to be sent although nothing was reading keys."""

    def pause(self, duration: int) -> Waiting:
        self.is_hurried &= not duration
        return self._driver.sleep(duration)

    def wait(self) -> Waiting:
        """Both waits. True if something reads."""
        yield from self.wait_until_taken()
        return (yield from self.wait_for_reader())

    def wait_until_taken(self, *, awaits_rest: bool = True) -> Waiting:
        """A shown key that follows a pause is on time, unless the key before ended a line.

        Until the program has acted on a line, the terminal's mode is still that of the old reader.
        """
        driver = self._driver
        if self._display.is_hidden:
            timeout = pacing.TAKE_TIMEOUT
        else:
            must_wait = self.is_hurried or ends_line(driver.last_input or b"")
            timeout = driver.pacing.take_timeout * must_wait
        self._nobody_takes = self._nobody_takes and bool(self._terminal.unread())
        if timeout and not self._nobody_takes:
            driver.catch_up()
            awaits_rest &= not _ONLY_MOVES.fullmatch(driver.last_input or b"")
            taken = previous_key_is_taken(driver, awaits_rest=awaits_rest)
            self._nobody_takes = not (yield from driver.wait(taken, timeout))
        return not self._nobody_takes

    def wait_for_reader(self, place: object = None) -> Waiting:
        """True once the program is ready for a key. If it never is, the wait is in no frame."""
        driver, is_hidden = self._driver, self._display.is_hidden
        if not driver.is_running or is_ready_for_keys(driver):
            self._nobody_reads = self._has_unread_secret = False
            return driver.is_running
        if self._has_unread_secret if is_hidden else self._nobody_reads:
            return False
        timeout = pacing.HIDDEN_READER_TIMEOUT if is_hidden else pacing.READER_TIMEOUT
        with driver.frames.revocable() as revoke:
            is_read = yield from driver.wait(gets_ready_for_keys(driver), timeout)
            if driver.is_running and not is_read:
                revoke()
                warn(
                    f"{place or driver.name}: the program read no key for {timeout / SECOND:g} s, "
                    "so this was typed without echo, and the wait is not in the picture"
                )
        self._nobody_reads = not is_read
        self._has_unread_secret = is_hidden and not is_read
        return is_read

    def is_taken_at_once(self) -> bool:
        """Of a letter. It does not sleep, as that would take longer than most programs do."""
        for _ in range(_QUICK_LOOKS if self._driver.is_running and not self._nobody_takes else 0):
            if not self._terminal.unread() and (is_back := reads_again(self._driver)) is not None:
                return is_back
            os.sched_yield()
        return False

    def has_all_been_read(self) -> bool:
        """The terminal does not count a line that has no Enter yet, but we know of such a line."""
        may_be_waiting = self._has_unread_secret and not is_ready_for_keys(self._driver)
        return not (self._terminal.unread() or may_be_waiting)
