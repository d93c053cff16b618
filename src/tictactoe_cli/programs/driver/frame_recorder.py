"""Takes frames of a `Display` as time passes, with their markers, keys and captions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace

from ...frames.frame import Frame
from ...frames.sampler import LAST_SCREEN_MS
from ...timeline.events import Caption, KeyPress
from ..pacing import FOR_A_MARKER
from .display import Display

_PASSING = FOR_A_MARKER.still_for
"""A screen that is replaced sooner than this was only a step towards the next."""


class FrameRecorder:
    def __init__(self, display: Display, *, holds_last_screen: bool = True) -> None:
        self.display, self._holds_last_screen = display, holds_last_screen
        self._sampler, self._frames = copy(display.sampler), list[Frame]()
        self.events: list[tuple[int, KeyPress | Caption]] = []
        """The keys and captions so far, for the rows beneath the screen."""
        self._recorded = 0
        self._is_paused = self._may_revoke = False
        self._marked_at: int | None = None
        """When a marker was set that may still move."""
        self.planned_end: list[Frame] | None = None
        """If set, what `finish` gives in the place of all frames that have not been taken."""
        display.before_time_passes = self._record_until

    # Time

    @property
    def shown_ms(self) -> int:
        """The time in the frames, which stands still while the screen is hidden."""
        return (self._recorded + 500) // 1000

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Time that passes within is in no frame, although the screen is no secret."""
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused

    @contextmanager
    def revocable(self) -> Iterator[Callable[[], None]]:
        """Gives a function that takes the time which has passed within out of the frames again."""
        self._move_marker()
        sampler, count, recorded = copy(self._sampler), len(self._frames), self._recorded

        def revoke() -> None:
            self._sampler, self._recorded = sampler, recorded
            del self._frames[count:]

        self._may_revoke = True
        try:
            yield revoke
        finally:
            self._may_revoke = False

    def _record_until(self, now: int) -> None:
        display = self.display
        if not (display.is_hidden or display.is_finished or self._is_paused):
            self._recorded += now - display.now
            self._frames += self._sampler.advance(self.shown_ms)
        if self._marked_at is not None and now > display.now:
            if now - display.changed_at >= _PASSING:
                self._move_marker()
            elif now - self._marked_at > 3 * _PASSING:
                self._marked_at = None

    # Markers, keys and captions

    def mark(self, name: str, *, may_move: bool = False) -> None:
        """Name this moment. A marker that `may_move` goes past screens that only flash by.

        It moves to the screen that then stays, and not at all if none does, as in an animation.
        """
        self._sampler.mark(name)
        self._marked_at = self.display.now if may_move else None

    def note_input(self, press: KeyPress | None = None) -> None:
        """Input is about to be sent. `press` is for the keys beneath the picture."""
        self._move_marker()
        if press and not self.display.is_hidden:
            self.events.append((self.shown_ms, press))

    def set_caption(self, caption: Caption) -> None:
        self.events.append((self.shown_ms, caption))

    def _move_marker(self) -> None:
        if self._marked_at is not None and not self._sampler.marker:
            for number, frame in reversed(list(enumerate(self._frames))):
                if frame.marker:
                    self._frames[number] = replace(frame, marker=None)
                    self._sampler.marker = frame.marker
                    break
        self._marked_at = None

    # The frames

    def take(self) -> list[Frame]:
        """The frames that are complete, and have not been taken yet."""
        may_change = self.planned_end or self._marked_at is not None or self._may_revoke
        if may_change and not self.display.is_finished:
            return []
        frames, self._frames = self._frames, []
        return self._with_notes(frames, has_last=self.display.is_finished)

    def untaken(self) -> list[Frame]:
        """What `take` would give if the program ended at this moment."""
        frames = self._frames if self.display.is_finished else self._last(False)
        return self._with_notes(frames, has_last=True)

    def plan_end(self) -> None:
        """End the frames here, although the program keeps running. An earlier planned end wins."""
        self.planned_end = self.planned_end or self._last(False)

    def finish(self, is_cut_off: bool) -> None:
        self._frames = self.planned_end or self._last(is_cut_off)
        self.display.finish()

    def _last(self, is_cut_off: bool) -> list[Frame]:
        """The last screen shown stays to be read, unless time was cut off."""
        is_hidden, is_cut_off = self.display.is_hidden, is_cut_off or not self._holds_last_screen
        if is_hidden and not self.shown_ms:
            return [replace(self.display.last_shown(), duration_ms=LAST_SCREEN_MS)]
        if not (is_hidden or is_cut_off) or not self.shown_ms:
            return [*self._frames, *self._sampler.unfinished()]
        # The marker makes this moment a frame of its own, to be left out.
        *standing, _ = self._sampler.unfinished("unseen")
        *frames, last = *self._frames, *(standing[:1] if is_hidden else standing)
        held_ms = max(last.duration_ms, 0 if is_cut_off else LAST_SCREEN_MS)
        return [*frames, replace(last, duration_ms=held_ms)]

    def _with_notes(self, frames: list[Frame], *, has_last: bool) -> list[Frame]:
        frames = [replace(frame, clock=self.display.clock) for frame in frames]
        if frames and has_last:
            frames[-1] = replace(frames[-1], exit_status=self.display.exit_status)
        return frames
