"""The two ways to let a program run for a while: on the real clock, and on the virtual one.

The virtual clock in the program (see inside/) writes a line whenever all its threads wait: their
earliest deadline, or -1, and whether one waits for a key. It is answered with the time.
"""

import time
from contextlib import suppress

from .display import Display
from .program import Program
from .stalls import StallWatch
from .times import SECOND

# In seconds.
_GLANCE = 0.05
_LONGEST_SETTLING = 2
_LONGEST_START = 2


def start_clock(program: Program, display: Display, end: int) -> "Clock":
    """Wait until the program has started: it greets us from the virtual clock, writes, or rests."""
    output, rested, patience = b"", 0.0, 1 if program.may_be_python else _GLANCE
    while program.status is None and rested < patience and program.cpu_seconds < _LONGEST_START:
        if program.wait(_GLANCE, for_clock=program.may_be_python):
            return VirtualClock(program, display)
        if output := program.terminal.read():
            break
        if program.status is None and not program.is_working():
            rested += _GLANCE
    program.refuse_clock()
    if rested > _GLANCE:  # a script that begins with a pause
        display.advance(min(round(rested * SECOND), end))
    display.write(output)
    return RealClock(program, display)


class RealClock:
    name = "real"
    wait_timeout = 15 * SECOND

    def __init__(self, program: Program, display: Display) -> None:
        self._program, self._display = program, display
        self._start = time.monotonic() - display.now / SECOND
        self.unbroken_output = 0

    def run(self, until: int) -> "Clock":
        """Go on until the program writes, but not for long, and no later than `until`."""
        program, display = self._program, self._display
        if answers := display.take_answers():
            program.terminal.send(answers)
        program.wait(min(max(until - self._now(), 0) / SECOND, _GLANCE))
        display.advance(max(min(self._now(), until), display.now))
        # Reading on keeps what was written at once in one frame, but a flood never pauses.
        give_up, written = time.monotonic() + _GLANCE, display.written
        while output := program.terminal.read():
            display.write(output)
            if program.status is None and time.monotonic() > give_up:
                self.unbroken_output += display.written - written
                return self
        if display.written == written:
            self.unbroken_output = 0
        return self

    def settle(self, until: int) -> None:
        """Let the program finish what it is drawing."""
        until = min(until, self._display.now + _LONGEST_SETTLING * SECOND)
        while self._program.status is None and self._display.now < until:
            written = self._display.written
            self.run(min(until, self._display.now + SECOND // 100))
            if not self._program.is_working():
                self.run(self._display.now)
                if written == self._display.written:
                    return

    def wants_keys(self) -> bool:
        if not self._program.terminal.reads_lines:
            return True
        is_still = self._display.now - self._display.written_at > SECOND
        return is_still and self._program.is_reading()

    def _now(self) -> int:
        return round((time.monotonic() - self._start) * SECOND)


class VirtualClock:
    name = "virtual"
    wait_timeout = 60 * SECOND

    def __init__(self, program: Program, display: Display) -> None:
        self._program, self._display = program, display
        self._wants_keys = False
        self._has_answered = False
        # A program at rest that has not reported may be reading an answer in C.
        self._watch = StallWatch(program, display, at_rest=self._answer)
        self.deadline: int | None = 0
        """When the program next wakes by itself."""

    def run(self, until: int) -> "Clock":
        """Jump to the program's deadline or to `until`, and let it do all that it does then."""
        self._display.advance(until if self.deadline is None else min(until, self.deadline))
        self._watch.begin_moment()
        while True:
            self._has_answered = False
            with suppress(OSError):  # it has just been killed, as we are about to hear
                self._program.channel.send(b"%d\n" % self._display.now)
            report = self._work()
            if report == b"leaving\n":  # it has become another program
                return RealClock(self._program, self._display)
            if not report:
                return self
            deadline, self._wants_keys = int(report.split()[0]), report.endswith(b"1\n")
            self.deadline = None if deadline < 0 else deadline
            self._answer()
            if not self._has_answered:  # an answer makes the report out of date
                return self

    def settle(self, until: int) -> None:
        """Nothing is ever half drawn: the program has always just begun to wait."""

    def wants_keys(self) -> bool:
        return self._wants_keys

    def _answer(self) -> None:
        """Only while the program waits, so that answers come at the same point of every run."""
        if answers := self._display.take_answers():
            self._program.terminal.send(answers)
            self._has_answered = True

    def _work(self) -> bytes:
        """Take the program's output until the clock reports, or the program ends."""
        report = b""
        while not report and self._program.status is None:
            began = time.monotonic()
            report = self._program.wait(_GLANCE, for_clock=True)
            if not report and self._program.status is None:
                self._watch.check(silence=time.monotonic() - began)
            while output := self._program.terminal.read():
                self._display.write(output)
                self._watch.check()
        return report


Clock = RealClock | VirtualClock
