"""`Driver`: a live program, and the one loop that waits for it. It knows no script."""

import signal
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from itertools import repeat

from ...errors import CaptureError
from ...errors.messages import option_name
from ...errors.wording import how_it_failed
from .. import pacing
from ..clocks.clock import Clock
from ..clocks.real import RealClock
from ..clocks.virtual import VirtualClock
from ..process.launch import Launch
from ..process.thread_activity import Activity
from ..time_units import MAX_TIME, SECOND
from .conditions import Condition, screen_has_settled
from .frame_recorder import FrameRecorder
from .own_text import OwnText
from .shutdown import give_grace, is_at_work, stop

Waiting = Generator[None, None, bool]
"""Yields after each step of time, so that frames can be taken as they come. Returns its success."""

_MAX_LINES_OF_A_CRASH = 200
_CRASHES = {signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV}
_CRASHES |= {signal.SIGSYS, signal.SIGTRAP}
_SHELL_SIGNAL_BASE = 128


class Driver:
    """Starts a program on a terminal. Time passes only in `wait`.

    `clock`, `program` and `terminal` are for this package alone.
    """

    def __init__(self, launch: Launch, frames: FrameRecorder) -> None:
        self.display, self.frames, seconds = frames.display, frames, launch.options.seconds
        self.end = MAX_TIME if seconds is None else round(seconds * SECOND)
        """From then on, the program counts as no longer running."""
        clock = RealClock if launch.options.real_time else VirtualClock
        self.clock: Clock = clock(launch, self.display)
        self.program, self.terminal = self.clock.program, self.clock.program.terminal
        self.name, self.pacing = self.program.name, self.clock.pacing
        self.status: int | None = None
        """Known once it has ended by itself: negative for the number of a signal."""
        self.signals_sent: set[int] = set()
        """By a key such as Ctrl+C, or directly. To be ended by one of them is no failure."""
        self.last_input: bytes | None = None
        self.answer_due = 0
        """Until then, a timer of the program may still bring the answer to the last input."""
        self.checks: list[Callable[[], None]] = []
        """Called after each step of time. One may raise the error that ends the run."""
        self.own_text = OwnText(self.display)
        self.was_stopped = False
        """Whether we had to stop the program, or something that it left running."""
        self._status_when_stopped: int | None = None
        self.is_within_step = False
        """Whether a step has yielded before its end. Only the display may be used until then."""

    @property
    def pid(self) -> int:
        return self.program.pid

    def start(self) -> Iterator[None]:
        """Let the program load. That is no part of the frames."""
        yield from self._within_step(self.clock.start())
        self._note_status()

    def close(self, *, asks_if_at_work: bool = False) -> bool:
        """Take the last frames, and stop whatever still runs, so that it can clean up.

        If asked, say whether that stopped anything that was not only waiting for a key.
        """
        was_at_work = False
        if not self.display.is_finished:
            self.checks.clear()
            with closing(self.clock), suppress(CaptureError):
                try:
                    if self.status is not None:  # a child, such as `tee`, may not be done yet
                        with self.frames.paused():
                            finish(give_grace(self))
                finally:
                    self.frames.finish(self.is_cut_off)
                was_at_work = asks_if_at_work and finish(is_at_work(self))
                self.was_stopped = finish(stop(self))
                if self.status is None:
                    self._status_when_stopped = self.program.final_status()
        return was_at_work

    def cancel(self) -> None:
        """From another thread: end whatever wait is under way."""
        self.end = 0

    # Time

    @property
    def now(self) -> int:
        return self.display.now

    @property
    def is_running(self) -> bool:
        return self.status is None and self.now < self.end and not self.display.is_finished

    @property
    def is_cut_off(self) -> bool:
        return self.status is None and self.now >= self.end

    def wait(self, condition: Condition, timeout: int, *, past_the_end: bool = False) -> Waiting:
        """Let the program run until `condition` is met. False if it ends or times out first.

        `past_the_end` is for the time in which it is being stopped.
        """
        until, spent = self.now + timeout, 0.0
        for look_at in condition:
            is_late = self.now >= until or spent > max(timeout, pacing.MAX_REAL_WAIT) / SECOND
            if is_late or not (self.is_running or past_the_end):
                return False
            began = time.monotonic()
            if past_the_end:
                finish(self.clock.run(min(look_at, until)))
            else:
                yield from self.step(min(look_at, until))
            spent += time.monotonic() - began
            yield
        return True

    def sleep(self, duration: int) -> Waiting:
        """Let `duration` pass. False if the program ends first."""
        until = self.now + duration
        while self.is_running and self.now < until:  # a sleep has no limit in real time
            yield from self.wait(repeat(until), until - self.now)
        return self.now >= until

    def hold_screen(self, duration: int) -> Waiting:
        """Like `sleep`. But the shortest frame is only for the record, and takes no real time."""
        if duration <= pacing.SHORTEST_FRAME:
            self.clock.skip(duration)
        return self.sleep(duration)

    def settle(
        self, stillness: pacing.Stillness = pacing.AT_REST, busy_limit: int = pacing.BUSY_LIMIT
    ) -> Waiting:
        """Let the program finish what it is drawing."""
        if not self.is_running:
            return False
        return (yield from self.wait(screen_has_settled(self, stillness, busy_limit), MAX_TIME))

    def catch_up(self) -> None:
        """Take in the real time that has passed, and the output, while nobody was waiting."""
        if self.clock.now() >= self.now + pacing.SHORTEST_FRAME:
            finish(self.step(self.clock.now()))

    def read_output(self) -> None:
        """Take in what the program has just written, if anything."""
        if self.program.has_news:
            finish(self.step(self.now))

    def run_unattended(self) -> Iterator[None]:
        """Call this every few milliseconds in which nobody waits for the program."""
        return self.step(self.clock.now() + self.clock.drift())

    def step(self, until: int) -> Iterator[None]:
        """Let the program run until something happens, and no later than `until`.

        It yields only while the virtual clock stands still for work that takes long.
        """
        if self.is_running:
            yield from self._within_step(self.clock.run(min(until, self.end)))
            self._note_status()
            self.own_text.look()
            for check in self.checks:
                check()

    def end_step(self, work: Iterator[None]) -> None:
        """If `work` has yielded within a step, end that at once, although the program is busy."""
        if self.is_within_step:
            self.clock.stop_standing_still()
            with suppress(CaptureError):
                any(not self.is_within_step for _ in work)

    def _within_step(self, running: Iterator[None]) -> Iterator[None]:
        for _ in running:
            self.is_within_step = True
            try:
                yield
            finally:
                self.is_within_step = False

    def cpu_seconds(self) -> float:
        """The program's processor time, and that of this thread, which reads its output."""
        return self.program.processes.cpu_seconds() + time.thread_time()

    def _note_status(self) -> None:
        self.status = self.program.status
        if self.status and -self.status not in self.signals_sent:
            self.display.exit_status = self.status

    def activity(self) -> Activity:
        return self.clock.activity()

    def is_busy(self) -> bool:
        return self.is_running and Activity.RUNNING in self.activity()

    def wants_keys(self) -> bool:
        return self.is_running and self.clock.wants_keys()

    # The outcome

    def error(
        self, cause: str, kind: type[CaptureError] = CaptureError, *, option: str | None = None
    ) -> CaptureError:
        """The one place where a screen gets into a message. A hidden one does not."""
        has_crashed = bool(self.status)
        screen = self.display.text_for_messages(_MAX_LINES_OF_A_CRASH * has_crashed)
        return kind(cause, screen, option=option)

    def check_status(self, other_way: str = "") -> None:
        if self.status:
            advice = f"{other_way}{option_name('check', False)} accepts that"
            raise self.error(f"{self.name} {self.ending}; {advice}", option="check")

    def check_stop(self) -> None:
        """It may end as it likes when it is stopped, but not by a crash, of which a shell tells."""
        status = self._status_when_stopped or 0
        if (number := -status if status < 0 else status - _SHELL_SIGNAL_BASE) in _CRASHES:
            advice = f"{option_name('check', False)} accepts that"
            crash = f"crashed with signal {number} ({signal.strsignal(number)})"
            cause = f"{self.name} {crash} while it was being stopped; {advice}"
            raise self.error(cause, option="check")

    @property
    def ending(self) -> str:
        """How it came to run no longer, to follow its name in a message."""
        if self.status is None:
            return "was stopped"
        return how_it_failed(self.status) if self.status else "has ended"

    def summary(self) -> list[str]:
        facts = self.clock.summary()
        if self.was_stopped:
            left = "" if self.status is None else "what it left running was "
            facts.append(f"{left}stopped")
        return facts


def finish(waiting: Iterator[None]) -> bool:
    """Wait to the end, for a caller who takes no frames meanwhile. Gives what `waiting` returns."""
    try:
        while True:
            next(waiting)
    except StopIteration as end:
        return bool(end.value)
