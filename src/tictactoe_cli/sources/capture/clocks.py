"""The two ways to let a program run for a while: on the real clock, and on the virtual one.

The virtual clock in the program (see inside/) writes a line whenever all its threads wait: their
earliest deadline, or -1, and whether one waits for a key. It is answered with the time.
"""

import time
import warnings
from collections.abc import Iterator
from contextlib import suppress

from ...errors import CaptureError
from .display import Display
from .keys import SECOND
from .program import Program

# Limits for one moment of the virtual clock, in seconds.
MOST_WORK = 15
LONGEST_UNSEEN_WAIT = 5
_NOTABLE_UNSEEN_WAIT = 1
FLOOD = 4_000_000
"""So much output without a pause."""

_GLANCE = 0.05
_LONGEST_SETTLING = 2


def start_clock(program: Program, display: Display) -> "Clock":
    """Wait until the program has started: it greets us from the virtual clock, writes, or rests."""
    output, rested, patience = b"", 0.0, 1 if program.may_be_python else _GLANCE
    while program.status is None and rested < patience and program.cpu_seconds < _LONGEST_SETTLING:
        if program.wait(_GLANCE, for_clock=program.may_be_python):
            return VirtualClock(program, display)
        if output := program.terminal.read():
            break
        if program.status is None and not program.is_working():
            rested += _GLANCE
    program.refuse_clock()
    display.advance(round(rested * SECOND) if rested > _GLANCE else 0)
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
        self._has_warned = False
        self.deadline: int | None = 0
        """When the program next wakes by itself."""

    def run(self, until: int) -> "Clock":
        """Jump to the program's deadline or to `until`, and let it do all that it does then."""
        self._display.advance(until if self.deadline is None else min(until, self.deadline))
        limits = self._limits()
        while True:
            with suppress(OSError):  # it has just been killed, as we are about to hear
                self._program.channel.send(b"%d\n" % self._display.now)
            report = self._work(limits)
            if report == b"leaving\n":  # it has become another program
                return RealClock(self._program, self._display)
            if not report:
                return self
            deadline, self._wants_keys = int(report.split()[0]), report.endswith(b"1\n")
            self.deadline = None if deadline < 0 else deadline
            if not (answers := self._display.take_answers()):
                return self
            self._program.terminal.send(answers)

    def settle(self, until: int) -> None:
        """Nothing is ever half drawn: the program has always just begun to wait."""

    def wants_keys(self) -> bool:
        return self._wants_keys

    def _work(self, limits: Iterator[None]) -> bytes:
        """Take the program's output until the clock reports, or the program ends."""
        report = b""
        while not report and self._program.status is None:
            report = self._program.wait(_GLANCE, for_clock=True)
            next(limits)
            while output := self._program.terminal.read():
                self._display.write(output)
                next(limits)
        return report

    def _limits(self) -> Iterator[None]:
        """Each step checks that the program is not stuck at this moment."""
        program, display = self._program, self._display
        most_written = display.written + FLOOD
        looked_at, first_cpu, rested = time.monotonic(), None, 0.0
        while True:
            if display.written > most_written:
                raise self._stuck("floods its terminal without a pause")
            if (since := time.monotonic() - looked_at) > 2 * _GLANCE:
                if not program.is_working():
                    rested += min(since, 4 * _GLANCE)  # any more, and it was we who were stopped
                    if answers := display.take_answers():  # it may be reading them in C
                        program.terminal.send(answers)
                first_cpu = program.cpu_seconds if first_cpu is None else first_cpu
                looked_at = time.monotonic()
                self._check(program.cpu_seconds - first_cpu, rested)
            yield

    def _check(self, worked: float, rested: float) -> None:
        unseen = "where the virtual clock cannot see (in C code, for a child process or a socket)"
        if worked > MOST_WORK:
            raise self._stuck(f"worked for {MOST_WORK} s without waiting, so its clock stood still")
        if rested > LONGEST_UNSEEN_WAIT:
            raise self._stuck(f"waited for {LONGEST_UNSEEN_WAIT} s {unseen}")
        if rested > _NOTABLE_UNSEEN_WAIT and not self._has_warned:
            self._has_warned = True
            warnings.warn(
                f"{self._program.name} waits {unseen}. That takes no time in the frames; "
                "--real-time would show it",
                stacklevel=1,
            )

    def _stuck(self, cause: str) -> CaptureError:
        advice = "capture it with --real-time, and with --seconds N if it never ends"
        return CaptureError(f"{self._program.name} {cause}; {advice}", self._display.text)


Clock = RealClock | VirtualClock
