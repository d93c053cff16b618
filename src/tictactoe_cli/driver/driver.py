"""`Driver`: a live program. It knows no script; `capture`, `drive` and tapes are loops over it."""

import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext, suppress

from ..errors import CaptureError, warn
from ..frames.emulator.screen import BRACKETED_PASTE
from ..frames.frame import Size
from ..frames.keyboard import Key
from .clocks.clock import Clock
from .clocks.real import RealClock
from .clocks.virtual import VirtualClock
from .display import Display
from .launch import Launch
from .mouse import Position, mouse_report
from .screen_search import find
from .shutdown import give_grace, stop
from .thread_activity import UNPREDICTABLE, Activity
from .time_units import MAX_TIME, SECOND

_STEP = SECOND // 100
KEY_TIMEOUT = 15 * SECOND
"""How long a key waits for somebody to read it."""
_BLIND_TIMEOUT = 2 * SECOND
"""The same, where the system does not say who reads."""
_HIDDEN_KEY_TIMEOUTS = 4  # it may be a password, which is lost if it comes early
_WAKES_FOR_ENTER, _WAKES_FOR_TEXT = 2, 5
_TARGET_TIMEOUT = 2 * SECOND
_SIGNAL_KEYS = (b"\x03", b"\x1a", b"\x1c")  # Ctrl+C, Ctrl+Z and Ctrl+\
_CHUNK = 1024
# A program cannot tell Escape from the start of another key, so it may wait a second for the rest.
_STILL_AFTER_ESCAPE = 11 * SECOND // 10
_MAX_BUSY = 10 * SECOND
MAX_REAL_SECONDS = 60


class Driver:
    """Starts a program on a terminal. Time passes only in its methods, each in whole steps."""

    def __init__(self, launch: Launch, display: Display) -> None:
        self.display, seconds = display, launch.options.seconds
        self.end = MAX_TIME if seconds is None else round(seconds * SECOND)
        """From then on, the program counts as no longer running."""
        self.was_stopped = False
        """Whether we had to stop the program, or something that it left running."""
        self._last_input: bytes | None = None
        self._nobody_reads = False
        self.clock: Clock = (RealClock if launch.options.real_time else VirtualClock)(
            launch, display
        )
        self._program = self.clock.program
        self.name, display.clock = self._program.name, self.clock.name
        self.status: int | None = None
        """Known once it has ended by itself: negative for the number of a signal."""

    def start(self) -> None:
        """Let the program load. That is no part of the frames."""
        self.clock.start()
        self.status = self._program.status

    def close(self) -> None:
        """Take the last frames, and stop whatever still runs, so that it can clean up."""
        if not self.display.is_finished:
            with closing(self.clock), suppress(CaptureError):
                if self.status is not None:  # a child, such as `tee`, may not be done yet
                    was_shown, self.display.is_shown = self.display.is_shown, False
                    give_grace(self._program, self.clock, self.display)
                    self.display.is_shown = was_shown
                self.display.finish(self.is_cut_off)
                self.was_stopped = stop(self._program, self.clock, self.display)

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

    @property
    def is_exact(self) -> bool:
        """Whether the virtual clock governs all that the program now waits for."""
        others = UNPREDICTABLE & ~Activity.PYTHON_TIMER
        return self.clock.name == "virtual" and not self.clock.activity() & others

    def step(self, until: int) -> None:
        """Let the program run until something happens, and no later than `until`."""
        if self.is_running:
            self.clock.run(min(until, self.end))
            self.status = self._program.status

    def run(self, duration: int) -> Iterator[None]:
        """Let `duration` pass, or the program end. Yields after each step."""
        until = self.now + duration
        while self.is_running and self.now < until:
            self.step(until)
            yield

    def wait_until(self, condition: Callable[[], object], timeout: int) -> bool:
        """Let the program run until `condition` holds. False if it ends or times out first."""
        # A virtual minute of very short sleeps could take hours.
        give_up = time.monotonic() + max(timeout / SECOND, MAX_REAL_SECONDS)
        steps = self.run(timeout)
        while not condition():
            if next(steps, True) or time.monotonic() > give_up:
                return False
        return True

    def wait_until_still(self, still_for: int, timeout: int) -> bool:
        """Let the program run until it has changed nothing for `still_for`, and is not at work."""
        until = self.now + timeout
        while self.is_running and self.now < until:
            still_at = self.display.changed_at + still_for
            if self.now >= still_at and Activity.RUNNING not in self.clock.activity():
                return True
            self.step(min(max(still_at, self.now + _STEP), until))
        return self.status is not None

    def settle(self, still_for: int = 0, limit: int = 0) -> Iterator[None]:
        """Let the program finish what it is drawing. Yields after each step.

        It has finished when it is at rest and either has no timer, or has changed nothing for
        `still_for`. One that keeps moving is left after `limit`. Only time at rest is counted,
        so a loaded machine changes nothing.
        """
        if self._last_input == b"\x1b" and self.now < self.display.changed_at + SECOND and limit:
            still_for = limit = _STILL_AFTER_ESCAPE
        give_up, rested = self.now + _MAX_BUSY, 0
        still = self.clock.rest_since(self.display.changed_at)
        while self.is_running and self.now < give_up:
            activity = self.clock.activity()
            is_at_rest = Activity.RUNNING not in activity
            if is_at_rest and (
                not activity & UNPREDICTABLE or still >= still_for or rested >= limit
            ):
                return
            before = self.now
            self.step(before + _STEP)
            rested += (self.now - before) * is_at_rest
            still = (
                0 if self.display.changed_at > before else still + (self.now - before) * is_at_rest
            )
            yield

    # Input

    @property
    def reads_password(self) -> bool:
        """Whether the program reads a line with the echo off, as `getpass` and `read -s` do."""
        return self._program.terminal.reads_lines and not self._program.terminal.echoes_lines

    def press(self, key: Key, *, type_ahead: bool = False) -> bool:
        """Send a key when the program can take it, or at once. False if it has ended first."""
        return self._send(lambda: self.display.code_of(key), type_ahead)

    def paste(self, text: str) -> bool:
        """Send text at once, marked as pasted if the program has asked for that."""

        def pasted() -> bytes:
            # Without its escapes, text cannot end the paste and go on as keys.
            data = re.sub("\r?\n", "\r", text.replace("\x1b", "")).encode(errors="replace")
            is_bracketed = BRACKETED_PASTE in self.display.screen.modes
            return b"\x1b[200~%b\x1b[201~" % data if is_bracketed else data

        return self._send(pasted, type_ahead=False)

    def click(self, target: str | Position, button: int = 0, count: int = 1) -> bool:
        """Click, or turn the wheel, on a cell or on text, which is given a moment to appear."""
        screen = self.display.screen
        self.wait_for_reader()
        if isinstance(target, str):
            self.wait_until(lambda: find(screen, target), _TARGET_TIMEOUT)
        if not self.is_running:
            return False
        position = find(screen, target) if isinstance(target, str) else target
        if position is None:
            raise self.error(f"{target!r} is not on the screen")
        if not (0 <= position[0] < screen.columns and 0 <= position[1] < screen.height):
            size = f"{screen.columns}x{screen.height}"
            raise self.error(f"{position} is not a column and a row, from 0, of a screen of {size}")
        try:
            report = mouse_report(screen.modes, button, position) * count
        except ValueError as error:
            raise self.error(f"{self.name} cannot take that: {error}") from None
        return self._send(lambda: report, type_ahead=True)

    def resize(self, size: Size) -> bool:
        for _ in self.settle():  # a program that is loading would miss the signal
            pass
        if self.is_running:
            self.display.screen.resize(*size)
            self.display.note_input()
            self._program.terminal.resize(size)
            self.step(self.now)
            return True
        return False

    def _send(self, data_now: Callable[[], bytes], type_ahead: bool) -> bool:
        """`data_now` is asked last, since what a key sends depends on the program's modes."""
        terminal = self._program.terminal
        if not (type_ahead or data_now() in _SIGNAL_KEYS):
            self.wait_for_reader(is_enter=data_now() == b"\r")
        if not self.is_running:
            return False
        # What is typed while hidden must not get into the picture as the terminal's own echo.
        may_echo = self.display.is_shown or data_now() in _SIGNAL_KEYS or self._is_ready_for_keys()
        self._last_input = data = data_now()
        self.display.note_input()
        give_up = self.now + KEY_TIMEOUT
        while data and self.is_running and self.now < give_up:
            with nullcontext() if may_echo else terminal.without_echo():
                count = terminal.send(data[:_CHUNK])
            data = data[count:]
            self.step(self.now if count else self.now + _STEP)
        return True

    def wait_for_reader(self, *, is_enter: bool = False) -> None:
        """Wait while the terminal would only echo a key. Once that was in vain, no key waits.

        A program that polls for keys cannot be seen reading, but it keeps waking up. So does a
        spinner, which text would spoil: for text, only waking in silence counts.
        """
        display, start, written = self.display, self.now, self.display.written
        timeout = KEY_TIMEOUT if display.is_shown else _HIDDEN_KEY_TIMEOUTS * KEY_TIMEOUT
        snapshots = set()
        while self.is_running and not self._is_ready_for_keys():
            activity, waited = self.clock.activity(), self.now - start
            if (
                activity & (Activity.TIMER | Activity.PYTHON_TIMER)
                and Activity.RUNNING not in activity
            ):
                snapshots.add(self.clock.snapshot())
            is_silent = display.is_shown and display.written == written
            may_poll = len(snapshots) > (_WAKES_FOR_ENTER if is_enter else _WAKES_FOR_TEXT)
            is_blind = display.is_shown and Activity.UNKNOWN in activity and waited > _BLIND_TIMEOUT
            if waited >= timeout:
                warn(
                    f"{self.name} read no key for {timeout / SECOND:g} s; it is typed all the same"
                )
            if waited >= timeout or is_blind or (may_poll and (is_enter or is_silent)):
                self._nobody_reads = True
            if self._nobody_reads:
                return
            self.step(self.now + _STEP)
        self._nobody_reads = False

    def _is_ready_for_keys(self) -> bool:
        would_echo = self._program.terminal.echoes_lines
        if not would_echo and self._last_input is not None:
            return True
        activity = self.clock.activity()
        if Activity.KEYS in activity:
            return True
        # A program may be loading, and throw away what has come by then. Where we cannot see who
        # reads, a cursor after some text is taken for a prompt.
        is_at_prompt = Activity.UNKNOWN in activity and self.display.screen.x > 0
        has_drawn = Activity.RUNNING not in activity or self.now > _BLIND_TIMEOUT
        return has_drawn and (not would_echo or is_at_prompt)

    # The outcome

    def error(self, cause: str) -> CaptureError:
        return CaptureError(cause, self.display.text)

    def check_status(self, advice: str = "--no-check, or check=False, accepts that") -> None:
        if self.status:
            raise self.error(f"{self.name} {self.ending}; {advice}")

    @property
    def ending(self) -> str:
        """How it came to run no longer, to follow its name in a message."""
        if self.status is None:
            return "was stopped"
        if self.status < 0:
            return f"was ended by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"failed with exit status {self.status}" if self.status else "has ended"

    def summary(self) -> list[str]:
        facts = self.clock.summary()
        if self.was_stopped:
            left = "" if self.status is None else "what it left running was "
            facts.append(f"{left}stopped")
        return facts
