"""One capture from start to end: the typist acts, the program runs, and again."""

import signal
import time
from collections.abc import Generator, Iterator
from contextlib import closing

from ..driver.background import in_background
from ..driver.clocks import Clock, RealClock, VirtualClock, start_clock
from ..driver.display import Display
from ..driver.launch import Launch
from ..driver.program import Program
from ..driver.stalls import FLOOD
from ..driver.times import MAX_TIME, SECOND
from ..errors import CaptureError
from ..frames.frame import Frame
from .runner import Typist
from .steps import Step

# A program that waits for more keys than there are is left when it is still, or soon anyway.
STILL_FOR = 2 * SECOND
LONGEST_ENCORE = 5 * SECOND
# Unless `seconds` says when to stop: how long a program may run after the last key, and how many
# seconds of processor time it and its terminal may take in all.
LONGEST_RUN = {"real": 60 * SECOND, "virtual": 600 * SECOND}
MOST_EFFORT = 20
_RECKONING = 0.2
"""After each so many seconds of ours, we ask how many the program has taken."""


def record(
    launch: Launch,
    steps: list[Step],
    display: Display,
    seconds: float | None,
    *,
    real_time: bool,
    check: bool,
) -> Generator[tuple[str, Frame]]:
    """Each frame, after the name of the clock."""

    def batches() -> Generator[tuple[str, list[Frame]]]:
        with closing(Program(launch, real_time=real_time)) as program:
            recorder = _Recorder(program, display, steps, seconds)
            for frames in recorder.record(check=check):
                yield recorder.clock.name, frames

    coming, is_ahead = batches(), False
    try:
        while batch := next(coming, None):
            clock, frames = batch
            if clock == RealClock.name and not is_ahead:  # it does not wait for our caller
                coming, is_ahead = in_background(coming), True
            yield from ((clock, frame) for frame in frames)
    finally:
        coming.close()


class _Recorder:
    def __init__(
        self, program: Program, display: Display, steps: list[Step], seconds: float | None
    ) -> None:
        self._program, self._display = program, display
        self._typist = Typist(steps, program, display)
        self._has_keys = bool(steps)
        self._is_timed = seconds is not None
        self._end = MAX_TIME if seconds is None else round(seconds * SECOND)
        self._our_effort, self._next_reckoning = 0.0, _RECKONING
        self.clock: Clock = start_clock(program, display, self._end)

    def record(self, *, check: bool) -> Iterator[list[Frame]]:
        """The new frames after each short step, which are often none."""
        program, display = self._program, self._display
        self.clock = self.clock.run(display.now)  # also takes what a quick program left behind
        while self._goes_on() and (due := self._typist.act(self.clock, self._end)) is not None:
            yield self._run(due)
        yield from self._run_out()
        if check and program.status:
            raise CaptureError(f"{program.name} {_failure(program.status)}", display.text)
        is_cut_off = program.status is None and display.now >= self._end
        if is_cut_off and not self._is_timed:
            raise self._endless("has not ended after a day")
        self._typist.finish(is_cut_off)
        yield display.last_frames(is_cut_off)

    def _goes_on(self) -> bool:
        return self._program.status is None and self._display.now < self._end

    def _run(self, until: int) -> list[Frame]:
        began = time.thread_time()
        if self._program.status is None:
            self.clock = self.clock.run(min(until, self._end))
        self._our_effort += time.thread_time() - began
        if not self._is_timed and self._program.status is None:
            self._check_effort()
        return self._display.take_frames()

    def _check_effort(self) -> None:
        if self._our_effort > self._next_reckoning:
            self._next_reckoning = self._our_effort + _RECKONING
            self._program.is_working()
        if self._our_effort + self._program.cpu_seconds > MOST_EFFORT:
            effort = f"{MOST_EFFORT} s of processor time"
            self._typist.stop_waiting(f"within {effort} (--seconds N allows more)")
            raise self._endless(f"has not ended after {effort}")
        if isinstance(self.clock, RealClock) and self.clock.unbroken_output > FLOOD:
            raise self._endless("floods its terminal")

    def _run_out(self) -> Iterator[list[Frame]]:
        """The keys are used up: go on until the program ends or wants more."""
        display = self._display
        start, ran, listened = display.now, 0, 0
        while self._goes_on():
            before, until = display.now, self._end
            listens = (self._has_keys or not self._is_timed) and self.clock.wants_keys()
            if listens:
                still_at = max(start, display.written_at) + STILL_FOR
                until = min(still_at, before + LONGEST_ENCORE - listened)
                if until <= before:
                    return
            elif not self._is_timed:
                if ran > (longest := LONGEST_RUN[self.clock.name]):
                    raise self._endless(f"has not ended after {longest // SECOND} s")
                if isinstance(self.clock, VirtualClock) and self.clock.deadline is None:
                    raise self._endless("waits for ever, or for what only --real-time can see")
            yield self._run(until)
            ran += min(display.now - before, SECOND)  # a long sleep costs nothing
            listened += (display.now - before) * listens

    def _endless(self, cause: str) -> CaptureError:
        cause = f"{self._program.name} {cause}; say when to stop with --seconds N"
        return CaptureError(cause, self._display.text)


def _failure(status: int) -> str:
    how = f"failed with exit status {status}"
    if status < 0:
        how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"{how}; --no-check, or check=False, accepts that"
