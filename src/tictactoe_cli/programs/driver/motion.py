"""Tells a screen that stands still from one that keeps moving, in the same way on either clock."""

from bisect import bisect

from .. import pacing
from ..process.thread_activity import UNPREDICTABLE, Activity
from .driver import Driver


class Motion:
    """Only time at rest counts, so a loaded machine changes nothing."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.still_for = self.rested = 0
        """How long the program has been at rest: since the screen last changed, and in all."""
        self._stood_for = 0
        """How long the screen before this one was still."""
        self._looked_at, self._changed_at = driver.now, driver.display.changed_at
        self._rested_at_key = 0
        self._own_changes: list[int] = []
        """`rested` at each change with no key as its cause, since the screen last stood still."""
        driver.checks.append(self._look)

    @property
    def keeps_moving(self) -> bool:
        times = self._own_changes
        return len(times) >= pacing.CHANGES_OF_MOTION and times[-1] - times[0] >= pacing.MOTION

    def shown_for(self, since: int) -> int:
        """How long the screen before this one stood still, or moved after `rested` was `since`."""
        times = self._own_changes
        first = bisect(times, since)
        return max(self._stood_for, times[-1] - times[first] if first < len(times) else 0)

    def has_been_still(self, duration: int) -> bool:
        """Also if nothing but a key can change it, or if a program that never rests leaves it."""
        driver = self._driver
        if Activity.RUNNING in (activity := driver.activity()):
            return driver.now - driver.display.changed_at >= pacing.BUSY_LIMIT // 2
        return self.still_for >= duration or not activity & UNPREDICTABLE

    def _look(self) -> None:
        driver, changed_at = self._driver, self._driver.display.changed_at
        if driver.display.input_at >= self._looked_at:
            self._rested_at_key = self.rested
        passed, self._looked_at = driver.now - self._looked_at, driver.now
        rest = passed if passed and Activity.RUNNING not in driver.activity() else 0
        self.rested, self.still_for = self.rested + rest, self.still_for + rest
        if self.still_for >= pacing.STILL_FOR_A_GOLDEN:
            self._own_changes.clear()
        if changed_at != self._changed_at:
            self._changed_at, self._stood_for, self.still_for = changed_at, self.still_for, 0
            if self.rested - self._rested_at_key >= pacing.ANSWER_TO_A_KEY:
                self._own_changes.append(self.rested)
