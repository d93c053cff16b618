"""Lets a program run in real time, and stamps its output as it comes."""

import time
from collections.abc import Iterator

from ..pacing import REAL
from ..process.launch import Launch
from ..process.program import Program
from ..process.thread_activity import Activity, Snapshot, threads_of
from ..time_units import SECOND
from .burst import read_burst
from .clock import Output

_POLL_SECONDS, _ANSWER_POLL_SECONDS = 0.05, 0.0002
_MAX_START_CPU_SECONDS = 2


class RealClock:
    name = "real"
    pacing = REAL

    def __init__(self, launch: Launch, display: Output) -> None:
        self.program, self._display = Program(launch, None), display
        self._start = time.monotonic()

    def start(self) -> Iterator[None]:
        """Begin when the program first writes or rests, so that loading is not in the frames."""
        program = self.program
        while not program.wait(_POLL_SECONDS) and Activity.RUNNING in self.activity():
            if program.processes.cpu_seconds() > _MAX_START_CPU_SECONDS:
                break
        self._start = time.monotonic()
        return self.run(0)

    def run(self, until: int) -> Iterator[None]:
        """Go on until the program writes, but not for long, and no later than `until`."""
        program, display = self.program, self._display
        program.wait(min(max(until - self.now(), 0) / SECOND, _POLL_SECONDS))
        display.advance(max(min(self.now(), until), display.now))
        # Reading on keeps what was written at once in one frame, but a flood never pauses.
        give_up = time.monotonic() + (_POLL_SECONDS if program.status is None else 1)
        answers = b""
        while time.monotonic() < give_up:
            if output := read_burst(program.terminal):
                display.write(output)
                answers += display.take_answers()
            elif answers and self._is_too_early_to_answer():
                program.wait(_ANSWER_POLL_SECONDS)
            else:
                break
        if answers:
            program.terminal.send(answers)
        return iter(())

    def _is_too_early_to_answer(self) -> bool:
        """Whether the program is known to work on after a question, and not to read.

        An answer would come at a chance moment of that work, and vim draws less if input waits.
        """
        if not self.program.processes.shows_waits:
            return False
        activity = self.activity()
        return Activity.RUNNING in activity and Activity.KEYS not in activity

    def stop_standing_still(self) -> None:
        pass

    def now(self) -> int:
        return round((time.monotonic() - self._start) * SECOND)

    def skip(self, duration: int) -> None:
        self._start -= duration / SECOND

    def drift(self) -> int:
        return 0

    def rest_since(self, moment: int) -> int:
        """None: on a loaded machine it may have been at work all the while."""
        return 0

    def activity(self, left_out: Snapshot = frozenset()) -> Activity:
        """Output that has not been read yet counts as running."""
        activity = self.program.processes.activity(left_out)
        return activity | Activity.RUNNING if self.program.has_news else activity

    def snapshot(self) -> Snapshot:
        return self.program.processes.snapshot()

    def waits_of(self, pid: int) -> Activity:
        return self.program.processes.waits(threads_of(pid, self.snapshot()))

    def wants_keys(self) -> bool:
        if not self.program.terminal.reads_lines:
            return True
        is_still = self._display.now - self._display.written_at > SECOND
        return is_still and self.program.has_reader(self.activity())

    def begin_shutdown(self) -> None:
        pass

    def summary(self) -> list[str]:
        return ["real clock"]

    def close(self) -> None:
        self.program.kill()
