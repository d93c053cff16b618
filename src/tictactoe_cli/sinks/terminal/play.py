"""`play`: frames on a terminal, in real time."""

import time
from collections import deque
from collections.abc import Callable, Iterable

from rich.console import Console

from ...frames.frame import Frame, checked_stream
from ...timeline.timing import Timing
from .playhead import Playhead
from .screen import LiveScreen

_RESIZE_POLL_SECONDS = 0.1


def play(frames: Iterable[Frame], *, console: Console | None = None, speed: float = 1.0) -> None:
    """Play `frames` on the terminal, and leave the last one in its scrollback.

    Where the output is no terminal, only the last frame is printed, at once.
    """
    frames = Timing(speed).apply(checked_stream(frames))
    screen = LiveScreen(console)
    if screen.is_live:
        with screen.taken():
            last = animate(frames, screen)
    else:
        last = deque(frames, maxlen=1).pop()
    screen.print(last)


def animate(
    frames: Iterable[Frame],
    screen: LiveScreen,
    resized: Callable[[], Iterable[Frame]] | None = None,
) -> Frame:
    """Draw `frames` by the clock on a screen that is taken, and return the last.

    After a resize the frames of `resized()`, if given, carry on from the same moment.
    """
    size = screen.size
    playhead = Playhead(frames, screen.now())
    while True:
        screen.draw(playhead.frame)
        if playhead.finished:
            return playhead.frame
        time.sleep(min(max(playhead.deadline - screen.now(), 0), _RESIZE_POLL_SECONDS))
        if resized and screen.size != size:
            size = screen.size
            playhead = Playhead(resized(), playhead.start)
        playhead.advance(screen.now())
