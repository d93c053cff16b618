"""The terminal that a program draws on, and the frames taken of it.

Only the methods here change its state. Whatever is hidden stays out of all that they give.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace

from ..frames.crop import is_blank
from ..frames.emulator.emulator import Emulator
from ..frames.emulator.screen import Screen
from ..frames.frame import Frame, Size
from ..frames.sampler import LAST_SCREEN_MS, FrameSampler
from ..picture.theme import THEMES, Theme
from ..timeline.events import Caption, Events, KeyPress
from .history import History
from .pacing import FOR_A_MARKER
from .query_replies import answer_to
from .scrollback import Scrollback

_SHELL_MARK = "\x1b]133;"
_BACKGROUND_ANSWER = "\x1b]11;"
_LINES_KEPT = 1000
_PASSING = FOR_A_MARKER.still_for
"""A screen that is replaced sooner than this was only a step towards the next."""


class Display:
    def __init__(
        self,
        size: Size,
        theme: Theme = THEMES["dark"],
        *,
        clock: str,
        cursor: bool = True,
        min_size: Size = (1, 1),
        scrollback_rows: int = 0,
        lines_kept: int | None = _LINES_KEPT,
        keeps_history: bool = False,
        holds_last_screen: bool = True,
    ) -> None:
        """`theme` answers questions about colours. Frames are padded to `min_size`.

        Of what scrolls off, `scrollback_rows` can be shown again, and `lines_kept` stay as text.
        """
        self.screen = Screen(*size)
        self.screen.scrollback = self._scrollback = Scrollback(scrollback_rows, lines_kept)
        self.history = History(size) if keeps_history else None
        self._emulator = Emulator(self.screen, self._on_unhandled_control)
        self._sampler = FrameSampler(self.screen, min_size, cursor=cursor)
        self._theme, self._clock, self._holds_last_screen = theme, clock, holds_last_screen
        self._answers: list[str] = []
        self._frames: list[Frame] = []
        self._events: list[tuple[int, KeyPress | Caption]] = []
        self._view = self.screen.view()
        self._marked_at: int | None = None
        """When a marker was set that may still move."""
        self._recorded = 0
        self._is_paused = False
        self._before_hiding: Frame | None = None
        """While the screen is hidden, what it last showed."""
        self._planned_end: list[Frame] | None = None
        """If set, what `finish` gives in the place of all frames that have not been taken."""
        self._may_revoke = False
        self._mark_listeners: list[Callable[[str], None]] = []
        self.is_finished = False
        self.has_shown_anything = False
        self.was_asked_for_background = False
        self.now = self.written_at = self.changed_at = 0
        self.written = 0
        """In bytes, where the end of a line counts as 16: scrolling is that much work."""

    # What the program does

    def advance(self, now: int) -> None:
        if self._is_recording:
            self._recorded += now - self.now
            self._frames += self._sampler.advance(self.shown_ms)
        if self._marked_at is not None and now > self.now:
            if now - self.changed_at >= _PASSING:
                self._move_marker()
            elif now - self._marked_at > 3 * _PASSING:
                self._marked_at = None
        self.now = now

    def write(self, output: bytes) -> None:
        self._emulator.write(output)
        self.written_at = self.now
        self.written += len(output) + 15 * output.count(b"\n")
        if self.is_finished:
            return
        if self.history:
            self.history.add(output)
        if (view := self.screen.view()) != self._view:
            self._view, self.changed_at = view, self.now
            self._note_if_anything_shows()

    def take_answers(self) -> bytes:
        answers, self._answers = self._answers, []
        return "".join(answers).encode()

    def note_real_speed(self) -> None:
        """Time has run at real speed on the virtual clock, which later frames then tell."""
        self._clock = "mixed"

    def listen_for_marks(self, listener: Callable[[str], None]) -> None:
        """`listener` gets the text of each OSC 133, by which a shell tells of its commands."""
        self._mark_listeners.append(listener)

    # What a script does

    @property
    def is_hidden(self) -> bool:
        return self._before_hiding is not None

    def hide(self) -> None:
        self._before_hiding = self._before_hiding or self.snapshot()
        self.screen.keeps_scrollback = False

    def show(self) -> None:
        self._before_hiding = None
        self.screen.keeps_scrollback = True
        self._note_if_anything_shows()

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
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

    def mark(self, name: str, *, may_move: bool = False) -> None:
        """Name this moment. A marker that `may_move` goes past screens that only flash by.

        It moves to the screen that then stays, and not at all if none does, as in an animation.
        """
        self._sampler.mark(name)
        self._marked_at = self.now if may_move else None

    def note_input(self, press: KeyPress | None = None) -> None:
        """Input is about to be sent. `press` is for the keys beneath the picture."""
        self._move_marker()
        self.screen.scrolled_back, self.changed_at = 0, self.now
        if self.history:
            self.history.restart()
        if press and not self.is_hidden:
            self._events.append((self.shown_ms, press))

    def forget_history(self) -> None:
        if self.history:
            self.history.pass_over()

    def set_caption(self, caption: Caption) -> None:
        self._events.append((self.shown_ms, caption))

    def resize(self, size: Size) -> None:
        self.screen.resize(*size)
        if self.history:
            self.history.add(size)

    def scroll_back(self, rows: int) -> None:
        self.screen.scroll_back(rows)

    # The frames

    @property
    def shown_ms(self) -> int:
        """The time in the frames, which stands still while the screen is hidden."""
        return (self._recorded + 500) // 1000

    @property
    def events(self) -> Events:
        """The keys and captions so far. The same list goes on growing."""
        return self._events

    def take_frames(self) -> list[Frame]:
        """The frames that are complete, and have not been taken yet."""
        may_change = self._planned_end or self._marked_at is not None or self._may_revoke
        if may_change and not self.is_finished:
            return []
        frames, self._frames = self._frames, []
        return self._with_clock(frames)

    def untaken_frames(self) -> list[Frame]:
        """What `take_frames` would give if the program ended at this moment."""
        return self._with_clock(self._frames if self.is_finished else self._last_frames(False))

    def snapshot(self) -> Frame:
        return replace(self._sampler.snapshot(), clock=self._clock)

    def last_shown(self) -> Frame:
        return self._before_hiding or self.snapshot()

    @property
    def has_planned_end(self) -> bool:
        return self._planned_end is not None

    def plan_end(self) -> None:
        """Have the frames end at this moment or an earlier such, although the program runs on."""
        self._planned_end = self._planned_end or self._last_frames(False)

    def drop_planned_end(self) -> None:
        self._planned_end = None

    def finish(self, is_cut_off: bool) -> None:
        self._frames, self.is_finished = self._planned_end or self._last_frames(is_cut_off), True
        self._mark_listeners.clear()
        # The program still gets its answers while it cleans up, but from a screen that nobody sees.
        self._emulator = Emulator(Screen(*self.snapshot().size), self._on_unhandled_control)

    def _last_frames(self, is_cut_off: bool) -> list[Frame]:
        """The last screen shown stays to be read, unless time was cut off."""
        is_cut_off |= not self._holds_last_screen
        if self._before_hiding and not self.shown_ms:
            return [replace(self._before_hiding, duration_ms=LAST_SCREEN_MS)]
        if not (self.is_hidden or is_cut_off) or not self.shown_ms:
            return [*self._frames, *self._sampler.unfinished()]
        # The marker makes this moment a frame of its own, to be left out.
        *standing, _ = self._sampler.unfinished("unseen")
        *frames, last = *self._frames, *(standing[:1] if self.is_hidden else standing)
        held_ms = max(last.duration_ms, 0 if is_cut_off else LAST_SCREEN_MS)
        return [*frames, replace(last, duration_ms=held_ms)]

    # The text

    @property
    def clears(self) -> int:
        return self._scrollback.clears

    def lines(self, above: int | None = 0) -> list[str]:
        """The screen with its wrapped rows joined, beneath so many that scrolled off, or all."""
        lines = [line.text for line in (self.screen.held or self.screen.view()).lines()]
        if not self.screen.is_alternate or above is None:
            lines = self._scrollback.above(lines, above)
        return list(map(str.rstrip, lines))

    def text_for_messages(self, above: int) -> str:
        return "" if self.is_hidden else "\n".join(self.lines(above)).strip("\n")

    # Plumbing

    @property
    def _is_recording(self) -> bool:
        return not (self.is_hidden or self._is_paused or self.is_finished)

    def _with_clock(self, frames: list[Frame]) -> list[Frame]:
        return [replace(frame, clock=self._clock) for frame in frames]

    def _note_if_anything_shows(self) -> None:
        if not (self.has_shown_anything or self.is_hidden):
            self.has_shown_anything = bool(self._view.scrolled_off) or not is_blank(self.snapshot())

    def _move_marker(self) -> None:
        if self._marked_at is not None and not self._sampler.marker:
            for number, frame in reversed(list(enumerate(self._frames))):
                if frame.marker:
                    self._frames[number] = replace(frame, marker=None)
                    self._sampler.marker = frame.marker
                    break
        self._marked_at = None

    def _on_unhandled_control(self, control: str) -> None:
        for listener in self._mark_listeners if control.startswith(_SHELL_MARK) else ():
            listener(control.removeprefix(_SHELL_MARK).removesuffix("\x07"))
        self._answers.append(answer := answer_to(control, self.screen, self._theme))
        self.was_asked_for_background |= _BACKGROUND_ANSWER in answer
