"""The terminal that a program draws on, and the frames taken of it."""

from collections.abc import Callable
from dataclasses import replace

from ..frames.emulator.emulator import Emulator
from ..frames.emulator.screen import CURSOR_KEYS, Screen
from ..frames.frame import Frame, Size
from ..frames.keyboard import Key
from ..frames.sampler import LAST_SCREEN_MS, FrameSampler
from ..picture.theme import THEMES, Theme
from ..timeline.events import Caption, KeyPress
from .query_replies import answer_to
from .time_units import SECOND

# A screen that is replaced sooner than this was only a step towards the next.
_PASSING = SECOND // 25


class Display:
    def __init__(
        self, size: Size, theme: Theme = THEMES["dark"], *, cursor: bool, min_size: Size = (1, 1)
    ) -> None:
        """`theme` answers questions about colours. Frames are padded to `min_size`."""
        self.screen = Screen(*size)
        self._emulator = Emulator(self.screen, self._on_unhandled_control)
        self._sampler = FrameSampler(self.screen, min_size, cursor=cursor)
        self._theme = theme
        self._answers: list[str] = []
        self._frames: list[Frame] = []
        self._view = self.screen.view()
        self._marked_at: int | None = None
        """When a marker was set that may still move."""
        self._shown_for = 0
        self.clock: str | None = None
        """The name of the clock, for the frames to carry."""
        self.is_shown = True
        self.is_finished = False
        self.holds_last_screen = True
        self.planned_end: list[Frame] | None = None
        """If set, what `finish` gives in the place of all frames that have not been taken."""
        self.on_shell_mark: Callable[[str], None] | None = None
        """Gets the text of each OSC 133, by which a shell tells of its prompts and commands."""
        self.now = self.written_at = self.changed_at = 0
        self.input_ms = 0
        """`shown_ms` when the last input was sent."""
        self.events: list[tuple[int, KeyPress | Caption]] = []
        """What a script did, each at its `shown_ms`, to be drawn beneath the frames."""
        self.written = 0
        """In bytes, where the end of a line counts as 16: scrolling is that much work."""

    @property
    def shown_ms(self) -> int:
        """The time in the frames, which stands still while the screen is hidden."""
        return (self._shown_for + 500) // 1000

    def advance(self, now: int) -> None:
        if self.is_shown:
            self._shown_for += now - self.now
            self._frames += self._sampler.advance(self.shown_ms)
        if self._marked_at is not None and now > self.now:
            if now - self.changed_at >= _PASSING:
                self._move_marker()
            elif now - self._marked_at > 3 * _PASSING:
                self._marked_at = None
        self.now = now

    def write(self, output: bytes) -> None:
        self.screen.keeps_scrollback = self.is_shown
        self._emulator.write(output)
        self.written_at = self.now
        self.written += len(output) + 15 * output.count(b"\n")
        if (view := self.screen.view()) != self._view:
            self._view, self.changed_at = view, self.now

    def mark(self, name: str, *, may_move: bool = False) -> None:
        """Name this moment. A marker that `may_move` goes past screens that only flash by.

        It moves to the screen that then stays, and not at all if none does, as in an animation.
        """
        self._sampler.mark(name)
        self._marked_at = self.now if may_move else None

    def note_input(self) -> None:
        self._move_marker()
        self.screen.scrolled_back = 0
        self.changed_at, self.input_ms = self.now, self.shown_ms

    def _move_marker(self) -> None:
        marked = [number for number, frame in enumerate(self._frames) if frame.marker]
        if self._marked_at is not None and marked and not self._sampler.marker:
            frame = self._frames[marked[-1]]
            self._frames[marked[-1]] = replace(frame, marker=None)
            self._sampler.marker = frame.marker
        self._marked_at = None

    def code_of(self, key: Key) -> bytes:
        code = (CURSOR_KEYS in self.screen.modes and key.in_cursor_mode) or key.sent
        return code.encode(errors="replace")

    def take_answers(self) -> bytes:
        answers, self._answers = self._answers, []
        return "".join(answers).encode()

    def take_frames(self) -> list[Frame]:
        if (self.planned_end or self._marked_at is not None) and not self.is_finished:
            return []
        frames, self._frames = self._frames, []
        return [replace(frame, clock=self.clock) for frame in frames]

    def snapshot(self) -> Frame:
        return replace(self._sampler.snapshot(), clock=self.clock)

    def plan_end(self) -> None:
        """Have the frames end at this moment, although the program runs on."""
        self.planned_end = [*self._frames, *self._sampler.unfinished()]

    def finish(self, is_cut_off: bool) -> None:
        """Take the last frames. The last screen shown stays to be read, unless time was cut off."""
        is_cut_off |= not self.holds_last_screen
        if (self.is_shown and not is_cut_off) or self._shown_for < 500:
            self._frames += self._sampler.finish()
        else:
            self._sampler.mark("unseen")  # makes this moment a frame of its own, to be left out
            *frames, last, _ = *self._frames, *self._sampler.finish()
            held_ms = max(last.duration_ms, 0 if is_cut_off else LAST_SCREEN_MS)
            self._frames = [*frames, replace(last, duration_ms=held_ms)]
        self._frames = self.planned_end or self._frames
        self.is_shown, self.is_finished, self.on_shell_mark = False, True, None
        # The program still gets its answers while it cleans up, but from a screen that nobody sees.
        self._emulator = Emulator(Screen(*self.snapshot().size), self._on_unhandled_control)

    @property
    def text(self) -> str:
        return "\n".join(map(str.rstrip, self.snapshot().text.split("\n"))).strip("\n")

    def _on_unhandled_control(self, control: str) -> None:
        if self.on_shell_mark and control.startswith("\x1b]133;"):
            self.on_shell_mark(control.removeprefix("\x1b]133;").removesuffix("\x07"))
        self._answers.append(answer_to(control, self.screen, self._theme))
