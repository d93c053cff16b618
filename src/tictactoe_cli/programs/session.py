"""The running program behind an `App`: it takes turns between the test and a reading thread."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from itertools import chain
from weakref import WeakSet

from ..errors import CaptureError, warn
from ..frames.frame import Frame
from ..frames.sampler import padded
from ..frames.search import Match
from ..testing.watched_program import WatchedProgram
from ..timeline.masks import mask, masking
from ..timeline.masks.rules import Masks
from . import pacing
from .driver import conditions
from .driver.display import Display
from .driver.driver import Driver, finish
from .driver.frame_recorder import FrameRecorder
from .driver.input import InputError
from .driver.modes import modes_of
from .driver.shutdown import comes_to_rest, ignores_keys
from .driver.transcript import TextSearch
from .process.launch import Launch
from .process.thread_activity import TIMERS
from .script.interpreter import Interpreter, Rules
from .script.steps import Input, Marker, Mouse, Sleep, Step
from .time_units import MAX_TIME, SECOND

__tracebackhide__ = True  # so that pytest points at the test's own line

_on_virtual_clocks: "WeakSet[DrivenProgram]" = WeakSet()
_on_virtual_clocks_lock = threading.Lock()


class DrivenProgram:
    """The virtual clock stands still while the program computes, which it may do for ever.

    So a call that has done its part does not wait for a step that takes long. It leaves the rest
    of its work unfinished, and that is done before anything else. The frames stay the same.
    """

    def __init__(
        self, launch: Launch, steps: Sequence[Step], typing_pause: int, masks: Masks
    ) -> None:
        options, self._steps, self._masks = launch.options, steps, masks
        self._display = Display(
            options.size,
            clock=options.clock,
            cursor=options.cursor,
            lines_kept=None,
            keeps_transcript=True,
        )
        assert self._display.transcript
        self._transcript = self._display.transcript
        self._driver = Driver(launch, FrameRecorder(self._display))
        rules = Rules(look_pause=max(typing_pause, pacing.SHORTEST_FRAME))
        self._interpreter = Interpreter(self._driver, rules)
        self._frames: list[Frame] = []
        self._unfinished: Iterator[None] | None = None
        self._last_modes: set[str] = set()
        self._lock = threading.RLock()
        self._is_closing = threading.Event()
        self._reader = threading.Thread(target=copy_context().run, args=[self._read], daemon=True)
        self._reader_error: CaptureError | None = None
        if not options.real_time:
            with _on_virtual_clocks_lock:
                _on_virtual_clocks.add(self)

    def start(self) -> None:
        try:
            self._work(self._driver.start(), may_leave=lambda: True)
            if self._steps:
                with self._turn():
                    finish(self._interpreter.run(self._steps))
            self._reader.start()
        except BaseException:
            self._stop()
            raise

    def close(self, *, has_failed: bool, check: bool) -> None:
        driver = self._driver
        self._is_closing.set()
        try:
            if self._reader.is_alive():
                self._reader.join()
            if has_failed:
                return
            with self._turn(finishes=False):
                settling = driver.settle(busy_limit=MAX_TIME)
                is_at_rest = comes_to_rest(driver, self._after_unfinished(settling))
                if check:
                    driver.check_status("app.wait() or ")
                if not is_at_rest or ignores_keys(driver):
                    warn(
                        f"{driver.name} was stopped, although it was not only waiting for a key. "
                        "Let it end with app.wait(), after a key or app.signal(…) if it needs one"
                    )
                self._stop()
                if check:
                    driver.check_stop()
                if driver.status is not None and driver.was_stopped:
                    warn(f"{driver.name} has ended, and what it left running was stopped")
        finally:
            self._stop()

    # Looking

    @property
    def pid(self) -> int:
        return self._driver.pid

    def settled_screen(self) -> Frame:
        with self._turn():
            finish(self._driver.settle(pacing.FOR_A_TEST))
            self._interpreter.note_look()
            return self._display.snapshot()

    def output(self) -> str:
        with self._turn():
            self.settled_screen()
            return "\n".join(self._display.lines(above=None)).rstrip("\n")

    def title(self) -> str:
        with self._turn():
            self.settled_screen()
            return self._display.screen.title

    def modes(self) -> set[str]:
        with self._turn():
            self.settled_screen()
            return self._modes()

    def failure(self, masks: Masks) -> CaptureError:
        """An error with its name, its screen and its frames, as they are. No time passes."""
        try:
            with self._lock, masking(masks):
                error = self._driver.error(self._driver.name)
                error.frames = self._frames_so_far()
                raise error
        except CaptureError as masked:
            return masked

    def frames(self) -> list[Frame]:
        with self._turn():
            finish(self._driver.settle())
            frames = self._frames_so_far()
            return list(mask(frames, self._masks)) if self._masks else frames

    # Waiting

    def wait_for(
        self, text: str | re.Pattern[str], timeout: int | None, new: bool, seen: WatchedProgram
    ) -> Match:
        driver = self._driver
        with self._turn(finishes=False):
            search = TextSearch(self._transcript, text, self._display.snapshot, new=new)
            is_written = partial(search.look, driver.is_busy)
            shows = conditions.screen_shows(driver, bool if new else search.is_shown, is_written)
            waiting = self._waiting(shows, timeout, f"{text!r} did not appear", search.look)
            self._work(self._after_unfinished(waiting), may_leave=search.look)
            match, lines = search.conclude(seen.note_frame)
            seen.note_text(lines)
            return match

    def wait_gone(self, text: str | re.Pattern[str], timeout: int | None) -> None:
        """The timeout is for the text to go. The time in which the screen settles comes on top."""
        driver = self._driver

        def is_gone() -> bool:
            return text not in self._display.snapshot()

        with self._turn():
            began = driver.now
            while True:
                failure = f"{text!r} did not go away"
                finish(self._waiting(conditions.holds(is_gone), timeout, failure, since=began))
                finish(driver.wait(conditions.screen_has_settled_while(driver, is_gone), MAX_TIME))
                if is_gone():
                    return self._transcript.pass_over()

    def wait_until(self, test: Callable[[Frame], object], timeout: int | None) -> Frame:
        with self._turn():
            shows = conditions.screen_shows(self._driver, lambda: test(self._display.snapshot()))
            finish(self._waiting(shows, timeout, "the condition was not met"))
            self._transcript.pass_over()
            return self._display.snapshot()

    def wait_for_exit(self, timeout: int | None) -> int:
        driver = self._driver
        with self._turn():
            has_ended = conditions.holds(lambda: driver.status is not None)
            finish(self._waiting(has_ended, timeout, f"{driver.name} did not end"))
            assert driver.status is not None
            return driver.status

    def _waiting(
        self,
        condition: conditions.Condition,
        timeout: int | None,
        failure: str,
        last_look: Callable[[], bool] = bool,
        since: int | None = None,
    ) -> Iterator[None]:
        driver = self._driver
        timeout = driver.pacing.wait_timeout if timeout is None else timeout
        left = timeout if since is None else since + timeout - driver.now
        if not ((yield from driver.wait(condition, left)) or last_look()):
            if not driver.is_running:
                raise self._ended(failure)
            raise driver.error(f"{failure} within {timeout / SECOND:g} s{self._others_asleep()}")
        self._interpreter.note_look()

    def _others_asleep(self) -> str:
        """For a time-out: what this program waits for may have to come from one of them."""
        with _on_virtual_clocks_lock:
            others = [other for other in _on_virtual_clocks if other is not self]
        if names := sorted(other._driver.name for other in others if other._has_timers()):
            return (
                f". Meanwhile the timers of {' and '.join(names)} stood still, in another drive on "
                "the virtual clock. If the programs work together, give them real_time=True"
            )
        return ""

    def _has_timers(self) -> bool:
        if not self._lock.acquire(timeout=1):  # another thread is letting its time pass
            return False
        try:
            return self._driver.is_running and bool(self._driver.activity() & TIMERS)
        finally:
            self._lock.release()

    # Acting

    def run(self, step: Sleep | Marker) -> None:
        with self._turn():
            if isinstance(step, Marker) and self._display.is_finished:
                raise self._ended("nothing can be marked")
            finish(self._interpreter.carry_out(step))

    def send(self, steps: Iterable[tuple[Input, str]]) -> None:
        """Send each in turn. Its text begins the message if it cannot be sent."""
        driver, transcript, inputs = self._driver, self._transcript, 0

        def sending(step: Input, failure: str) -> Iterator[None]:
            try:
                is_sent = yield from self._interpreter.send(step)
            except InputError as error:
                raise driver.error(f"{failure}: {error}") from None
            if not is_sent:
                raise self._ended(failure)

        def is_sent() -> bool:
            return transcript.inputs > inputs

        with self._turn():
            for step, failure in steps:
                if self._unfinished:
                    finish(self._after_unfinished(iter(())))
                self._close_if_cut_off()
                if isinstance(step, Mouse):  # its target may be moving
                    finish(self._interpreter.pause_to_look())
                    finish(driver.settle(pacing.FOR_A_TEST))
                inputs = transcript.inputs
                self._work(sending(step, failure), may_leave=is_sent)

    def continue_typing(self, text: str, start: int) -> int:
        """Only between two steps of `send`."""
        return self._interpreter.input.continue_typing(text, start)

    # Plumbing

    @contextmanager
    def _turn(self, *, finishes: bool = True) -> Iterator[None]:
        """Around each use of the driver, which is first brought up to the present."""
        with self._lock, masking(self._masks):
            try:
                if error := self._reader_error:
                    self._reader_error = None
                    raise error
                if finishes:
                    finish(self._after_unfinished(iter(())))
                if not self._unfinished:
                    self._driver.catch_up()
                    self._close_if_cut_off()
                yield
                self._close_if_cut_off()
            except CaptureError as error:
                error.frames = self._frames_so_far()
                raise error.with_traceback(None) from None

    def _work(self, work: Iterator[None], may_leave: Callable[[], bool]) -> None:
        for _ in work:
            if self._driver.is_within_step and may_leave():
                self._unfinished = work
                return

    def _after_unfinished(self, work: Iterator[None]) -> Iterator[None]:
        unfinished, self._unfinished = self._unfinished, None
        return chain(unfinished, work) if unfinished else work

    def _read(self) -> None:
        """Real time does not wait for the test, so a thread reads what the program writes."""
        try:
            while not self._is_closing.wait(pacing.READ_INTERVAL / SECOND):
                with self._lock, masking(self._masks):
                    work, self._unfinished = self._unfinished, None
                    self._work(work or self._driver.run_unattended(), may_leave=lambda: True)
                    self._close_if_cut_off()
        except CaptureError as error:
            self._reader_error = error  # for the test's next call

    def _modes(self) -> set[str]:
        if self._display.is_finished:
            return set(self._last_modes)
        return modes_of(self._transcript.screen, self._driver.terminal)

    def _stop(self) -> None:
        self._last_modes = self._modes()
        self._driver.end_step(self._after_unfinished(iter(())))
        self._driver.close()

    def _close_if_cut_off(self) -> None:
        if self._driver.is_cut_off and not self._unfinished:
            self._stop()

    def _frames_so_far(self) -> list[Frame]:
        self._frames += self._driver.frames.take()
        return padded([*self._frames, *self._driver.frames.untaken()])

    def _ended(self, consequence: str) -> CaptureError:
        return self._driver.error(f"{consequence}: {self._driver.name} {self._driver.ending}")
