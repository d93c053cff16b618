"""Makes a file that is written after a jump of the virtual clock newer than one written before.

Linux stamps files from a clock that ticks only every 1 to 10 ms, and a jump takes less than that.
So before a jump we touch a folder of our own until its stamp has changed. From Linux 6.13 that
takes no time: a file whose stamp was looked at gets an exact one next, and no later stamp of any
file is older. On an older kernel we have to wait for the tick.

The tracer loads this too, so it imports nothing of ours. Times are in microseconds.
"""

import os
import sys
import time

_CLOCK_REALTIME_COARSE = 5
TICK = round(time.clock_getres(_CLOCK_REALTIME_COARSE) * 1e6) if sys.platform == "linux" else 10_000
"""Files that are written less time apart may get the same stamp on the real clock too."""
_PAUSE_SECONDS, _MAX_PAUSES = 0.0002, 100


class FileClock:
    def __init__(self, folder: str) -> None:
        self._folder = os.open(folder, os.O_RDONLY)
        self._ticked_at = 0
        """The virtual time from which on files got a newer stamp than all before."""

    def close(self) -> None:
        os.close(self._folder)

    def is_exact(self) -> bool:
        """Whether `move` never has to wait."""
        return all(self._touch() != self._touch() for _ in range(3))

    def move(self, now: int) -> bool:
        """Call this before any process can go on at the time `now`. True if the stamp is newer."""
        stamp, pauses = self._touch(), 0
        while self._touch() == stamp:
            # The limit is for a folder that keeps only whole seconds.
            if now - self._ticked_at < TICK or (pauses := pauses + 1) > _MAX_PAUSES:
                return False
            time.sleep(_PAUSE_SECONDS)
        self._ticked_at = now
        return True

    def _touch(self) -> int:
        os.utime(self._folder)
        return os.fstat(self._folder).st_mtime_ns
