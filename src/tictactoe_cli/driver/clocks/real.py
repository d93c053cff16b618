"""Lets a program run in real time, and stamps its output as it comes."""

import time

from ..display import Display
from ..program import Program
from ..thread_activity import Activity, Snapshot
from ..time_units import SECOND

_POLL_SECONDS = 0.05
_MAX_START_CPU_SECONDS = 2


class RealClock:
    name = "real"
    wait_timeout = 15 * SECOND

    def __init__(self, program: Program, display: Display) -> None:
        self._program, self._display = program, display
        self._start = time.monotonic()

    def start(self) -> None:
        """Begin when the program first writes or rests, so that loading is not in the frames."""
        program = self._program
        while not program.wait(_POLL_SECONDS) and Activity.RUNNING in self.activity():
            if program.processes.cpu_seconds() > _MAX_START_CPU_SECONDS:
                break
        self._start = time.monotonic()
        self.run(0)

    def run(self, until: int) -> None:
        """Go on until the program writes, but not for long, and no later than `until`."""
        program, display = self._program, self._display
        program.wait(min(max(until - self.now(), 0) / SECOND, _POLL_SECONDS))
        display.advance(max(min(self.now(), until), display.now))
        # Reading on keeps what was written at once in one frame, but a flood never pauses.
        give_up = time.monotonic() + (_POLL_SECONDS if program.status is None else 1)
        while time.monotonic() < give_up and (output := program.terminal.read()):
            display.write(output)
        if answers := display.take_answers():
            program.terminal.send(answers)

    def now(self) -> int:
        return round((time.monotonic() - self._start) * SECOND)

    def activity(self) -> Activity:
        """Output that has not been read yet counts as running."""
        activity = self._program.processes.activity()
        return activity | Activity.RUNNING if self._program.has_news else activity

    def snapshot(self) -> Snapshot:
        return self._program.processes.snapshot()

    def wants_keys(self) -> bool:
        if not self._program.terminal.reads_lines:
            return True
        is_still = self._display.now - self._display.written_at > SECOND
        return is_still and Activity.KEYS in self.activity()
