"""The frames of a program that a script drives. `capture` and `run_tape` both give these."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from ...errors import CaptureError
from ...frames.frame import Frame
from ...picture.look import Look
from ...timeline.animation import Animation
from ...timeline.timing import Timing
from ..driver.frame_recorder import FrameRecorder
from ..process.launch import Launch

if TYPE_CHECKING:
    from ..driver.driver import Driver

Script = Callable[["Driver", list[str]], Iterator[None]]
"""Drives a program that has started, and may add to the summary. Frames are taken as it yields."""


class Recording(Animation):
    """An iterator of frames. The program starts at the first, and ends when this is dropped."""

    def __init__(
        self, launch: Launch, recorder: FrameRecorder, script: Script, look: Look, timing: Timing
    ) -> None:
        self.clock = launch.options.clock
        if transcript := recorder.display.transcript:
            transcript.keeps_output = False  # a script never asks where a match was
        self.summary: list[str] = []
        """How it went, in a few words, once all frames have been taken."""
        self._kept = _KeptFrames()
        self._frames = _record(launch, recorder, script, self.summary, self._kept)
        weakref.finalize(self, self._frames.close)
        super().__init__((frame for frame in self._frames if frame is not None), look, timing)
        self.advice_if_stale = launch.options.advice_if_stale
        self.depends_on_background = lambda: recorder.display.was_asked_for_background

    def launch(self) -> None:
        """Call this before the first frame, to let the program load beside other work."""
        next(self._frames)

    def keep_for_errors(self, count: int) -> None:
        """Give each error this many of the last frames, for a report."""
        self._kept.frames = deque(maxlen=count)

    def close(self) -> None:
        """Stop the program now."""
        self._frames.close()


class _KeptFrames:
    def __init__(self) -> None:
        self.frames: deque[Frame] | None = None
        self._durations: list[int] = []

    def add(self, frames: list[Frame]) -> list[Frame]:
        if self.frames is not None:
            self.frames += frames
            self._durations += [frame.duration_ms for frame in frames]
        return frames

    def give_to(self, error: CaptureError) -> None:
        if self.frames:
            error.frames, error.earlier_ms = [*self.frames], self._durations[: -len(self.frames)]


def _record(
    launch: Launch, recorder: FrameRecorder, script: Script, summary: list[str], kept: _KeptFrames
) -> Generator[Frame | None]:
    """None as soon as the program is launched, and then its frames."""
    from ..driver.driver import Driver, finish  # which imports what only Unix has

    def batches() -> Generator[list[Frame]]:
        with closing(driver):
            finish(driver.start())
            yield from (recorder.take() for _ in script(driver, summary))
        yield recorder.take()

    with closing(driver := Driver(launch, recorder)):
        yield None
        coming = batches()
        if launch.options.real_time:  # which does not wait for our caller
            from .background import in_background

            coming = in_background(coming, driver.cancel)
        with closing(coming):
            try:
                for batch in coming:
                    yield from kept.add(batch)
            except CaptureError as error:
                kept.add(recorder.take())
                kept.give_to(error)
                raise
