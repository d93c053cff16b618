"""The terminal that a captured program draws on, and the frames taken of it."""

from dataclasses import replace

from ..frames.emulator.emulator import Emulator
from ..frames.emulator.screen import CURSOR_KEYS, Screen
from ..frames.frame import Frame, Size
from ..frames.sampler import LAST_SCREEN_MS, FrameSampler
from ..picture.theme import Theme
from .answers import answer_to
from .keyboard import Key


class Display:
    def __init__(self, size: Size, theme: Theme, *, cursor: bool) -> None:
        self._screen = Screen(*size)
        self._emulator = Emulator(self._screen, self._overhear)
        self._camera = FrameSampler(self._screen, size, cursor=cursor)
        self._theme = theme
        self._answers: list[str] = []
        self._frames: list[Frame] = []
        self.is_shown = True
        self.now = 0
        self._shown_for = 0
        self.written_at = 0
        self.written = 0
        """In bytes, where the end of a line counts as 16: scrolling is that much work."""

    def advance(self, now: int) -> None:
        if self.is_shown:
            self._shown_for += now - self.now
            self._frames += self._camera.advance((self._shown_for + 500) // 1000)
        self.now = now

    def write(self, output: bytes) -> None:
        self._emulator.write(output)
        self.written_at = self.now
        self.written += len(output) + 15 * output.count(b"\n")

    def mark(self, name: str) -> None:
        self._camera.mark(name)

    def code_of(self, key: Key) -> str:
        return (CURSOR_KEYS in self._screen.modes and key.in_cursor_mode) or key.sent

    def take_answers(self) -> str:
        answers, self._answers = self._answers, []
        return "".join(answers)

    def take_frames(self) -> list[Frame]:
        frames, self._frames = self._frames, []
        return frames

    def last_frames(self, is_cut_off: bool) -> list[Frame]:
        """The last screen that was shown stays to be read, unless the time was cut off."""
        if (self.is_shown and not is_cut_off) or self._shown_for < 500:
            return [*self.take_frames(), *self._camera.finish()]
        self._camera.mark("unseen")  # makes this moment a frame of its own, to be left out
        *frames, last, _ = *self.take_frames(), *self._camera.finish()
        held_ms = 0 if is_cut_off else LAST_SCREEN_MS
        return [*frames, replace(last, duration_ms=max(last.duration_ms, held_ms))]

    def lines(self, whole_screen: bool = True) -> list[str]:
        """The text of every row, or of the cursor's."""
        rows = (self._screen.held or self._screen.view()).rows
        wanted = rows if whole_screen else [rows[self._screen.y]]
        return ["".join([cell.char for cell in row]) for row in wanted]

    @property
    def text(self) -> str:
        return "\n".join(map(str.rstrip, self.lines())).strip("\n")

    def _overhear(self, control: str) -> None:
        self._answers.append(answer_to(control, self._screen, self._theme))
