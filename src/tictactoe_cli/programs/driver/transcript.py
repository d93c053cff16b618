"""Finds text in all that a program has written, in the order of its writing.

A search reads the stream of frames/emulator/transcribed.py, and each part of it once. It also reads
the screen, for text of which the program wrote only what had changed. Both say how far into the
stream a match ends, and the next search goes on from there.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from ...base.patterns import AnyPattern
from ...frames.emulator.emulator import Emulator
from ...frames.emulator.transcribed import State, TranscribedScreen
from ...frames.frame import Frame, Size
from ...frames.search import Found, Match, Position, compiled, matches

_CONTEXT = 1000
"""So many letters before a search's start are given to it, for `^` and for what looks behind."""
_ALWAYS_SEARCHED = 50_000
"""More text than this is searched again in a flood only when it has grown by half."""
_COMPRESSED_FROM = 16_000


class _CompressedOutput(bytes):
    """A large piece of the output."""


class Hit(NamedTuple):
    """A match, and where it is in the stream."""

    match: Match
    start: int
    end: int


class Transcript:
    def __init__(self, size: Size) -> None:
        self.screen = TranscribedScreen(*size)
        """The live one."""
        self.inputs = 0
        """How many have been sent."""
        self.input_at = self.waited_to = self.consumed_to = 0
        """In the stream: the last input, and the end of the last wait and the last `new` one."""
        self.keeps_output = True
        """For the screen of an earlier match, which few tests ask for."""
        self._size, self._output = size, list[bytes | Size]()
        self._replay: _Replay | None = None
        self._tail = 0, ""

    def add(self, output_or_size: bytes | Size) -> None:
        if not self.keeps_output:
            return
        piece = output_or_size
        if isinstance(piece, bytes) and len(piece) >= _COMPRESSED_FROM:
            piece = _CompressedOutput(zlib.compress(piece, 1))
        self._output.append(piece)

    def restart(self) -> None:
        """An input was sent, so what has been written until now no longer counts."""
        self.inputs, self.input_at = self.inputs + 1, self.screen.length
        self.screen.kept.clear()

    def pass_over(self) -> None:
        """A wait has ended on the present screen."""
        self.waited_to = self.screen.length

    def tail(self, start: int) -> tuple[int, str]:
        """The stream from `start` or before, and where that is. Many waits may share one copy."""
        base, text = self._tail
        if base > start or base + len(text) < self.screen.length:
            self._tail = start, self.screen.text(start, self.screen.length)
        return self._tail

    def lines_around(self, start: int, end: int) -> str:
        """That part of the stream, with the rest of its first and its last line."""
        text = self.screen.text
        before = text(max(start - _CONTEXT, 0), start).rpartition("\n")[2]
        return before + text(start, end) + text(end, end + _CONTEXT).partition("\n")[0]

    def state_after(self, length: int) -> State:
        """The screen as it was when the stream had this length. The output is played again."""
        if not self._replay or self._replay.screen.length > length:
            self._replay = _Replay(self._size, self._output)
        return self._replay.up_to(length)


class TextSearch:
    """The search of one wait. With `new`, it begins after the match of the last such wait."""

    def __init__(
        self,
        transcript: Transcript,
        pattern: AnyPattern,
        snapshot: Callable[[], Frame],
        *,
        new: bool,
    ) -> None:
        self._transcript, self._screen = transcript, transcript.screen
        self._pattern, self._compiled = pattern, compiled(pattern)
        self._snapshot, self._is_new = snapshot, new
        passed = transcript.consumed_to if new else transcript.waited_to
        self._start = self._resume_at = self._kept_to = max(passed, transcript.input_at)
        self._searched_to = -1
        self._hit: Hit | None = None
        self._shown: tuple[State, list[tuple[Match, list[int]]]] | None = None

    def look(self, is_busy: Callable[[], bool] = bool) -> bool:
        """Whether the text has been written. While the program `is_busy`, that may be told late."""
        if not self._hit:
            hit = self._in_stream(is_busy)
            if not hit or self._screen.patches:
                drawn = self._on_screens(until=hit.start if hit else self._screen.length)
                hit = drawn if drawn and not (hit and hit.start < drawn.end) else hit
            self._hit = hit
        return bool(self._hit)

    def is_shown(self) -> bool:
        """Whether the screen has the text, however old."""
        return bool(self._on_screen())

    def end(self, is_met: bool) -> bool:
        """Whether the wait is met after a last look. The next search goes on from here."""
        if is_met := self.look() or is_met:
            end = self._hit.end if self._hit else self._screen.length
            self._transcript.waited_to = max(self._transcript.waited_to, end)
        return is_met

    def conclude(self, note_frame: Callable[[Frame], Frame]) -> tuple[Match, str]:
        """The match of a wait that was met, and the lines that it gives to the test."""
        self.end(True)
        transcript, hit = self._transcript, self._hit
        newest = None if hit and self._is_new else self._newest(hit.start if hit else -1)
        match = newest or (hit and hit.match)
        assert match
        if isinstance(match, _WrittenMatch):
            match.note_frame = note_frame
        else:
            match.frame = note_frame(match.frame)
        if not hit:
            return match, ""
        start = hit.start
        if self._is_new:
            start, transcript.consumed_to = transcript.consumed_to, hit.end
            match.before = self._screen.text(start, hit.start)
        return match, transcript.lines_around(start, hit.end)

    # The stream

    def _in_stream(self, is_busy: Callable[[], bool]) -> Hit | None:
        screen, start = self._screen, self._resume_at
        again, unseen = self._searched_to - start, screen.length - self._searched_to
        if not unseen or (again > max(_ALWAYS_SEARCHED, 2 * unseen) and is_busy()):
            return None
        base, text = self._transcript.tail(max(start - _CONTEXT, 0))
        at, self._searched_to = start - base, screen.length
        while at <= len(text) and (found := self._compiled.search(text, at)):
            first, end = base + found.start(), base + found.end()
            # Only the screen knows what stands beside a patch: is "1" a word, or the end of "11"?
            is_patch = first in screen.patches and found[0].strip() and found[0].isprintable()
            is_only_a_move = found[0] == "\n" and first in screen.moves
            if not (is_patch or is_only_a_move):
                return Hit(_WrittenMatch(found, base, self._transcript, self._now()), first, end)
            at = found.end()
        last_line = text.rfind("\n", 0, -1) + 1  # what looks ahead may need more of it
        unfinished = self._compiled.unfinished_from(text, at)
        self._resume_at = max(start, base + min(unfinished, last_line))
        return None

    # The screen

    def _now(self) -> tuple[State, Frame]:
        state = self._screen.state()
        return state, _frame_of(state) if self._screen.held else self._snapshot()

    def _on_screen(self) -> list[tuple[Match, list[int]]]:
        state = self._screen.state()
        if not self._shown or self._shown[0] != state or self._screen.held:
            self._shown = state, list(self._matches(state, self._snapshot()))
        return self._shown[1]

    def _on_screens(self, until: int) -> Hit | None:
        """The first that was drawn, on the screens that were kept and on the present one."""
        for state in [state for state in self._screen.kept if state.length >= self._kept_to]:
            self._kept_to = state.length
            if hit := self._first(self._matches(state, _frame_of(state))):
                return hit
            if state.length > until:
                return None
        if self._screen.length <= self._start or self._screen.held:
            return None
        return self._first(iter(self._on_screen()))

    def _matches(self, state: State, frame: Frame) -> Iterator[tuple[Match, list[int]]]:
        """Each with the places in the stream at which its letters end."""
        for match in matches(frame, self._pattern, cursor=state.cursor):
            (last_x, last_y), ends = match.last, list[int]()
            for y in range(match.y, last_y + 1):
                columns = slice(match.x * (y == match.y), last_x + 1 if y == last_y else None)
                cells = zip(frame.rows[y][columns], state.ends[y][columns], strict=False)
                ends += [end for cell, end in cells if cell.char != " "]
            yield match, ends

    def _first(self, shown: Iterator[tuple[Match, list[int]]]) -> Hit | None:
        """Of the matches that have a new letter, the one that was complete first."""
        hits = []
        for match, ends in shown:
            if new := [end for end in ends if end > self._start]:
                # Text that was written in one piece is consumed as it is in the stream.
                is_whole = self._is_new and max(ends) - min(ends) < len(match.text)
                is_used = 0 < min(ends) <= self._transcript.consumed_to
                if not (is_whole and (is_used or match.text.endswith("\n"))):
                    start = min(ends if is_whole and min(ends) else new) - 1
                    blanks = match.text[len(match.text.rstrip(" ")) :]
                    has_blanks = self._screen.text(max(new), max(new) + len(blanks)) == blanks
                    hits.append(Hit(match, start, max(new) + len(blanks) * has_blanks))
        return min(hits, key=lambda hit: hit.end, default=None)

    def _newest(self, after: int) -> Match | None:
        """The match on the screen that was written last, unless that was before `after`."""
        shown = reversed([(max(ends, default=0), match) for match, ends in self._on_screen()])
        end, match = max(shown, key=lambda each: each[0], default=(0, None))
        return match if end > after else None


class _WrittenMatch(Match):
    """A match in the stream. Its place is on the screen of now, or else on one that is gone.

    That is worked out only if somebody asks, since a screen that is gone must be made again.
    """

    def __init__(
        self,
        found: Found,
        base: int,
        transcript: Transcript,
        now: tuple[State, Frame],
    ) -> None:
        self.text, self._found, self._transcript, self._now = found[0], found, transcript, now
        self._first, self._last = base + found.start(), base + found.end()
        end = self._first + len(self.text.rstrip())
        rest = transcript.screen.text(end, end + transcript.screen.columns).partition("\n")[0]
        self._moments = end + len(rest), end
        """When its line was complete, and when it was itself."""
        self.note_frame: Callable[[Frame], Frame] = lambda frame: frame

    @cached_property
    def frame(self) -> Frame:  # type: ignore[override]
        return self.note_frame(self._place[0])

    @cached_property
    def _place(self) -> tuple[Frame, list[Position]]:
        """The frame, and those cells of the match that it has."""
        state, frame = self._now
        cells = self._cells_in(state)
        shown = "".join([state.view.rows[y][x].char for x, y in cells])
        if "".join(shown.split()) != "".join(self.text.split()):
            for length in self._moments:
                frame = _frame_of(state := self._transcript.state_after(length))
                if cells := self._cells_in(state):
                    break
        return frame, cells or [(min(state.cursor[0], frame.size[0] - 1), state.cursor[1])]

    def _cells_in(self, state: State) -> list[Position]:
        cells = (
            (end, x, y)
            for y, (row, ends) in enumerate(zip(state.view.rows, state.ends, strict=True))
            for x, (cell, end) in enumerate(zip(row, ends, strict=False))
            if cell.char and self._first < end < self._last + len(cell.char)
        )
        return [(x, y) for _, x, y in sorted(cells)]

    def _cell(self, letter: int) -> Position:
        cells = self._place[1]
        return cells[-1 if letter >= len(self.text) - 1 else letter * len(cells) // len(self.text)]


class _Replay:
    """A second screen, which gets the output byte by byte from where the wanted moment is near."""

    _STRIDE = 64

    def __init__(self, size: Size, output: list[bytes | Size]) -> None:
        self.screen, self._output = TranscribedScreen(*size), output
        self._emulator, self._played = Emulator(self.screen), 0
        self._rest = memoryview(b"")
        """Of the last piece that was begun."""

    def up_to(self, length: int) -> State:
        while (missing := length - self.screen.length) > 0:
            if self._rest:
                count = max(missing // self._STRIDE, 1)
                self._emulator.write(bytes(self._rest[:count]))
                self._rest = self._rest[count:]
            elif self._played < len(self._output):
                piece, self._played = self._output[self._played], self._played + 1
                if isinstance(piece, bytes):
                    is_compressed = isinstance(piece, _CompressedOutput)
                    self._rest = memoryview(zlib.decompress(piece) if is_compressed else piece)
                else:
                    self.screen.resize(*piece)
            else:
                break
        return self.screen.state()


def _frame_of(state: State) -> Frame:
    return Frame(state.view.rows, wraps=state.view.wraps)
