"""Makes a file that is written after a jump of the virtual clock newer than one written before.

Linux stamps files from a clock that ticks only every 1 to 10 ms, and a jump takes less than that.
So before a jump we touch a folder of our own until its stamp has changed. From Linux 6.13 that
takes no time: a file whose stamp was looked at gets an exact one next, and no later stamp of any
file is older. On an older kernel we have to wait for the tick, so we do that only now and then.

The tracer loads this too, so it imports nothing of ours. Times are in microseconds.
"""

import os
import time

_LONGEST_TICK = 100_000
"""Files that are written so much virtual time apart get different stamps on any kernel."""
_PAUSE_SECONDS, _MAX_PAUSES = 0.0002, 100


class FileClock:
    def __init__(self, folder: str) -> None:
        self._folder = os.open(folder, os.O_RDONLY)
        self._now = self._stamp = 0
        self._since = 0
        """The earliest virtual time at which a file may have got `_stamp`."""

    def close(self) -> None:
        os.close(self._folder)

    def move(self, now: int) -> None:
        """Call this before any process can go on at the time `now`."""
        if now <= self._now:
            return
        if (stamp := self._touch()) != self._stamp:
            self._stamp, self._since = stamp, self._now
        self._now = now
        if now - self._since >= _LONGEST_TICK:
            self._wait_for_tick()
        elif self._touch() == stamp:
            return
        self._since = now

    def _wait_for_tick(self) -> None:
        for _ in range(_MAX_PAUSES):  # in case our folder keeps only whole seconds
            if self._touch() != self._stamp:
                return
            time.sleep(_PAUSE_SECONDS)

    def _touch(self) -> int:
        os.utime(self._folder)
        return os.fstat(self._folder).st_mtime_ns
