"""The live screen that a program draws on. frame_recorder.py takes frames of it.

Only the methods here change it. Whatever is hidden stays out of all that they give.
"""

from collections.abc import Callable
from dataclasses import replace

from ...errors.messages import redacted
from ...frames.crop import is_blank
from ...frames.emulator.emulator import Emulator
from ...frames.emulator.lazy_deque import LazyDeque
from ...frames.emulator.screen import MAX_ROWS_ABOVE, Screen
from ...frames.emulator.scrolled_rows import ROWS_KEPT
from ...frames.frame import Frame, Size
from ...frames.row_cache import text_of
from ...frames.sampler import FrameSampler
from ...picture.theme import THEMES, Theme
from .query_replies import answer_to
from .scrollback import Scrollback
from .transcript import Transcript

_BACKGROUND_ANSWER = "\x1b]11;"
_LINES_KEPT = 1000


class Display:
    def __init__(
        self,
        size: Size,
        theme: Theme = THEMES["dark"],
        *,
        clock: str,
        cursor: bool = True,
        min_size: Size = (1, 1),
        scrollback_rows: int = ROWS_KEPT,
        lines_kept: int | None = _LINES_KEPT,
        keeps_transcript: bool = False,
    ) -> None:
        """`theme` answers questions about colours. Frames are padded to `min_size`.

        Of what scrolls off, `scrollback_rows` can be shown again, and `lines_kept` stay as text.
        """
        self.transcript = Transcript(size) if keeps_transcript else None
        """All that was written, for waits."""
        self.screen = self.transcript.screen if self.transcript else Screen(*size)
        self.screen.scrollback = self._scrollback = Scrollback(scrollback_rows, lines_kept)
        self.sampler = FrameSampler(self.screen, min_size, cursor=cursor)
        """It gives snapshots, and is never advanced. A recorder of frames takes a copy."""
        self.clock = clock
        """Its name, for the frames."""
        self.exit_status: int | None = None
        """Set if the program has failed by itself, for the frames."""
        self.before_time_passes: Callable[[int], None] = lambda now: None
        self.on_control: Callable[[str], None] = lambda control: None
        """Gets each control that changes no screen, such as a shell's mark."""
        self._emulator = Emulator(self.screen, self._on_unhandled_control)
        self._theme, self._answers = theme, list[str]()
        self._view, self._unseen = self.screen.view(), self.screen
        self._before_hiding: Frame | None = None
        """While the screen is hidden, what it last showed."""
        self.is_finished = self.has_shown_anything = self.was_asked_for_background = False
        self.has_asked = False
        """Whether the program has asked its terminal something since the last input."""
        self.now = self.written_at = self.changed_at = self.input_at = 0
        self.written = 0
        """In bytes, where the end of a line counts as 16: scrolling is that much work."""

    # What the clock does

    def advance(self, now: int) -> None:
        self.before_time_passes(now)
        self.now = now

    def write(self, output: bytes) -> None:
        self._emulator.write(output)
        self.written_at = self.now
        self.written += len(output) + 15 * output.count(b"\n")
        if self.is_finished:
            return
        if self.transcript:
            self.transcript.add(output)
        if (view := self.screen.view()) != self._view:
            self._view, self.changed_at = view, self.now
            self._note_if_anything_shows()

    def take_answers(self) -> bytes:
        answers, self._answers = self._answers, []
        return "".join(answers).encode()

    # What a script does

    @property
    def is_hidden(self) -> bool:
        return self._before_hiding is not None

    def hide(self) -> None:
        self._before_hiding = self.last_shown()
        self.screen.keeps_scrollback = False

    def show(self) -> None:
        self._before_hiding = None
        self.screen.keeps_scrollback = True
        self._note_if_anything_shows()

    def note_input(self) -> None:
        self.screen.scrolled_back, self.changed_at, self.input_at = 0, self.now, self.now
        self.has_asked = False
        if self.transcript:
            self.transcript.restart()

    def resize(self, size: Size) -> None:
        self.screen.resize(*size)
        if self.transcript:
            self.transcript.add(size)

    def finish(self) -> None:
        """The program still gets answers while it cleans up, but from a screen that nobody sees."""
        self.is_finished, self.on_control = True, lambda control: None
        self._unseen = unseen = Screen(*self.snapshot().size)
        self._emulator = Emulator(unseen, self._on_unhandled_control)
        if self.screen.is_alternate:
            rows = map(text_of, self.screen.grid.rows)
            text = "".join(f"\x1b[{y}H{row.rstrip()}" for y, row in enumerate(rows, 1))
            self._emulator.write(text.encode(errors="replace"))
            unseen.x, unseen.y = self.screen.x, self.screen.y

    def text_after_the_end(self) -> list[str]:
        """Of the screen that nobody sees. It begins with the text of a full-screen program."""
        return [line.text.rstrip() for line in self._unseen.view().lines()]

    # What it shows

    def snapshot(self) -> Frame:
        return replace(self.sampler.snapshot(), clock=self.clock, exit_status=self.exit_status)

    def last_shown(self) -> Frame:
        return self._before_hiding or self.snapshot()

    @property
    def clears(self) -> int:
        return self._scrollback.clears

    def lines(self, above: int | None = 0) -> list[str]:
        """The screen with its wrapped rows joined, beneath so many that scrolled off, or all."""
        lines = [line.text for line in (self.screen.held or self.screen.view()).lines()]
        if self.screen.is_alternate and above is not None:
            return list(map(str.rstrip, lines))
        return self._scrollback.above(lines, above)

    @property
    def scrolled_lines(self) -> LazyDeque[str]:
        """The whole lines that have scrolled off while shown. The same list goes on growing."""
        return self._scrollback.lines()

    def text_for_messages(self, above: int) -> str:
        """It is masked together with the lines above it, in which a secret may begin."""
        if self.is_hidden:
            return ""
        masked = redacted("\n".join(self.lines(above + MAX_ROWS_ABOVE))).split("\n")
        return "\n".join(masked[-len(self.lines(above)) :]).strip("\n")

    def _note_if_anything_shows(self) -> None:
        if not (self.has_shown_anything or self.is_hidden):
            self.has_shown_anything = bool(self._view.scrolled_off) or not is_blank(self.snapshot())

    def _on_unhandled_control(self, control: str) -> None:
        self.on_control(control)
        self._answers.append(answer := answer_to(control, self.screen, self._theme))
        self.has_asked |= bool(answer)
        self.was_asked_for_background |= _BACKGROUND_ANSWER in answer
