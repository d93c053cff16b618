"""Frames together with what their source says about exporting them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from .frame import Frame

if TYPE_CHECKING:
    from ..picture.look import Look
    from .timing import Timing

# A program may redraw hundreds of times a second, which would only make a picture larger.
RECORDED_FPS = 30


class Footage(Iterator[Frame]):
    """An iterator of frames. `export` takes its `look` and `timing` where the user gave none."""

    def __init__(
        self, frames: Iterable[Frame], look: Look | None = None, timing: Timing | None = None
    ) -> None:
        self.frames = iter(frames)
        self.look = look
        self.timing = timing

    def __next__(self) -> Frame:
        return next(self.frames)

    @staticmethod
    def like(source: Iterable[Frame], frames: Iterable[Frame]) -> Footage:
        """`frames` that were made from `source`, with whatever it says about them."""
        if isinstance(source, Footage):
            return Footage(frames, source.look, source.timing)
        return Footage(frames)
