"""What a notebook shows of a frame or an animation."""

import io
from collections.abc import Iterator
from itertools import chain, islice

from ..frames.frame import Frame
from ..timeline.animation import Animation
from .export import export

_MAX_FRAMES_SHOWN = 10_000  # as an animation may be endless


def svg_of(shown: Frame | Animation) -> str | None:
    """The frames that this takes are put back, to be read again."""
    animation = Animation([shown]) if isinstance(shown, Frame) else shown
    taken, rest = list[Frame](), animation.frames
    try:
        taken.extend(islice(rest, _MAX_FRAMES_SHOWN))
    except Exception as error:
        rest = _raising(error)
        raise
    finally:
        animation.frames = chain(taken, rest)
    if not taken:
        return None
    export(Animation.like(animation, taken), svg := io.BytesIO(), format="svg")
    return svg.getvalue().decode()


def _raising(error: Exception) -> Iterator[Frame]:
    yield from ()
    raise error
