"""Frames together with what their source says about exporting them."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..frames.frame import Frame

if TYPE_CHECKING:
    from ..picture.look import Look
    from .timing import Timing

# A program may redraw hundreds of times a second, which would only make a picture larger.
RECORDED_FPS = 30
# An animation may be endless.
_MAX_FRAMES_SHOWN = 10_000


class Animation(Iterator[Frame]):
    """An iterator of frames. `export` takes its `look` and `timing` where the user gave none."""

    def __init__(
        self, frames: Iterable[Frame], look: Look | None = None, timing: Timing | None = None
    ) -> None:
        self.frames = iter(frames)
        self.look = look
        self.timing = timing

    def __next__(self) -> Frame:
        return next(self.frames)

    def _repr_svg_(self) -> str | None:
        """What a notebook shows. The frames that this takes are put back, to be read again."""
        taken: list[Frame] = []
        rest = self.frames
        try:
            taken.extend(islice(rest, _MAX_FRAMES_SHOWN))
        except Exception as error:
            rest = _raising(error)
            raise
        finally:
            self.frames = chain(taken, rest)
        if not taken:
            return None
        svg = io.BytesIO()
        # By name, as this is the one place where frames ask for a sink.
        export = import_module("..sinks.export", __package__).export
        export(Animation.like(self, taken), svg, format="svg")
        return svg.getvalue().decode()

    @staticmethod
    def like(source: Iterable[Frame], frames: Iterable[Frame]) -> Animation:
        """`frames` that were made from `source`, with whatever it says about them."""
        if isinstance(source, Animation):
            return Animation(frames, source.look, source.timing)
        return Animation(frames)


def _raising(error: Exception) -> Iterator[Frame]:
    yield from ()
    raise error
