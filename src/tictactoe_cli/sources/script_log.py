"""The log of util-linux's `script`, cut into events by its timing file.

One log may hold both output and typed input, and only the lengths in the timing file tell them
apart. So where those are in doubt, the bytes of such a log are left out: they may be a password.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from math import inf
from pathlib import Path

from ..base.storage.file_kinds import SCRIPT_LOG
from ..base.storage.reading import InputFile
from ..errors import FrameError
from ..frames.frame import Size
from .events import USUAL_SIZE, Event, EventFile
from .opening import open_on
from .script_files import find_log, is_input_log_of, log_names
from .script_timing import BROKEN, HEADER, INPUT, OUTPUT, Step, headers_in, steps_in

_BLOCK = 2**16
_FIRST_LINE = re.compile(rf"(?:{SCRIPT_LOG.signature}).*\n".encode())
# Its words are translated, and what is in the brackets is not.
_LAST_LINE = re.compile(
    rb'\n(?:Script done on .*|.{0,200} \[(?:COMMAND_EXIT_CODE="\d+"|<.{0,200}>)\])\s*\Z'
)
_STATED_SIZE = re.compile(r'COLUMNS="([1-9]\d{0,8})" LINES="([1-9]\d{0,8})"\]\s*$')
_NEW_SIZE = re.compile(r"ROWS=([1-9]\d*) COLS=([1-9]\d*)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
_SAME_START = timedelta(seconds=2)


class _Log:
    """The bytes of one session, between the lines that script adds."""

    def __init__(self, input: InputFile, length: int) -> None:
        """`length` is what the timing file expects. By it, the last of several sessions is found.

        `script --append` adds to the log, but writes the timing file anew.
        """
        self.input, size = input, input.size()
        tail = input.read_at(max(size - _BLOCK, 0), _BLOCK)
        last_line = _LAST_LINE.search(tail)
        self.is_closed = bool(last_line)
        self.end = size - len(last_line[0] if last_line else b"")
        start = max(self.end - length, 0)
        above = input.read_at(max(start - _BLOCK, 0), min(start, _BLOCK))
        first_line = self.is_closed and _FIRST_LINE.match(above[above.rfind(b"\n", 0, -1) + 1 :])
        if not first_line:
            first_line = _FIRST_LINE.match(input.read_at(0, _BLOCK))
            start = first_line.end() if first_line else 0
        self.first_line = first_line[0].decode(errors="replace") if first_line else ""
        self.start, self.surplus = start, self.end - start - length

    def pieces(self, position: int, length: int) -> Iterator[bytes]:
        end = min(self.start + position + length, self.end)
        for start in range(self.start + position, end, _BLOCK):
            yield self.input.read_at(start, min(_BLOCK, end - start))


class ScriptLog(EventFile):
    def __init__(
        self, timing: InputFile, log: InputFile | None, with_input: bool, stack: ExitStack
    ) -> None:
        """A log that is not given is looked for, and stays open with `stack`."""
        super().__init__(timing.path)
        self._timing, self._headers = timing, headers_in(timing)
        lengths = self._scan()
        names = log_names(timing)
        if not lengths[OUTPUT]:
            raise FrameError(f"{self.path}: this timing file has no line for any output")
        is_apart = len({names.get("OUTPUT_LOG"), names.get("INPUT_LOG")} - {None}) == 2
        may_lack_header = bool(self._headers) and 0 < self._first_broken < self._first_output
        has_input = "INPUT_LOG" in names or lengths[INPUT] > 0 or may_lack_header
        self._is_mixed = has_input and not is_apart

        if not log or is_input_log_of(timing, log.path):
            log = open_on(stack, find_log(timing))
        if not log:
            which = f"its log {names['OUTPUT_LOG']!r}" if "OUTPUT_LOG" in names else "its log"
            raise FrameError(f"{self.path}: this is a timing file of script; name {which} too")
        self._log = _Log(log, lengths[OUTPUT] + lengths[INPUT] * self._is_mixed)
        self._logs = {OUTPUT: self._log} | ({INPUT: self._log} if self._is_mixed else {})
        if with_input and is_apart and (typed := open_on(stack, find_log(timing, "INPUT_LOG"))):
            self._logs[INPUT] = _Log(typed, lengths[INPUT])
        self._check_fit(has_input)

    @property
    def files(self) -> list[Path]:
        return [self.path, *(log.input.path for log in self._logs.values())]

    @property
    def size(self) -> Size:
        """The advanced form has it in its headers, and both forms in the log's first line."""
        columns, rows = (self._headers.get(name, Step(0, HEADER)) for name in ("COLUMNS", "LINES"))
        stated = f'COLUMNS="{columns.value}" LINES="{rows.value}"]'
        size = _STATED_SIZE.match(stated) or _STATED_SIZE.search(self._log.first_line)
        if not size:
            return USUAL_SIZE
        return self._checked_size(int(size[1]), int(size[2]), columns.line or 1)

    def _scan(self) -> Counter[str]:
        """Find the broken lines, and add up the lengths of each type."""
        lengths: Counter[str] = Counter()
        self._first_broken = self._last_broken = self._first_output = 0
        self._is_closed = False
        for step in steps_in(self._timing):
            lengths[step.type] += step.length
            self._is_closed |= step.name == "DURATION"
            if step.type == BROKEN:
                self._first_broken, self._last_broken = self._first_broken or step.line, step.line
            elif step.type == OUTPUT:
                self._first_output = self._first_output or step.line
        return lengths

    def _check_fit(self, has_input: bool) -> None:
        """Refuse a log of another session, or one whose input might show. Say what damage costs."""
        log, path = self._log, self._log.input.path
        started = self._headers.get("START_TIME", Step(0, HEADER)).value
        # A classic timing file has no date and no last line, so only its length tells whose it is.
        may_be_longer = self._first_broken or (self._headers and not self._is_closed)
        is_changed = log.is_closed and (log.surplus < 0 or (log.surplus > 0 and not may_be_longer))
        has_no_start = not log.first_line.endswith("]\n")
        may_show_input = (has_input and has_no_start) or (is_changed and (has_input or not started))
        if _are_apart(started, log.first_line) or may_show_input:
            raise FrameError(
                f"{path} does not fit {self.path}: they are of two sessions, or one was edited"
            )
        cost = "left out, since it may be typed input" if self._is_mixed else "shown at once"
        if self._first_broken:
            cause = f"this line is damaged, so what it timed is {cost}"
            self.damage = f"{self.path}:{self._first_broken}: {cause}"
        elif log.surplus > 0:
            self.damage = f"{self.path} ends before {path} does, so the rest is {cost}"
        elif log.surplus < 0:
            self.damage = f"{path} ends before {self.path} does: it is cut off, or another log"

    def _read_events(self) -> Iterator[Event]:
        decoders = {type: codecs.getincrementaldecoder("utf-8")("replace") for type in self._logs}
        positions: Counter[_Log] = Counter()
        now = 0.0
        for step, is_sure in self._steps():
            now += step.delay
            if log := self._logs.get(step.type):
                for piece in log.pieces(positions[log], step.length) if is_sure else ():
                    text = decoders[step.type].decode(piece)
                    yield Event(now, step.type.lower(), text, step.line)
                positions[log] += step.length
            elif step.name == "SIGWINCH" and (size := _NEW_SIZE.match(step.value)):
                yield Event(now, "r", f"{size[2]}x{size[1]}", step.line)

    def _steps(self) -> Iterator[tuple[Step, bool]]:
        """Each with whether its bytes are surely of its type.

        The bytes that no line counts go to the first broken line, or else to the end. The steps
        after the last broken line are then in place again, if the log's end is there.
        """
        first, surplus = self._first_broken or inf, max(self._log.surplus, 0)
        last = self._last_broken if self._log.is_closed and self._is_closed else inf
        # Without the log's end, most of the surplus may be what the timing file did not get.
        gap = surplus if self._log.is_closed else 0
        for step in steps_in(self._timing):
            is_sure = not (self._is_mixed and first <= step.line <= last)
            if step.line == first:
                surplus -= gap
                yield Step(step.line, OUTPUT, 0, gap), is_sure
            else:
                yield step, is_sure
        yield Step(0, OUTPUT, 0, surplus), not self._is_mixed


def _are_apart(one: str, other: str) -> bool:
    """Whether both texts have a date, and the dates differ."""
    try:
        first, second = (datetime.fromisoformat(_DATE.findall(text)[0]) for text in (one, other))
    except (IndexError, ValueError):
        return False
    return abs(first - second) > _SAME_START
