"""Frames together with what their source says about exporting them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.notebook import ShownInNotebook
from ..frames.frame import Frame

if TYPE_CHECKING:
    from ..picture.look import Look
    from .timing import Timing

# A program may redraw hundreds of times a second, which would only make a picture larger.
RECORDED_FPS = 30


class Animation(Iterator[Frame], ShownInNotebook):
    """An iterator of frames that also carries what its source states, such as a theme or a size.

    `export` uses that `look` and `timing` for each option that the user did not give.
    """

    def __init__(
        self, frames: Iterable[Frame], look: Look | None = None, timing: Timing | None = None
    ) -> None:
        self.frames = iter(frames)
        self.look = look
        self.timing = timing
        self.inputs: list[Path] = []
        """The files that the frames are made from, which no output may replace."""
        self.depends_on_background: Callable[[], bool] = lambda: False
        """Whether a program chose its colours by the background. Known after the last frame."""
        self.advice_if_stale = ""
        """What the source can say about a file of it that is found to differ."""

    def __next__(self) -> Frame:
        return next(self.frames)

    def map(self, function: Callable[[Frame], Frame]) -> Animation:
        """This animation with `function` applied to each frame, as the frames are asked for."""
        return Animation.like(self, map(function, self))

    @staticmethod
    def like(source: Iterable[Frame], frames: Iterable[Frame]) -> Animation:
        """`frames`, with the look and the timing that `source` states."""
        if not isinstance(source, Animation):
            return Animation(frames)
        animation = Animation(frames, source.look, source.timing)
        animation.inputs = source.inputs
        animation.depends_on_background = source.depends_on_background
        animation.advice_if_stale = source.advice_if_stale
        return animation
