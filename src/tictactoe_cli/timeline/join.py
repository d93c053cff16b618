"""Plays several animations one after another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..errors import OptionError
from ..frames.frame import Frame, checked_stream
from ..frames.text import fitted
from .animation import Animation
from .timing import Timing, at_speed


def join(*animations: Iterable[Frame]) -> Animation:
    """The frames of each animation in turn, on a screen that is as large as the largest.

    Each plays at its own speed. The theme, the title and the rest of the look are the first one's.
    """
    if not animations:
        raise OptionError("there is nothing to join; give one or more animations")
    stated = [each if isinstance(each, Animation) else Animation(()) for each in animations]
    look, timings = stated[0].look, [each.timing or Timing() for each in stated]
    if look and any(each.look != look for each in stated):
        look = replace(look, width=None, height=None)  # the larger screen might not fit in it
    max_fps = max(filter(None, [timing.max_fps for timing in timings]), default=None)
    timing = Timing(poster=timings[0].poster, max_fps=max_fps)
    joined = Animation(_joined(animations, [timing.speed for timing in timings]), look, timing)
    joined.inputs = [path for each in stated for path in each.inputs]
    joined.depends_on_background = lambda: any(each.depends_on_background() for each in stated)
    return joined


def _joined(animations: Sequence[Iterable[Frame]], speeds: Sequence[float]) -> Iterator[Frame]:
    columns = rows = 0
    parts: list[Iterable[Frame]] = []
    for animation, speed in zip(animations, speeds, strict=True):
        frames = checked_stream(animation)
        frames = frames if speed == 1 else at_speed(frames, speed)
        first = next(frames)
        columns, rows = max(columns, first.size[0]), max(rows, first.size[1])
        # A program must have ended before the next one starts, which it does to tell its size.
        parts += [
            [first],
            list(frames) if first.clock and animation is not animations[-1] else frames,
        ]
    blank = fitted((), columns)
    for part in parts:
        for frame in part:
            if frame.size != (columns, rows):
                own = tuple([fitted(row, columns) for row in frame.rows])
                frame = replace(frame, rows=own + (blank,) * (rows - len(own)))
            yield frame
