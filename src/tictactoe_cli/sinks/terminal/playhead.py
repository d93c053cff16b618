"""Which frame of a stream is due."""

import time
from collections.abc import Iterable

from ...frames.frame import Frame

# Frames that are made slower than they play are all late, and some must be seen nonetheless.
_MAX_CATCH_UP_SECONDS = 0.1


class Playhead:
    """Follows a stream of frames by a clock.

    Deadlines count from `start`, not from the last drawing, so a delay never adds up. Times are
    seconds on the caller's clock. There is at least one frame.
    """

    def __init__(self, frames: Iterable[Frame], start: float) -> None:
        self._frames = iter(frames)
        self.start = start
        self.frame = next(self._frames)
        self.index = 0
        self.finished = False
        self._end_ms = self.frame.duration_ms

    @property
    def deadline(self) -> float:
        """When `frame` has had its time."""
        return self.start + self._end_ms / 1000

    def advance(self, now: float) -> None:
        """Move on to the frame that is due, dropping those whose time has passed."""
        give_up = time.monotonic() + _MAX_CATCH_UP_SECONDS
        while not self.finished and self.deadline <= now:
            self._step()
            if time.monotonic() > give_up:
                break

    def finish(self) -> None:
        """Skip to the last frame."""
        while not self.finished:
            self._step()

    def _step(self) -> None:
        if frame := next(self._frames, None):
            self.frame = frame
            self.index += 1
            self._end_ms += frame.duration_ms
        else:
            self.finished = True
