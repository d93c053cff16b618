"""A replay, with the controls of a video player."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import gt

from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import BLANK, PLAIN
from ..frames.text import shortened
from ..frames.text_writer import NOTE_STYLE, QUIET_STYLE, TextWriter
from ..frames.timing import at_speed
from ..sinks.terminal.playhead import Playhead
from ..sinks.terminal.screen import fitted
from .keys import Key
from .prompt import draw_prompt

_KEYS = {
    "en": [("+-", "speed"), ("↑↓", "marker"), ("←→", "frame"), ("space", "pause"), ("q", "quit")],
    "uk": [("+-", "темп"), ("↑↓", "мітка"), ("←→", "кадр"), ("пробіл", "пауза"), ("q", "вихід")],
}
_RESUME = {"en": ("space", "play"), "uk": ("пробіл", "далі")}
_CUT = {"en": "cut from {}x{}", "uk": "обрізано з {}x{}"}
_SPEEDS = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10)
_LONGEST_MARKER = 14
# Frames without any duration would loop as fast as the processor can.
_MIN_LOOP_SECONDS = 0.05


class Sections:
    """Frames, in sections that each start at a marker."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self.starts = [i for i, frame in enumerate(frames) if frame.marker is not None or not i]

    def number(self, index: int) -> int:
        return bisect_right(self.starts, index) - 1

    def marker(self, index: int) -> str:
        return self.frames[self.starts[self.number(index)]].marker or ""

    def next_start(self, index: int) -> int:
        return [*self.starts, len(self.frames) - 1][self.number(index) + 1]

    def previous_start(self, index: int) -> int:
        return self.starts[max(bisect_left(self.starts, index) - 1, 0)]

    def spans(self) -> list[range]:
        return [range(*ends) for ends in pairwise([*self.starts, len(self.frames)])]

    def same_moment(self, other: "Sections", index: int) -> int:
        """Where frame `index` of `other`, the same show at another size, stands here."""
        section = other.number(index)
        there, here = other.spans()[section], self.spans()[min(section, len(self.starts) - 1)]
        return here[round((index - there.start) * (len(here) - 1) / max(len(there) - 1, 1))]


class Replay:
    """An `Activity` for the loop. `frames_for` gives the frames for a screen of some size."""

    def __init__(
        self,
        frames_for: Callable[[Size], Sequence[Frame]],
        size: Size,
        speed: float = 1.0,
        loop: bool = False,
        lang: str = "en",
        ascii: bool = False,
    ) -> None:
        self._frames_for, self._lang = frames_for, lang
        self._speed, self._loop, self._ascii = speed, loop, ascii
        self._paused = self.done = False
        self._load(size)

    @property
    def frame(self) -> Frame:
        return self._sections.frames[self._index]

    @property
    def deadline(self) -> float | None:
        return None if self._paused else self._playhead.deadline

    def begin(self, now: float) -> None:
        self._seek(0, now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._size:
            before = self._sections
            self._load(size)
            self._seek(self._sections.same_moment(before, self._index), now)
        if self._paused:
            return
        self._playhead.advance(now)
        if self._playhead.finished and self._loop:
            self._seek(0, max(self._playhead.deadline, self._playhead.start + _MIN_LOOP_SECONDS))
        self.done = self._playhead.finished

    def press(self, key: Key, now: float) -> None:
        sections, index = self._sections, self._index
        match key:
            case "q" | "escape":
                self.done = True
            case " ":
                self._paused = not self._paused
                self._seek(index, now)
            case "left" | "right":
                self._paused = True
                self._seek(index + (1 if key == "right" else -1), now)
            case "up" | "down":
                self._paused = True
                self._seek(
                    (sections.next_start if key == "down" else sections.previous_start)(index), now
                )
            case "+" | "=":
                self._set_speed(next((s for s in _SPEEDS if s > self._speed), self._speed), now)
            case "-" | "_":
                slower = (s for s in reversed(_SPEEDS) if s < self._speed)
                self._set_speed(next(slower, self._speed), now)

    def picture(self) -> Frame:
        sections, index = self._sections, self._index
        canvas = Canvas.over(fitted(self.frame, self._size))
        if self._paused or sections.number(index) not in self._full_height:
            news = [("" if self._speed == 1 else f"{self._speed:g}x", NOTE_STYLE)]
            keys = list(_KEYS[self._lang])
            if self._paused:
                marker = shortened(sections.marker(index), _LONGEST_MARKER)
                place = f"{index + 1}/{len(sections.frames)} {marker}"
                news.insert(0, (place.strip(), PLAIN))
                keys[3] = _RESUME[self._lang]
            if any(map(gt, self.frame.size, self._size)):
                news.append((_CUT[self._lang].format(*self.frame.size), QUIET_STYLE))
            draw_prompt(TextWriter(canvas, self._ascii), self._size[1] - 1, news, keys)
        return canvas.frame()

    @property
    def _index(self) -> int:
        return self._first + self._playhead.index

    def _seek(self, index: int, now: float) -> None:
        frames = self._sections.frames
        self._first = min(max(index, 0), len(frames) - 1)
        self._playhead = Playhead(at_speed(frames[self._first :], self._speed), now)

    def _set_speed(self, speed: float, now: float) -> None:
        """The part of the frame that has already been seen does not play again."""
        left = max(self._playhead.deadline - now, 0) * self._speed / speed
        self._speed = speed
        self._seek(self._index, now + left - self.frame.duration_ms / 1000 / speed)

    def _load(self, size: Size) -> None:
        self._size = size
        self._sections = sections = Sections(self._frames_for(size))
        # The prompt is hidden while a section plays that needs the last row.
        self._full_height = {
            section
            for section, span in enumerate(sections.spans())
            if any(_reaches_last_row(sections.frames[i], size) for i in span)
        }


def _reaches_last_row(frame: Frame, size: Size) -> bool:
    rows, last = frame.rows, size[1] - 1
    return len(rows) > last and rows[last].count(BLANK) < len(rows[last])
