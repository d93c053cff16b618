"""A replay, with the controls of a video player."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import attrgetter, gt

from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import BLANK, PLAIN
from ..frames.text import shortened
from ..frames.text_writer import NOTE_STYLE, QUIET_STYLE, TextWriter
from ..sinks.terminal.playhead import Playhead
from ..sinks.terminal.screen import fitted
from ..timeline.timing import at_speed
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
        return self._frames[self._index]

    @property
    def deadline(self) -> float | None:
        return None if self._paused else self._playhead.deadline

    def begin(self, now: float) -> None:
        self._seek(0, now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._size:
            self._resize(size, now)
        if self._paused:
            return
        self._playhead.advance(now)
        if self._playhead.finished and self._loop:
            self._seek(0, max(self._playhead.deadline, self._playhead.start + _MIN_LOOP_SECONDS))
        self.done = self._playhead.finished

    def press(self, key: Key, now: float) -> None:
        index = self._index
        match key:
            case "q" | "escape":
                self.done = True
            case " ":
                self._paused = not self._paused
                self._seek(index, now)
            case "left" | "right":
                self._pause_at(index + (1 if key == "right" else -1), now)
            case "up":
                self._pause_at(self._section_at(max(index - 1, 0)).start, now)
            case "down":
                self._pause_at(self._section_at(index).stop, now)
            case "+" | "=":
                self._set_speed(next((s for s in _SPEEDS if s > self._speed), self._speed), now)
            case "-" | "_":
                slower = (s for s in reversed(_SPEEDS) if s < self._speed)
                self._set_speed(next(slower, self._speed), now)

    def picture(self) -> Frame:
        section = self._section_at(self._index)
        canvas = Canvas.over(fitted(self.frame, self._size))
        if self._paused or section not in self._full_height:
            news = [("" if self._speed == 1 else f"{self._speed:g}x", NOTE_STYLE)]
            keys = list(_KEYS[self._lang])
            if self._paused:
                marker = shortened(self._frames[section.start].marker or "", _LONGEST_MARKER)
                place = f"{self._index + 1}/{len(self._frames)} {marker}"
                news.insert(0, (place.strip(), PLAIN))
                keys[3] = _RESUME[self._lang]
            if any(map(gt, self.frame.size, self._size)):
                news.append((_CUT[self._lang].format(*self.frame.size), QUIET_STYLE))
            draw_prompt(TextWriter(canvas, self._ascii), self._size[1] - 1, news, keys)
        return canvas.frame()

    @property
    def _index(self) -> int:
        return self._first + self._playhead.index

    def _section_at(self, index: int) -> range:
        return self._sections[bisect_right(self._sections, index, key=attrgetter("start")) - 1]

    def _seek(self, index: int, now: float) -> None:
        self._first = min(max(index, 0), len(self._frames) - 1)
        self._playhead = Playhead(at_speed(self._frames[self._first :], self._speed), now)

    def _pause_at(self, index: int, now: float) -> None:
        self._paused = True
        self._seek(index, now)

    def _set_speed(self, speed: float, now: float) -> None:
        """The part of the frame that has already been seen does not play again."""
        left = max(self._playhead.deadline - now, 0) * self._speed / speed
        self._speed = speed
        self._seek(self._index, now + left - self.frame.duration_ms / 1000 / speed)

    def _load(self, size: Size) -> None:
        """Make the frames, and divide them into sections that each start at a marker."""
        self._size, self._frames = size, self._frames_for(size)
        starts = [i for i, frame in enumerate(self._frames) if frame.marker is not None or not i]
        self._sections = [range(*ends) for ends in pairwise([*starts, len(self._frames)])]
        # The prompt is hidden while a section plays that needs the last row.
        self._full_height = {
            section
            for section in self._sections
            if any(_reaches_last_row(self._frames[i], size) for i in section)
        }

    def _resize(self, size: Size, now: float) -> None:
        """Go on from the same moment, though its section may now have more or fewer frames."""
        old = self._section_at(self._index)
        number, done = self._sections.index(old), self._index - old.start
        self._load(size)
        new = self._sections[min(number, len(self._sections) - 1)]
        self._seek(new[round(done * (len(new) - 1) / max(len(old) - 1, 1))], now)


def _reaches_last_row(frame: Frame, size: Size) -> bool:
    rows, last = frame.rows, size[1] - 1
    return len(rows) > last and rows[last].count(BLANK) < len(rows[last])
