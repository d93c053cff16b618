"""Searches a program's history while it is waited for, without slowing down a flood of output."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...base.patterns import AnyPattern
from ...frames.search import Match
from ..process.thread_activity import Activity

if TYPE_CHECKING:
    from .driver import Driver

_FLOOD_BYTES = 16_000
_LOOKS_PER_PIECE = 16


class OutputSearch:
    """Playing the history costs more than the output did, and a flood often ends with the text.

    So while the program floods, only a little is played now and then. The rest is played when the
    flood is over and the text is not on the screen, or when the time is up.
    """

    def __init__(
        self, driver: Driver, pattern: AnyPattern, is_on_screen: Callable[[], object]
    ) -> None:
        assert driver.display.history
        self._driver, self._history = driver, driver.display.history
        self._pattern, self._is_on_screen = pattern, is_on_screen
        self._written = self._looks = 0
        self._flood_at = driver.display.written + _FLOOD_BYTES - self._history.unplayed_bytes
        self.match: Match | None = None

    def look(self) -> bool:
        """Whether the text has been found to be written since the last input or wait."""
        driver, pieces = self._driver, None
        if driver.display.written > self._flood_at and not self.match:
            if self._is_on_screen():
                return False
            has_written, self._written = (
                driver.display.written > self._written,
                driver.display.written,
            )
            if has_written and driver.is_running and Activity.RUNNING in driver.activity():
                self._looks += 1
                pieces = int(self._looks % _LOOKS_PER_PIECE == 0)
        self.match = self.match or self._history.find_next(self._pattern, pieces)
        return bool(self.match)

    def end(self, is_met: bool) -> bool:
        """Call this after the wait, so that the next goes on from here. Gives the final result."""
        if is_met and not self.match:
            self._history.pass_over(self._pattern)
        elif not self.match:
            self.match = self._history.find_next(self._pattern)
        return is_met or bool(self.match)
