"""The frames of a program that a script drives. `capture` and `run_tape` both give these."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from ...frames.frame import Frame
from ...picture.look import Look
from ...timeline.animation import Animation
from ...timeline.timing import Timing
from ..driver.frame_recorder import FrameRecorder
from ..process.launch import Launch
from .background import in_background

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
        self.summary: list[str] = []
        """How it went, in a few words, once all frames have been taken."""
        self._frames = _record(launch, recorder, script, self.summary)
        weakref.finalize(self, self._frames.close)
        super().__init__(self._frames, look, timing)
        self.depends_on_background = lambda: recorder.display.was_asked_for_background

    def close(self) -> None:
        """Stop the program now."""
        self._frames.close()


def _record(
    launch: Launch, recorder: FrameRecorder, script: Script, summary: list[str]
) -> Generator[Frame]:
    from ..driver.driver import Driver  # which imports what only Unix has

    def batches() -> Generator[list[Frame]]:
        with closing(driver):
            driver.start()
            yield from (recorder.take() for _ in script(driver, summary))
        yield recorder.take()

    with closing(driver := Driver(launch, recorder)):
        # Real time does not wait for our caller.
        coming = in_background(batches(), driver.cancel) if launch.options.real_time else batches()
        with closing(coming):
            for batch in coming:
                yield from batch
