"""What a source of frames hands on."""

from collections.abc import Iterable
from typing import NamedTuple

from ..frames.frame import Frame
from ..picture.theme import Theme

# A program may redraw hundreds of times a second, which would only make a picture larger.
RECORDED_FPS = 30


class Footage(NamedTuple):
    """Frames, and what an export of them is like unless flags say otherwise."""

    frames: Iterable[Frame]
    theme: Theme | None = None
    title: str | None = None
    picture_fps: float | None = None
