"""Notices that a program is stuck at one moment of the virtual clock.

It goes by what the program does, and not by a timeout, so a loaded machine changes nothing.
"""

import time
from collections.abc import Callable

from ..errors import CaptureError, warn
from .display import Display
from .program import Program

# In seconds.
MOST_WORK = 15
LONGEST_UNSEEN_WAIT = 5
NOTABLE_UNSEEN_WAIT = 1
_BETWEEN_LOOKS = 0.1

FLOOD = 4_000_000
"""So much output without a pause."""

_UNSEEN = "where the virtual clock cannot see (in C code, for a child process or a socket)"


class StallWatch:
    def __init__(self, program: Program, display: Display, at_rest: Callable[[], None]) -> None:
        self._program, self._display, self._at_rest = program, display, at_rest
        self._has_warned = False
        self.begin_moment()

    def begin_moment(self) -> None:
        self._most_written = self._display.written + FLOOD
        self._most_cpu: float | None = None
        self._looked_at = time.monotonic()
        self._silence = self._rested = 0.0

    def check(self, silence: float = 0.0) -> None:
        """`silence` is how long we have just waited for it. At other times it may wait for us."""
        self._silence += silence
        if self._display.written > self._most_written:
            raise self._stuck("floods its terminal without a pause")
        if time.monotonic() - self._looked_at > _BETWEEN_LOOKS:
            self._look()
            self._looked_at, self._silence = time.monotonic(), 0.0

    def _look(self) -> None:
        program = self._program
        if not program.is_working():
            self._rested += min(self._silence, 2 * _BETWEEN_LOOKS)  # any more, and we were stopped
            self._at_rest()
        self._most_cpu = self._most_cpu or program.cpu_seconds + MOST_WORK
        if program.cpu_seconds > self._most_cpu:
            raise self._stuck(f"worked for {MOST_WORK} s without waiting, so its clock stood still")
        if self._rested > NOTABLE_UNSEEN_WAIT and not self._has_warned:
            self._has_warned = True
            advice = "That takes no time in the frames; --real-time would show it"
            warn(f"{program.name} waits {_UNSEEN}. {advice}")
        if self._rested > LONGEST_UNSEEN_WAIT:
            raise self._stuck(f"waited for {LONGEST_UNSEEN_WAIT} s {_UNSEEN}")

    def _stuck(self, cause: str) -> CaptureError:
        advice = "capture it with --real-time, and with --seconds N if it never ends"
        return CaptureError(f"{self._program.name} {cause}; {advice}", self._display.text)
