"""The running program behind an `App`: it takes turns between the test and a reading thread."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context

from ..errors import CaptureError
from ..frames.frame import Frame
from ..frames.sampler import padded
from ..frames.search import Match, matches
from ..timeline.masks import mask, masking
from ..timeline.masks.rules import Masks
from . import pacing
from .driver import conditions
from .driver.display import Display
from .driver.driver import Driver, finish
from .driver.frame_recorder import FrameRecorder
from .driver.input import InputError
from .driver.output_search import OutputSearch
from .process.launch import Launch
from .script.interpreter import Interpreter, Rules
from .script.steps import Input, Marker, Mouse, Sleep, Step
from .time_units import SECOND

__tracebackhide__ = True  # so that pytest points at the test's own line


class DrivenProgram:
    def __init__(self, launch: Launch, typing_pause: int, masks: Masks) -> None:
        options, self._masks = launch.options, masks
        self._display = Display(
            options.size,
            clock=options.clock,
            cursor=options.cursor,
            lines_kept=None,
            keeps_history=True,
        )
        assert self._display.history
        self._history = self._display.history
        self._driver = Driver(launch, FrameRecorder(self._display))
        rules = Rules(look_pause=max(typing_pause, pacing.SHORTEST_FRAME))
        self._interpreter = Interpreter(self._driver, rules)
        self._frames: list[Frame] = []
        self._lock = threading.RLock()
        self._is_closing = threading.Event()
        self._reader = threading.Thread(target=copy_context().run, args=[self._read], daemon=True)
        self._reader_error: CaptureError | None = None

    def start(self, steps: Sequence[Step]) -> None:
        try:
            self._driver.start()
            with self._turn():
                finish(self._interpreter.run(steps))
            self._reader.start()
        except BaseException:
            self._driver.close()
            raise

    def close(self, *, has_failed: bool, check: bool) -> None:
        self._is_closing.set()
        try:
            if self._reader.is_alive():
                self._reader.join()
            if not has_failed:
                with self._turn():
                    finish(self._driver.settle())
                    if check:
                        self._driver.check_status("app.wait() or ")
        finally:
            self._driver.close()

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

    def frames(self) -> list[Frame]:
        with self._turn():
            finish(self._driver.settle())
            frames = self._frames_so_far()
            return list(mask(frames, self._masks)) if self._masks else frames

    # Waiting

    def wait_for(self, text: str | re.Pattern[str], timeout: int | None, new: bool) -> Match:
        driver, history, screen = self._driver, self._history, self._display.screen

        def on_screen() -> list[Match]:
            return list(matches(self._display.snapshot(), text, cursor=(screen.x, screen.y)))

        with self._turn():
            shown = list if new else on_screen  # with `new`, the screen alone never counts
            search = OutputSearch(driver, text, shown)
            if new:
                search.match = history.find_next(text) or history.find_again(text)
            shows = conditions.screen_shows(driver, shown, search.look)
            self._wait(shows, timeout, f"{text!r} did not appear", search.end)
            if not (written := search.match):
                return on_screen()[0]
            # Where the text still shows, its place is given as it is now.
            same = [match for match in on_screen() if match.text == written.text]
            return (same or [written])[-1 if new else 0]

    def wait_until(
        self, test: Callable[[Frame], object], timeout: int | None, failure: str
    ) -> Frame:
        with self._turn():
            shows = conditions.screen_shows(self._driver, lambda: test(self._display.snapshot()))
            self._wait(shows, timeout, failure)
            self._history.pass_over()
            return self._display.snapshot()

    def wait_for_exit(self, timeout: int | None) -> int:
        driver = self._driver
        with self._turn():
            has_ended = conditions.holds(lambda: driver.status is not None)
            self._wait(has_ended, timeout, f"{driver.name} did not end")
            assert driver.status is not None
            return driver.status

    def _wait(
        self,
        condition: conditions.Condition,
        timeout: int | None,
        failure: str,
        conclude: Callable[[bool], bool] = bool,
    ) -> None:
        driver = self._driver
        timeout = driver.pacing.wait_timeout if timeout is None else timeout
        if not conclude(finish(driver.wait(condition, timeout))):
            if not driver.is_running:
                raise self._ended(failure)
            raise driver.error(f"{failure} within {timeout / SECOND:g} s")
        self._interpreter.note_look()

    # Acting

    def run(self, step: Sleep | Marker) -> None:
        with self._turn():
            if isinstance(step, Marker) and self._display.is_finished:
                raise self._ended("nothing can be marked")
            finish(self._interpreter.carry_out(step))

    def send(self, step: Input, failure: str) -> None:
        with self._turn():
            if isinstance(step, Mouse):  # its target may be moving
                finish(self._interpreter.pause_to_look())
                finish(self._driver.settle(pacing.FOR_A_TEST))
            try:
                is_sent = finish(self._interpreter.send(step))
            except InputError as error:
                raise self._driver.error(f"{failure}: {error}") from None
            if not is_sent:
                raise self._ended(failure)

    # Plumbing

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Around each use of the driver, which is first brought up to the present."""
        with self._lock, masking(self._masks):
            try:
                if error := self._reader_error:
                    self._reader_error = None
                    raise error
                self._catch_up()
                yield
                self._close_if_cut_off()
            except CaptureError as error:
                error.frames = self._frames_so_far()
                raise error.with_traceback(None) from None

    def _read(self) -> None:
        """Real time does not wait for the test, so a thread reads what the program writes."""
        driver = self._driver
        try:
            while not self._is_closing.wait(pacing.READ_INTERVAL / SECOND):
                with self._lock:
                    driver.run_unattended()
                    self._close_if_cut_off()
        except CaptureError as error:
            self._reader_error = error  # for the test's next call

    def _catch_up(self) -> None:
        self._driver.catch_up()
        self._close_if_cut_off()

    def _close_if_cut_off(self) -> None:
        if self._driver.is_cut_off:
            self._driver.close()

    def _frames_so_far(self) -> list[Frame]:
        self._frames += self._driver.frames.take()
        return padded([*self._frames, *self._driver.frames.untaken()])

    def _ended(self, consequence: str) -> CaptureError:
        return self._driver.error(f"{consequence}: {self._driver.name} {self._driver.ending}")
