"""A replay, with the controls of a video player."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import gt

from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import BLANK, PLAIN
from ..frames.text import shortened
from ..frames.text_writer import Scribe
from ..frames.timing import at_speed
from ..live.words import Words
from ..scene.stage import NOTE_STYLE, QUIET_STYLE
from ..sinks.terminal.playhead import Playhead
from ..sinks.terminal.screen import fitted
from .keys import Stroke
from .prompt import draw_prompt

_SPEEDS = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10)
_LONGEST_MARKER = 14
# Frames without any duration would loop as fast as the processor can.
_SHORTEST_LAP = 0.05


class Reel:
    """Frames, in sections that each start at a marker."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self.starts = [i for i, frame in enumerate(frames) if frame.marker is not None or not i]

    def section(self, index: int) -> int:
        return bisect_right(self.starts, index) - 1

    def marker(self, index: int) -> str:
        return self.frames[self.starts[self.section(index)]].marker or ""

    def next_start(self, index: int) -> int:
        return [*self.starts, len(self.frames) - 1][self.section(index) + 1]

    def previous_start(self, index: int) -> int:
        return self.starts[max(bisect_left(self.starts, index) - 1, 0)]

    def spans(self) -> list[range]:
        return [range(*ends) for ends in pairwise([*self.starts, len(self.frames)])]

    def same_moment(self, other: "Reel", index: int) -> int:
        """Where frame `index` of `other`, the same show at another size, stands here."""
        section = other.section(index)
        there, here = other.spans()[section], self.spans()[min(section, len(self.starts) - 1)]
        return here[round((index - there.start) * (len(here) - 1) / max(len(there) - 1, 1))]


class Replay:
    """An `Activity` for the loop. `frames_for` gives the frames for a screen of some size."""

    def __init__(
        self,
        frames_for: Callable[[Size], Sequence[Frame]],
        size: Size,
        words: Words,
        *,
        speed: float = 1.0,
        loop: bool = False,
        ascii: bool = False,
    ) -> None:
        self._frames_for, self._words = frames_for, words
        self._speed, self._loop, self._ascii = speed, loop, ascii
        self._paused = self.done = False
        self._load(size)

    @property
    def frame(self) -> Frame:
        return self._reel.frames[self._index]

    @property
    def deadline(self) -> float | None:
        return None if self._paused else self._playhead.deadline

    def begin(self, now: float) -> None:
        self._seek(0, now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._size:
            before = self._reel
            self._load(size)
            self._seek(self._reel.same_moment(before, self._index), now)
        if self._paused:
            return
        self._playhead.advance(now)
        if self._playhead.finished and self._loop:
            self._seek(0, max(self._playhead.deadline, self._playhead.start + _SHORTEST_LAP))
        self.done = self._playhead.finished

    def press(self, key: Stroke, now: float) -> None:
        reel, index = self._reel, self._index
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
                self._seek((reel.next_start if key == "down" else reel.previous_start)(index), now)
            case "+" | "=":
                self._set_speed(next((s for s in _SPEEDS if s > self._speed), self._speed), now)
            case "-" | "_":
                slower = (s for s in reversed(_SPEEDS) if s < self._speed)
                self._set_speed(next(slower, self._speed), now)

    def picture(self) -> Frame:
        reel, index, words = self._reel, self._index, self._words
        canvas = Canvas.over(fitted(self.frame, self._size))
        if self._paused or reel.section(index) not in self._crowded:
            news = [("" if self._speed == 1 else f"{self._speed:g}x", NOTE_STYLE)]
            keys = [words.speed, words.marker, words.frame, words.pause, words.quit]
            if self._paused:
                marker = shortened(reel.marker(index), _LONGEST_MARKER)
                place = f"{index + 1}/{len(reel.frames)} {marker}"
                news.insert(0, (place.strip(), PLAIN))
                keys[3] = words.resume
            if any(map(gt, self.frame.size, self._size)):
                columns, rows = self.frame.size
                news.append((words.cut.format(columns=columns, rows=rows), QUIET_STYLE))
            draw_prompt(Scribe(canvas, self._ascii), news, keys)
        return canvas.frame()

    @property
    def _index(self) -> int:
        return self._first + self._playhead.index

    def _seek(self, index: int, now: float) -> None:
        frames = self._reel.frames
        self._first = min(max(index, 0), len(frames) - 1)
        self._playhead = Playhead(at_speed(frames[self._first :], self._speed), now)

    def _set_speed(self, speed: float, now: float) -> None:
        """The part of the frame that has already been seen does not play again."""
        left = max(self._playhead.deadline - now, 0) * self._speed / speed
        self._speed = speed
        self._seek(self._index, now + left - self.frame.duration_ms / 1000 / speed)

    def _load(self, size: Size) -> None:
        self._size = size
        self._reel = reel = Reel(self._frames_for(size))
        # While such a section plays, the prompt makes way for it.
        self._crowded = {
            section
            for section, span in enumerate(reel.spans())
            if any(_reaches_last_row(reel.frames[i], size) for i in span)
        }


def _reaches_last_row(frame: Frame, size: Size) -> bool:
    rows, last = frame.rows, size[1] - 1
    return len(rows) > last and rows[last].count(BLANK) < len(rows[last])
