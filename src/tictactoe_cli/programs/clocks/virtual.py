"""One clock for every process under the command, which skips the time in which nothing happens.

Theory of operation. Time passes in moments. Within one, the clock stands still until the program
is at rest: no thread of any process runs, and no Python has anything left to do. Then it asks what
they all wait for.

- For a key, for each other or for a deadline on this clock: it jumps to the next deadline or key.
- For anything else, such as a server outside: it runs at real speed, up to that same deadline.

Programs get onto the clock in two ways, which show one time.

Each Python loads injected/, which makes it read the time from a file that we share with it, and
report to us whenever all its threads wait. It goes on only when we give it the turn, and only one
has the turn, so output comes in the same order on every run: server.py has those messages.

All other processes, and Python's threads while they are in C, are governed at their system calls:
tracer/ tells how. Where there can be no tracer they are only watched, and each of their timers
makes the clock run at real speed. watcher.py has what the two cases share.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import cached_property

from ..pacing import GRACE, VIRTUAL
from ..process.file_clock import FileClock
from ..process.launch import Launch
from ..process.program import Program
from ..process.thread_activity import IDLE, UNPREDICTABLE, Activity, Snapshot, threads_of
from ..time_units import SECOND
from .burst import read_burst
from .clock import Output
from .server import ClockServer
from .tracing import TracerSettings, TracerWatcher, obstacle_here
from .watcher import ProcessWatcher, Waiting, Watcher

_PYTHON_DATE = 1_735_732_800 * SECOND  # noon on 1 January 2025, UTC

# The clock stands still for so much work or output at one moment, and then runs at real speed.
MAX_CPU_SECONDS = 15.0
MAX_OUTPUT = 4_000_000
_MAX_MOMENT_SECONDS = 120
_CPU_CHECK_SECONDS = 0.25
_LONG_MOMENT_SECONDS, _YIELD_SECONDS = 1, 0.05
"""A moment that has taken so much real time yields to its caller, and then again so often."""
_LAST_OUTPUT_SECONDS = 5
"""Once the program has ended, what it left running may write on without end."""

# A real wait that is shorter than this takes no time, so that it cannot make runs differ.
_IGNORED_TIMER = SECOND // 50
_IGNORED_OUTSIDE_WAIT = SECOND
_POLL_SECONDS = 0.005
_NOTABLE = SECOND // 20
"""Less time at real speed than this is not worth a word."""
_STRIDE = SECOND // 10
"""Timers that show nothing are left to the tracer, up to the next multiple of this."""
_TIMERS = Activity.TIMER | Activity.UNKNOWN | Activity.RUNNING


class VirtualClock:
    name = "virtual"
    pacing = VIRTUAL

    def __init__(self, launch: Launch, display: Output) -> None:
        date, obstacle, tracer = launch.options.start_date, obstacle_here(), None
        python_date = _PYTHON_DATE if date is None else date
        with ExitStack() as stack:
            self._pythons = pythons = stack.enter_context(closing(ClockServer(python_date)))
            self._file_clock = stack.enter_context(closing(FileClock(str(pythons.folder))))
            if not obstacle:
                tracer = TracerWatcher(TracerSettings(date, python_date, pythons.address))
                stack.callback(tracer.close)
            self.program = Program(launch, pythons.folder, tracer.theirs if tracer else None)
            stack.callback(self.program.kill)
            if tracer:
                tracer.theirs.close()
                stack.callback(tracer.close)  # first, as the supervisor serves it until it closes
            self._resources = stack.pop_all()
        self._tracer, self._obstacle = tracer, obstacle
        self._display = display
        pythons.root_pid = self.program.processes.supervisor
        self._max_cpu_seconds = MAX_CPU_SECONDS
        self._at_real_speed: Counter[str] = Counter()
        """How much of the time so far was not skipped, for each cause."""
        self._waiting = Waiting()
        self._snapshot: Snapshot | None = None
        self._limit = 0
        """How far the watcher may let its own timers run in this step."""
        self._rested = 0
        """Real time that has passed since anything happened, and is not yet on the clock."""
        self._waited = 0
        """Real time that has passed since the last deadline."""
        self._polled_at = -math.inf
        self._budget: _Budget | None = None

    @cached_property
    def _watcher(self) -> Watcher:
        """Known only once the program has started."""
        obstacle = self._obstacle or self.program.obstacle
        if self._tracer and not obstacle:
            return self._tracer
        return ProcessWatcher(self.program, obstacle)

    def start(self) -> Iterator[None]:
        return self.run(0)

    def run(self, until: int) -> Iterator[None]:
        """Go on to the next thing that happens, or to `until`, and let the program settle."""
        target = min([until, *self._pythons.deadlines()])
        deadline, self._limit = self._watcher.deadline, 0
        if deadline is not None and deadline < target:
            if not self._cause():
                self._limit = min(target, (deadline // _STRIDE + 1) * _STRIDE)
            target = deadline
        status = self.program.status
        if target > self._display.now:
            self._pass_time(target)
        yield from self._settle()
        if self.program.status != status:
            # The watcher may have to refuse something that the program did just before its end.
            self._watcher.look(self.now(), 0, self._pythons.waiting_threads(), is_late=False)
            self._read_last_output()

    def stop_standing_still(self) -> None:
        if self._budget:
            self._budget.spend()

    def now(self) -> int:
        return self._display.now

    def skip(self, duration: int) -> None:
        pass

    def drift(self) -> int:
        """It moves by itself only for what it does not govern."""
        return SECOND // 100 if self._waiting.activity & UNPREDICTABLE else 0

    def rest_since(self, moment: int) -> int:
        return self._display.now - moment

    def activity(self, left_out: Snapshot = frozenset()) -> Activity:
        activity = self._waiting.activity
        if self._watcher.deadline is not None:
            activity |= Activity.TIMER
        return activity | Activity.PYTHON_TIMER if self._pythons.deadlines() else activity

    def snapshot(self) -> Snapshot:
        """Without the threads that wait for their turn in a Python."""
        return self._snapshot or frozenset()

    def waits_of(self, pid: int) -> Activity:
        return self._watcher.waits(threads_of(pid, self.snapshot())) | self._pythons.waits_of(pid)

    def wants_keys(self) -> bool:
        activity = self.activity()
        may_poll = activity & _TIMERS and not self.program.terminal.reads_lines
        return bool(may_poll) or self.program.has_reader(activity)

    def begin_shutdown(self) -> None:
        self._max_cpu_seconds = GRACE / SECOND

    def summary(self) -> list[str]:
        obstacle, total = self._watcher.obstacle, self._at_real_speed.total()
        facts = [f"virtual clock for Python only ({obstacle})" if obstacle else "virtual clock"]
        if total >= _NOTABLE:
            causes = "; ".join(cause for cause, _ in self._at_real_speed.most_common(3))
            facts.append(f"{total / SECOND:.1f} s of it at real speed ({causes})")
        return [*facts, *filter(None, [self._watcher.real_time])]

    def close(self) -> None:
        self._resources.close()

    def _cause(self) -> str:
        """Why the clock cannot jump now, if it cannot."""
        if self._waiting.cause or self.activity() != IDLE:
            return self._waiting.cause
        # With no timer or key to wait for, only an outside event can wake it.
        return f"{self.program.name} waits for no key and no timer"

    def _pass_time(self, target: int) -> None:
        gap = step = target - self._display.now
        if cause := self._cause():
            step = self._wait_really(gap)
            if step and not self._display.is_finished and self.program.status is None:
                self._at_real_speed[cause] += step
                if self._at_real_speed.total() >= _NOTABLE:
                    self._display.clock = "mixed"
        if step == gap:
            self._rested = self._waited = 0
        self._advance(self._display.now + step)

    def _advance(self, now: int) -> None:
        if self._watcher is not self._tracer and now > self._display.now:  # a tracer does it itself
            self._file_clock.move(now)
        self._display.advance(now)
        self._pythons.set_time(now)

    def _wait_really(self, gap: int) -> int:
        """Let a little real time pass, and say how far the clock is to move: at most `gap`."""
        began = time.monotonic()
        # Our own look at the program counts too, unless the program worked or the caller paused.
        if began - self._polled_at < (1 if self._is_late() else 0.01):
            began = self._polled_at
        seconds = min((gap - self._rested) / SECOND, _POLL_SECONDS)
        self.program.wait(max(seconds, 0), self._pythons.files())
        self._polled_at = time.monotonic()
        elapsed = round((self._polled_at - began) * SECOND)
        self._rested += elapsed
        self._waited += elapsed
        ignored = _IGNORED_TIMER if self._waiting.activity & _TIMERS else _IGNORED_OUTSIDE_WAIT
        if self._rested < gap and self._waited < ignored:
            return 0
        step, self._rested = min(self._rested, gap), 0
        return step

    def _is_late(self) -> bool:
        """Whether the program has worked for so long that time passes all the same."""
        return Activity.RUNNING in self._waiting.activity

    def _settle(self) -> Iterator[None]:
        """Give turns and answers until nothing is left to do at this moment."""
        program, pythons, watcher = self.program, self._pythons, self._watcher
        seconds = 2 * _POLL_SECONDS if self._is_late() else _MAX_MOMENT_SECONDS
        budget = self._budget = _Budget(program, self._display, seconds, self._max_cpu_seconds)
        status, turns_used = program.status, pythons.turns_used
        pythons.mark_stale()
        # It may go on at once if there is nobody else to wait for.
        has_turn = watcher.is_idle(self.snapshot()) and pythons.give_turn(self._snapshot)
        while (yield from self._come_to_rest(budget, has_turn)) and program.status == status:
            if self._answer():
                has_turn = False
            elif not (has_turn := pythons.give_turn(self._snapshot)):
                self._waiting = watcher.waiting(self.snapshot(), pythons.activity())
                if not self._is_late():
                    if pythons.turns_used != turns_used:
                        self._rested, self._polled_at = 0, -math.inf
                    return
        self._snapshot = None
        if program.status == status:
            self._answer()
            pythons.preempt()
            self._waiting = Waiting(Activity.RUNNING, f"{watcher.worker} kept working")

    def _read_last_output(self) -> None:
        budget = _Budget(self.program, self._display, _LAST_OUTPUT_SECONDS, self._max_cpu_seconds)
        while not budget.is_spent() and self._read(0):
            pass

    def _come_to_rest(self, budget: "_Budget", has_turn: bool) -> Generator[None, None, bool]:
        """Take output and reports until no thread runs or the program ends. False if neither.

        Unless a Python `has_turn`, a look comes first, since that tells the program the time.
        """
        program, pythons, watcher = self.program, self._pythons, self._watcher
        status, turns_used = program.status, pythons.turns_used
        is_mid_round, must_look = has_turn and self._snapshot is not None, not has_turn
        while program.status == status:
            if not must_look:
                if budget.is_time_to_yield():
                    yield
                if budget.is_spent():
                    return False
                if self._read(max(watcher.pause, 0.002 * pythons.is_expecting_report)):
                    had_nothing_to_do = turns_used == pythons.turns_used
                    if is_mid_round and had_nothing_to_do and not pythons.is_expecting_report:
                        return True
                    continue
            now, snapshot, is_hopeless = watcher.look(
                self.now(), self._limit, pythons.waiting_threads(), is_late=self._is_late()
            )
            must_look = False
            if now > self.now():
                self._advance(now)
                budget.renew()
            if is_hopeless:
                return False
            if snapshot is not None and not self._read(0):
                if snapshot != self._snapshot:
                    pythons.mark_stale()
                self._snapshot = snapshot
                break
        return True

    def _read(self, seconds: float) -> bool:
        """Take what the program has written or reported, and say whether there was any."""
        if 0 < seconds < 0.001:  # which is less than poll can wait
            time.sleep(seconds)
            seconds = 0
        ready = self.program.wait(seconds, self._pythons.files())
        if self.program.terminal.fileno() in ready:
            self._limit = 0  # whoever waits for this output must see it at its own time
            self._display.write(read_burst(self.program.terminal))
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

    def __init__(self, program: Program, display: Output, seconds: float, cpu: float) -> None:
        self._program, self._display, self._cpu = program, display, cpu
        self._seconds = seconds
        self._next_yield = time.monotonic() + _LONG_MOMENT_SECONDS
        self._own_cpu: dict[int, tuple[float, float]] = {}
        """For each of our threads that has served it: its processor time at first, and now."""
        self.renew()

    def is_time_to_yield(self) -> bool:
        if is_time := (now := time.monotonic()) > self._next_yield:
            self._next_yield = now + _YIELD_SECONDS
        return is_time

    def spend(self) -> None:
        self._end = self._seconds = 0.0

    def renew(self) -> None:
        self._max_written = self._display.written + MAX_OUTPUT
        self._end = time.monotonic() + self._seconds
        self._next_check = time.monotonic() + _CPU_CHECK_SECONDS
        self._max_cpu: float | None = None

    def is_spent(self) -> bool:
        now = time.monotonic()
        if now > self._next_check:
            self._next_check = now + _CPU_CHECK_SECONDS
            thread, own = threading.get_ident(), time.thread_time()
            self._own_cpu[thread] = self._own_cpu.get(thread, (own,))[0], own
            used = self._program.processes.cpu_seconds()
            used += sum(last - first for first, last in self._own_cpu.values())
            self._max_cpu = self._max_cpu or used + self._cpu
            if used > self._max_cpu:
                self._end = 0
        return now > self._end or self._display.written > self._max_written
