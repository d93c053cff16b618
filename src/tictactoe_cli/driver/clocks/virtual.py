"""One clock for every process under the command, which skips the time in which nothing happens.

Theory of operation. Time passes in moments. Within one, the clock stands still until the program
has settled: no thread of any process runs, and no Python has anything left to do. Then it asks what
they all wait for.

- For a key, for each other or on Python's timers: it jumps to the next deadline or key.
- For anything else, such as `sleep` or a socket: it runs at real speed, up to that same deadline.

Each Python loads injected/, which makes it read the time from a file that we share with it, and
report to us whenever all its threads wait. It goes on only when we give it the turn, and only one
has the turn, so output comes in the same order on every run: server.py has those messages.
All other processes, and Python's threads while they are in C, are watched through processes.py.
"""

import math
import time
from contextlib import ExitStack, closing

from ..display import Display
from ..launch import Launch
from ..pacing import GRACE, VIRTUAL
from ..program import Program
from ..system_calls import connections_opened
from ..thread_activity import IDLE, UNPREDICTABLE, Activity, Snapshot
from ..time_units import SECOND
from .server import ClockServer

# The clock stands still for so much work or output at one moment, and then runs at real speed.
MAX_CPU_SECONDS = 15.0
MAX_OUTPUT = 4_000_000
_MAX_MOMENT_SECONDS = 120
_CPU_CHECK_SECONDS = 0.25

# A real wait that is shorter than this takes no time, so that it cannot make runs differ.
_IGNORED_TIMER = SECOND // 50
_IGNORED_OUTSIDE_WAIT = SECOND
_POLL_SECONDS = 0.005
_REAL_TIMERS = Activity.TIMER | Activity.UNKNOWN | Activity.RUNNING


class VirtualClock:
    name = "virtual"
    pacing = VIRTUAL

    def __init__(self, launch: Launch, display: Display) -> None:
        with ExitStack() as stack:
            self._pythons = stack.enter_context(closing(ClockServer()))
            self.program, self._display = Program(launch, self._pythons.folder), display
            stack.callback(self.program.kill)
            self._resources = stack.pop_all()
        self._pythons.root_pid = self.program.processes.supervisor
        self.max_cpu_seconds = MAX_CPU_SECONDS
        self.at_real_speed = 0
        """How much of the time so far was not skipped."""
        self.ungoverned = IDLE
        """What the program waits for, apart from Python's timers."""
        self._snapshot: Snapshot | None = None
        self._is_connected = False
        self._rested = 0
        """Real time that has passed since anything happened, and is not yet on the clock."""
        self._waited = 0
        """Real time that has passed since the last deadline."""
        self._polled_at = -math.inf

    def start(self) -> None:
        self._settle()

    def run(self, until: int) -> None:
        """Go on to the next thing that happens, or to `until`, and let the program settle."""
        if (target := min([until, *self._pythons.deadlines()])) > self._display.now:
            self._pass_time(target)
        self._settle()

    def now(self) -> int:
        return self._display.now

    def drift(self) -> int:
        """It moves by itself only for what it does not govern."""
        return SECOND // 100 if self.ungoverned & UNPREDICTABLE else 0

    def rest_since(self, moment: int) -> int:
        return self._display.now - moment

    def activity(self, left_out: Snapshot = frozenset()) -> Activity:
        return self.ungoverned | (Activity.PYTHON_TIMER if self._pythons.deadlines() else IDLE)

    def snapshot(self) -> Snapshot:
        """Of the threads that are not on the clock."""
        return self._snapshot or frozenset()

    def wants_keys(self) -> bool:
        may_poll = self.ungoverned & _REAL_TIMERS and not self.program.terminal.reads_lines
        return Activity.KEYS in self.ungoverned or bool(may_poll)

    def begin_shutdown(self) -> None:
        self.max_cpu_seconds = GRACE / SECOND

    def summary(self) -> list[str]:
        facts = ["virtual clock"]
        if self.at_real_speed >= SECOND // 20:
            facts.append(f"{self.at_real_speed / SECOND:.1f} s of it at real speed")
        return facts

    def close(self) -> None:
        self._resources.close()

    def _pass_time(self, target: int) -> None:
        gap = step = target - self._display.now
        # If nothing of its own can ever wake the program, something else may.
        if self._is_connected or self.ungoverned & UNPREDICTABLE or not self.activity():
            step = self._wait_really(gap)
            is_over = self._display.is_finished or self.program.status is not None
            self.at_real_speed += 0 if is_over else step
        if step == gap:
            self._rested = self._waited = 0
        self._display.advance(self._display.now + step)
        self._pythons.set_time(self._display.now)

    def _wait_really(self, gap: int) -> int:
        """Let a little real time pass, and say how far the clock is to move: at most `gap`."""
        began = time.monotonic()
        # Our own look at the program counts too, unless the program worked or the caller paused.
        if began - self._polled_at < (1 if Activity.RUNNING in self.ungoverned else 0.01):
            began = self._polled_at
        seconds = min((gap - self._rested) / SECOND, _POLL_SECONDS)
        self.program.wait(max(seconds, 0), self._pythons.files())
        self._polled_at = time.monotonic()
        elapsed = round((self._polled_at - began) * SECOND)
        self._rested += elapsed
        self._waited += elapsed
        ignored = _IGNORED_TIMER if self.ungoverned & _REAL_TIMERS else _IGNORED_OUTSIDE_WAIT
        if self._rested < gap and self._waited < ignored:
            return 0
        step, self._rested = min(self._rested, gap), 0
        return step

    def _settle(self) -> None:
        """Give turns and answers until nothing is left to do at this moment."""
        program, pythons = self.program, self._pythons
        seconds = 2 * _POLL_SECONDS if Activity.RUNNING in self.ungoverned else _MAX_MOMENT_SECONDS
        budget = _Budget(program, self._display, seconds, self.max_cpu_seconds)
        status, turns_used = program.status, pythons.turns_used
        connections = connections_opened()
        pythons.mark_stale()
        if self._snapshot and all(t.pid == program.processes.supervisor for t in self._snapshot):
            pythons.give_turn(self._snapshot)  # at once, since there is nobody else to wait for
        while self._come_to_rest(budget) and program.status == status:
            if self._answer() or pythons.give_turn(self._snapshot):
                continue
            self.ungoverned = program.processes.waits(self.snapshot())
            self.ungoverned |= pythons.activity()
            if Activity.RUNNING not in self.ungoverned:
                self._is_connected |= Activity.NETWORK in self.ungoverned
                # A child such as curl is gone too soon to be seen, but Linux counts connections.
                if program.processes.take_newcomers() - pythons.pids() and pythons.deadlines():
                    self._is_connected |= connections_opened() > connections
                if pythons.turns_used != turns_used:
                    self._rested, self._polled_at = 0, -math.inf
                return
        self._snapshot = None
        if program.status == status:
            self._answer()
            pythons.preempt()
            self.ungoverned = Activity.RUNNING
        while program.status != status and not budget.is_spent() and self._read(0):
            pass

    def _come_to_rest(self, budget: "_Budget") -> bool:
        """Take output and reports until no thread runs or the program ends. False if neither."""
        program, pythons = self.program, self._pythons
        status, turns_used = program.status, pythons.turns_used
        is_mid_round = pythons.is_expecting_report and self._snapshot is not None
        previous, pause = self._snapshot, 0.0
        while program.status == status:
            if budget.is_spent():
                return False
            if self._read(max(pause, 0.002 * pythons.is_expecting_report)):
                had_nothing_to_do = turns_used == pythons.turns_used
                if is_mid_round and had_nothing_to_do and not pythons.is_expecting_report:
                    return True
                pause = 0.0
                continue
            snapshot = program.processes.snapshot(pythons.waiting_threads())
            if any(thread.is_running for thread in snapshot):
                pause = min(2 * pause + 0.0001, 0.02)
            elif snapshot == previous and not self._read(0):
                if snapshot != self._snapshot:
                    pythons.mark_stale()
                self._snapshot = snapshot
                break
            previous = snapshot
        return True

    def _read(self, seconds: float) -> bool:
        """Take what the program has written or reported, and say whether there was any."""
        if 0 < seconds < 0.001:  # which is less than poll can wait
            time.sleep(seconds)
            seconds = 0
        ready = self.program.wait(seconds, self._pythons.files())
        if self.program.terminal.fileno() in ready:
            self._display.write(self.program.terminal.read())
        self._pythons.read(ready)
        return bool(ready)

    def _answer(self) -> bool:
        """Questions are answered only at rest, and so at the same point of every run."""
        if answers := self._display.take_answers():
            self.program.terminal.send(answers)
            self._pythons.mark_stale()
        return bool(answers)


class _Budget:
    """How much may be done at one moment. It goes by processor time, which load does not change."""

    def __init__(self, program: Program, display: Display, seconds: float, cpu: float) -> None:
        self._program, self._display, self._cpu = program, display, cpu
        self._max_written = display.written + MAX_OUTPUT
        self._end = time.monotonic() + seconds
        self._next_check = time.monotonic() + _CPU_CHECK_SECONDS
        self._max_cpu: float | None = None

    def is_spent(self) -> bool:
        now = time.monotonic()
        if now > self._next_check:
            self._next_check = now + _CPU_CHECK_SECONDS
            used = self._program.processes.cpu_seconds() + time.thread_time()
            self._max_cpu = self._max_cpu or used + self._cpu
            if used > self._max_cpu:
                self._end = 0
        return now > self._end or self._display.written > self._max_written
