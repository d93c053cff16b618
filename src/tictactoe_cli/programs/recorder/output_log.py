"""All that a session showed, kept as it came, to be made into frames once the session is over.

By then every password is known, and the work delays no key.
"""

from collections import deque
from collections.abc import Iterator

from ...frames.emulator.emulator import Emulator
from ...frames.emulator.screen import Screen
from ...frames.frame import Frame, Size
from ...frames.sampler import FrameSampler
from ...timeline.animation import RECORDED_FPS, Animation
from ...timeline.masks import mask
from ...timeline.timing import Timing
from .sealed_list import SealedList
from .session import Session

_MASKED = "********"


class OutputLog:
    def __init__(self, size: Size) -> None:
        self._events = SealedList[tuple[float, bytes | Size]]()
        self._first_size = self._largest = size

    def add(self, event: bytes | Size, now: float) -> None:
        """Output, or a new size."""
        self._events.append((now, event))
        if isinstance(event, tuple):
            self._largest = max(self._largest[0], event[0]), max(self._largest[1], event[1])

    def animation(self, session: Session) -> Animation:
        frames = self._frames(session)
        if session.passwords.texts:
            frames = mask(frames, {session.passwords.pattern: _MASKED})
        return Animation(frames, timing=Timing(max_fps=RECORDED_FPS))

    def _frames(self, session: Session) -> Iterator[Frame]:
        """The picture stands still while a password is typed, so it tells no letter or rhythm."""
        screen = Screen(*self._first_size)
        emulator, sampler = Emulator(screen), FrameSampler(screen, self._largest, cursor=True)
        spans, start = deque(session.passwords.spans), None
        for time, event in self._events:
            if time >= session.end.time:
                break
            start = time if start is None else start
            until = time
            while spans and spans[0][0] <= time:
                until = max(until, spans.popleft()[1])
            yield from sampler.advance(round((until - start) * 1000))
            if isinstance(event, tuple):
                screen.resize(*event)
            else:
                emulator.write(event)
        yield from sampler.advance(round((session.end.time - (start or 0)) * 1000))
        yield from sampler.finish()
