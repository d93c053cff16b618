"""Sends keys, text and the mouse to a program, each when conditions.py says that it is time."""

import re
from collections.abc import Callable, Generator
from contextlib import nullcontext

from ..errors import warn
from ..frames.emulator.screen import BRACKETED_PASTE
from ..frames.frame import Size
from ..frames.keyboard import Key, code_of
from ..frames.search import Match, Position, matches
from ..patterns import AnyPattern
from ..timeline.events import KeyPress
from ..timeline.shown_keys import distinct_code
from . import pacing
from .conditions import (
    ESCAPE,
    comes_true,
    holds,
    is_ready_for_keys,
    previous_key_is_taken,
    somebody_reads_keys,
)
from .driver import Driver, Waiting
from .mouse import Gesture
from .program import send_signal
from .time_units import SECOND

Target = AnyPattern | Match | Position
"""Text or a pattern to find, or a place that is known."""

_CHUNK = 1024
_ONLY_MOVES = re.compile(rb"\x1b(?:[\[O][A-DFH]|\[[56]~)")  # arrows, Home, End, PageUp, PageDown


class InputError(Exception):
    """Why an input cannot be sent. It quotes nothing, so the caller decides what may be named."""


class Input:
    """Each method returns False if the program has ended before it could be sent anything."""

    def __init__(self, driver: Driver) -> None:
        self._driver, self._display, self._terminal = driver, driver.display, driver.terminal
        self._is_hurried = False
        """Whether the last input had no pause after it."""
        self._text_id: object = None
        """That of the last key, if it was a letter."""
        self._nobody_reads = self._nobody_takes = False
        """After one such wait has timed out, later keys are sent at once."""
        self.has_hidden_keys = False
        """Whether the last input was hidden."""
        self._has_unread_secret = False
        """Whether a hidden key had to be sent although nothing was reading keys."""

    def press(
        self, key: Key, text_id: object, on_sending: Callable[[], None], *, type_ahead: bool
    ) -> Waiting:
        """`text_id` is equal for the letters of one text, and names them in a warning.

        With `type_ahead`, the key is sent at once.
        """
        driver, press = self._driver, KeyPress(distinct_code(key), text_id)
        if not type_ahead:
            is_next_letter = press.is_typed and text_id == self._text_id
            yield from self._wait_until_taken(awaits_rest=not is_next_letter)
        if not (type_ahead or key.is_signal):
            yield from self.wait_for_reader(text_id, is_enter=key.sent == "\r")
        if not driver.is_running:
            return False
        try:  # only now, since what a key sends depends on the program's modes
            code = code_of(key, self._display.screen)
        except ValueError as error:
            raise InputError(f"{driver.name} {error}") from None
        on_sending()
        is_password = press.is_typed and self._terminal.reads_lines
        is_password &= not self._terminal.echoes
        yield from self._send(code, None if is_password else press, may_echo=key.is_signal)
        self._text_id = text_id if press.is_typed else None
        if not type_ahead:
            driver.answer_due = driver.now + driver.clock.pacing.answer_time
            if code == ESCAPE:  # whose pause only counts from when the program has it
                yield from self._wait_until_taken(awaits_rest=False)
        return True

    def paste(self, text: str) -> Waiting:
        """Send text at once, marked as pasted if the program has asked for that."""

        def pasted() -> bytes:
            # Without its escapes, text cannot end the paste and go on as keys.
            data = re.sub("\r?\n", "\r", text.replace("\x1b", "")).encode(errors="replace")
            is_bracketed = BRACKETED_PASTE in self._display.screen.modes
            return b"\x1b[200~%b\x1b[201~" % data if is_bracketed else data

        return self.send(pasted)

    def send(self, data_now: Callable[[], bytes]) -> Waiting:
        """Send bytes when the program can take them. `data_now` is asked only then."""
        yield from self._wait_until_taken()
        yield from self.wait_for_reader()
        return (yield from self._send_for_an_answer(data_now, None))

    def use_mouse(self, gesture: Gesture, targets: tuple[Target, ...]) -> Waiting:
        """Text that is a target is given a moment to appear."""
        yield from self._wait_until_taken()
        yield from self.wait_for_reader()
        positions = []
        for target in targets:
            positions.append((yield from self._locate(target)))

        def report() -> bytes:
            try:
                return gesture.report(self._display.screen.modes, positions)
            except ValueError as error:
                raise InputError(f"{self._driver.name} cannot take that: {error}") from None

        return (yield from self._send_for_an_answer(report, KeyPress(None)))

    def resize(self, size: Size) -> Waiting:
        def resize() -> None:
            self._display.resize(size)
            self._terminal.resize(size)

        return self._signal(resize)

    def signal(self, number: int) -> Waiting:
        return self._signal(lambda: send_signal([self._driver.program.pid], number))

    def has_all_been_read(self) -> bool:
        """The terminal does not count a line that has no Enter yet, but we know of such a line."""
        may_be_waiting = self._has_unread_secret and not is_ready_for_keys(self._driver)
        return not (self._terminal.unread() or may_be_waiting)

    def pause(self, duration: int) -> Waiting:
        self._is_hurried &= not duration
        return self._driver.sleep(duration)

    def wait_for_reader(self, place: object = None, *, is_enter: bool = False) -> Waiting:
        driver, is_hidden = self._driver, self._display.is_hidden
        if not driver.is_running or is_ready_for_keys(driver):
            self._nobody_reads = self._has_unread_secret = False
            return driver.is_running
        if self._has_unread_secret if is_hidden else self._nobody_reads:
            return False
        timeout = pacing.HIDDEN_READER_TIMEOUT if is_hidden else pacing.READER_TIMEOUT
        is_read = yield from driver.wait(somebody_reads_keys(driver, is_enter=is_enter), timeout)
        if driver.is_running and not is_read:
            self._has_unread_secret |= is_hidden
            cause = f"the program read no key for {timeout / SECOND:g} s; it is typed all the same"
            warn(f"{place or driver.name}: {cause}")
        self._nobody_reads = not is_ready_for_keys(driver)
        return is_read

    def _wait_until_taken(self, *, awaits_rest: bool = True) -> Waiting:
        """A shown key that follows a pause is on time as it is."""
        driver = self._driver
        if self._display.is_hidden:
            timeout = pacing.TAKE_TIMEOUT
        else:
            timeout = driver.clock.pacing.take_timeout * self._is_hurried
        self._nobody_takes &= bool(self._terminal.unread())
        if timeout and not self._nobody_takes:
            driver.catch_up()
            awaits_rest &= not _ONLY_MOVES.fullmatch(driver.last_input or b"")
            taken = previous_key_is_taken(driver, awaits_rest=awaits_rest)
            self._nobody_takes = not (yield from driver.wait(taken, timeout))
        return not self._nobody_takes

    def _locate(self, target: Target) -> Generator[None, None, Position]:
        screen = self._display.screen
        if not isinstance(target, Match | tuple):
            pattern = target

            def found() -> Match | None:
                return next(matches(self._display.snapshot(), pattern), None)

            yield from self._driver.wait(holds(found), pacing.TARGET_TIMEOUT)
            if not (match := found()):
                if not self._driver.is_running:
                    return 0, 0  # which is never sent
                raise InputError("it is not on the screen")
            target = match
        x, y = target.middle if isinstance(target, Match) else target
        if not (0 <= x < screen.columns and 0 <= y < screen.height):
            size = f"{screen.columns}x{screen.height}"
            raise InputError(f"{x, y} is not a column and a row, from 0, of a screen of {size}")
        return x, y

    def _signal(self, send: Callable[[], None]) -> Waiting:
        driver = self._driver
        yield from driver.settle()  # a program that is loading would miss the signal
        if not driver.is_running:
            return False
        self._display.note_input()
        send()
        driver.answer_due = driver.now + driver.clock.pacing.answer_time
        driver.step(driver.now)
        return True

    def _send_for_an_answer(self, data_now: Callable[[], bytes], press: KeyPress | None) -> Waiting:
        driver = self._driver
        if not driver.is_running:
            return False
        yield from self._send(data_now(), press)
        self._text_id, driver.answer_due = None, driver.now + driver.clock.pacing.answer_time
        return True

    def _send(self, data: bytes, press: KeyPress | None, *, may_echo: bool = False) -> Waiting:
        driver, terminal = self._driver, self._terminal
        # What is typed while hidden must not get into the picture as the terminal's own echo.
        may_echo = may_echo or not self._display.is_hidden or is_ready_for_keys(driver)
        driver.last_input, self._is_hurried = data, True
        self._display.note_input(press)
        self.has_hidden_keys = self._display.is_hidden

        def is_all_sent() -> bool:
            nonlocal data
            while data and driver.is_running:
                with nullcontext() if may_echo else terminal.without_echo():
                    if not (count := terminal.send(data[:_CHUNK])):
                        return False
                data = data[count:]
                driver.step(driver.now)
            return True

        is_sent = yield from driver.wait(comes_true(driver, is_all_sent), pacing.READER_TIMEOUT)
        if driver.is_running and not is_sent:
            raise InputError(f"{driver.name} has stopped reading, with {len(data):,} bytes unsent")
        return is_sent
