"""`drive`: a live program for a test to type into and look at."""

from __future__ import annotations

import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self

from ..driver import mouse
from ..driver.display import Display
from ..driver.launch import Command, Launch, RunOptions
from ..driver.screen_search import is_in, matches
from ..driver.time_units import MAX_TIME, SECOND
from ..errors import CaptureError, OptionError, check_range
from ..frames.frame import Frame, Size, checked_size
from ..frames.keyboard import Key
from ..frames.sampler import padded
from ..script.keys import read_keys
from ..script.steps import TYPING_PAUSE, Marker, Press, Sleep, Step
from ..script.words import ScriptError

__tracebackhide__ = True  # so that pytest points at the test's own line

# The screen has settled when it has not changed for so long. One that keeps moving is taken as is.
_STILL_FOR = SECOND // 10
_SETTLE_LIMIT = 2 * SECOND
_PUMP_SECONDS = 0.005
_MAX_UNSEEN = 10_000


def drive(
    command: Command,
    *,
    keys: str = "",
    size: Size = (80, 24),
    seconds: float | None = None,
    real_time: bool = True,
    seed: int | None = None,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
    cursor: bool = True,
) -> App:
    """A context manager that runs `command` on a terminal, and stops all of it at its end.

    The keywords are those of `capture`; `keys` are pressed first. With `check`, a failing exit
    status that the test has not asked for by `wait` is an error.
    """
    options = RunOptions(size, seconds, real_time, seed, cwd, env, check, cursor)
    return App(Launch(command, options), read_keys(keys))


class App:
    """A running program. Each method waits by itself, so a test needs no sleeps."""

    def __init__(self, launch: Launch, steps: list[Step]) -> None:
        self._launch, self._steps, self._check = launch, steps, launch.options.check
        self._display = Display(launch.options.size, cursor=launch.options.cursor)
        self._frames: list[Frame] = []
        self._unseen: deque[Frame] = deque(maxlen=_MAX_UNSEEN)
        """The screens since the last call returned."""
        self._awaited: re.Pattern[str] | None = None
        self._is_started = False
        self._lock = threading.Lock()
        self._is_closing = threading.Event()
        self._pump = threading.Thread(target=self._keep_up, daemon=True)
        self.clock = launch.options.clock

    def __enter__(self) -> Self:
        # These import what only Unix has.
        from ..driver.driver import Driver
        from ..script.interpreter import Runner

        if self._is_started:
            raise CaptureError("this program has been run; call drive() again")
        self._driver = Driver(self._launch, self._display)
        self._runner, self._is_started = Runner(self._driver), True
        try:
            self._driver.start()
            with self._turn():
                _exhaust(self._runner.run(self._steps))
            self._pump.start()
        except BaseException:
            self._driver.close()
            raise
        return self

    def __exit__(self, error_type: type[BaseException] | None, *rest: object) -> None:
        self._is_closing.set()
        try:
            if self._pump.is_alive():
                self._pump.join()
            if error_type is None:
                with self._turn():
                    _exhaust(self._driver.settle())
                    if self._check:
                        self._driver.check_status("app.wait(), or check=False, accepts that")
        finally:
            self._driver.close()

    # Looking

    @property
    def screen(self) -> Frame:
        """The screen once it has settled, or the last that still shows what was waited for."""
        with self._turn():
            awaited, self._awaited = self._awaited, None
            frame = self._display.snapshot()
            if awaited and not matches(self._display.screen, awaited):
                awaited = None
            for _ in self._driver.settle(_STILL_FOR, _SETTLE_LIMIT):
                if awaited and not matches(self._display.screen, awaited):
                    break
                frame = self._display.snapshot()
            self._runner.has_paused = False
            return frame

    @property
    def frames(self) -> list[Frame]:
        """All that the program has shown, at the largest size that it had."""
        with self._turn():
            self._frames += self._display.take_frames()
            still_showing = [] if self._display.is_finished else [self._display.snapshot()]
            return padded([*self._frames, *still_showing])

    def wait_for(self, text: str | re.Pattern[str], timeout: float | None = None) -> None:
        """Let the program run until the screen shows `text`, even across a wrapped row.

        What it has shown since the last call counts too, so the test's speed does not matter.
        """
        if not (text and isinstance(getattr(text, "pattern", text), str)):
            raise OptionError(f"wait_for takes text or a compiled pattern, not {text!r}")
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        by_rows = re.compile(pattern.pattern, pattern.flags | re.MULTILINE)
        with self._turn():
            driver, screen, limit = self._driver, self._display.screen, self._timeout(timeout)
            was_missed = any(is_in(frame, by_rows) for frame in self._unseen)
            if not (was_missed or driver.wait_until(lambda: matches(screen, by_rows), limit)):
                if not driver.is_running:
                    raise self._ended(f"{text!r} did not appear")
                raise driver.error(f"{text!r} did not appear within {limit / SECOND:g} s")
            self._awaited = by_rows
            self._runner.has_paused = False

    def wait(self, timeout: float | None = None) -> int:
        """Let the program end, and give its exit status: negative for the number of a signal."""
        with self._turn():
            driver, limit = self._driver, self._timeout(timeout)
            driver.wait_until(lambda: driver.status is not None, limit)
            if driver.status is None:
                if not driver.is_running:
                    raise self._ended("there is no exit status")
                raise driver.error(f"{driver.name} did not end within {limit / SECOND:g} s")
            self._check = False
            return driver.status

    def sleep(self, seconds: float) -> None:
        """Let the program run for so long, on its own clock."""
        check_range("seconds", seconds, 0, MAX_TIME // SECOND)
        with self._turn():
            self._awaited = None
            _exhaust(self._runner.run([Sleep(round(seconds * SECOND))]))

    def mark(self, name: str) -> None:
        """Name this moment in `frames`, for `clip`."""
        if not (isinstance(name, str) and name.strip()):
            raise OptionError(f"a marker needs a name, not {name!r}")
        with self._turn():
            if self._display.is_finished:
                raise self._ended("nothing can be marked")
            _exhaust(self._runner.run([Marker(name.strip())]))

    # Input

    def type(self, text: str) -> None:
        """Type `text`, a key every 50 ms. A newline is Enter."""
        for letter in _checked_text(text).replace("\r\n", "\r").replace("\n", "\r"):
            self._send(partial(self._press, Key(letter)), f"{letter!r} cannot be typed")

    def press(self, *keys: str) -> None:
        """Press keys by their names, such as "Enter", "Ctrl+C", "Down 3" or "q"."""
        for name, named in zip(keys, list(map(_keys_named, keys)), strict=True):
            for key in named:
                self._send(partial(self._press, key), f"{name} cannot be pressed")

    def paste(self, text: str) -> None:
        """Send `text` at once, marked as pasted if the program has asked for that."""
        self._send(lambda: self._driver.paste(_checked_text(text)), "nothing can be pasted")

    def click(self, target: str | mouse.Position, button: str = "left") -> None:
        """Click on the first place that shows some text, or on a column and a row from 0."""
        if button not in mouse.BUTTONS:
            raise OptionError.unknown("button", button, mouse.BUTTONS)
        self._use_mouse(target, mouse.BUTTONS[button], 1)

    def scroll(self, target: str | mouse.Position, notches: int = 1) -> None:
        """Turn the wheel over some text or a cell: down, or up if `notches` is negative."""
        check_range("notches", notches, -1000, 1000)
        self._use_mouse(target, mouse.WHEEL_DOWN if notches > 0 else mouse.WHEEL_UP, abs(notches))

    def resize(self, size: Size) -> None:
        """Give the terminal this many columns and rows."""
        self._send(
            lambda: self._driver.resize(checked_size(size)), "its terminal cannot be resized"
        )

    def _press(self, key: Key) -> bool:
        return self._driver.press(key)

    def _use_mouse(self, target: str | mouse.Position, button: int, count: float) -> None:
        match target:
            case str() if target:
                pass
            case (int(x), int(y)):
                target = x, y
            case _:
                raise OptionError(f"the target is text, or a column and a row, not {target!r}")

        def click() -> bool:
            _exhaust(self._driver.settle(_STILL_FOR, _SETTLE_LIMIT))  # its target may be moving
            return self._driver.click(target, button, int(count))

        self._send(click, "the mouse cannot be used")

    def _send(self, send: Callable[[], bool], failure: str) -> None:
        with self._turn():
            self._awaited = None
            _exhaust(self._runner.pause_to_look())
            if not send():
                raise self._ended(failure)
            _exhaust(self._driver.run(TYPING_PAUSE))

    # Plumbing

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Around each use of the driver, which is first brought up to the present."""
        if not self._is_started:
            raise CaptureError("the program has not started; write `with drive(…) as app:`")
        with self._lock:
            try:
                self._catch_up()
                yield
                self._catch_up()
                self._unseen.clear()
            except CaptureError as error:
                raise error.with_traceback(None) from None

    def _keep_up(self) -> None:
        """Real time does not wait for the test, so a thread reads what the program writes."""
        with suppress(CaptureError):  # which the test meets at its next call
            while not self._is_closing.wait(_PUMP_SECONDS):
                with self._lock:
                    written = self._display.written
                    if self.clock == "virtual":  # which moves only for real timers
                        step = 0 if self._driver.is_exact else round(_PUMP_SECONDS * 2 * SECOND)
                        self._driver.step(self._driver.now + step)
                    self._catch_up()
                    if self._display.written > written:
                        self._unseen.append(self._display.snapshot())

    def _catch_up(self) -> None:
        if self._driver.clock.now() > self._driver.now:
            self._driver.step(self._driver.clock.now())
        if self._driver.is_cut_off:
            self._driver.close()

    def _timeout(self, seconds: float | None) -> int:
        if seconds is None:
            return self._driver.clock.pacing.wait_timeout
        check_range("timeout", seconds, 0, MAX_TIME // SECOND)
        return round(seconds * SECOND)

    def _ended(self, consequence: str) -> CaptureError:
        return self._driver.error(f"{consequence}: {self._driver.name} {self._driver.ending}")


def _exhaust(steps: Iterable[None]) -> None:
    deque(steps, maxlen=0)


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise OptionError(f"text is a string, not {text!r}")
    return text


def _keys_named(name: str) -> list[Key]:
    if len(_checked_text(name)) == 1:
        return [Key(name)]
    try:
        steps = read_keys(name)
    except ScriptError as error:
        raise OptionError(error.faults[0].cause) from None
    if not (steps and all(isinstance(step, Press) for step in steps)):
        raise OptionError(f'press takes keys, such as "Enter" or "Ctrl+C", not {name!r}')
    return [step.key for step in steps if isinstance(step, Press)]
