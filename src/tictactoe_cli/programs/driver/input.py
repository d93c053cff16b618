"""Sends keys, text and the mouse to a program, each when input_pacer.py says that it is time."""

import re
import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext

from ...base.patterns import AnyPattern
from ...frames.emulator.private_modes import BRACKETED_PASTE
from ...frames.frame import Size
from ...frames.key_encoding import code_of, sends_signal
from ...frames.key_names import distinct_code
from ...frames.keyboard import Key
from ...frames.search import Match, Position, matches
from ...timeline.events import KeyPress
from .. import pacing
from ..process.program import send_signal
from ..process.pseudo_terminal import MAX_LINE, ends_line, lines_in
from ..process.thread_activity import Activity
from .conditions import ESCAPE, comes_true, holds
from .driver import Driver, Waiting, finish
from .input_pacer import InputPacer
from .mouse import Gesture

Target = AnyPattern | Match | Position
"""Text or a pattern to find, or a place that is known."""

_CHUNK = 1024
_WAKING_KEYS = b"\r\n\x04\x03\x1a\x1c"  # they end a line, or send a signal
_SIGNAL_KEYS = {b"\x03": signal.SIGINT, b"\x1c": signal.SIGQUIT}


class InputError(Exception):
    """Why an input cannot be sent. It quotes nothing, so the caller decides what may be named."""


class Sender:
    """Each method returns False if the program has ended before it could be sent anything."""

    def __init__(self, driver: Driver) -> None:
        self._driver, self._display, self._terminal = driver, driver.display, driver.terminal
        self.pacer = InputPacer(driver)
        self._text_id: object = None
        """That of the last key, if it was a letter."""
        self.has_hidden_keys = False
        """Whether the last input was hidden."""

    def press(self, key: Key, text_id: object) -> Waiting:
        """`text_id` is equal for the letters of one text, and names them in a warning."""
        driver, terminal, screen = self._driver, self._terminal, self._display.screen
        press = KeyPress(distinct_code(key), text_id)
        is_next_letter = press.is_typed and text_id == self._text_id
        if self.pacer.is_hurried or not sends_signal(key, screen):
            yield from self.pacer.wait_until_taken(awaits_rest=not is_next_letter)
        is_read = sends_signal(key, screen) or (yield from self.pacer.wait_for_reader(text_id))
        if not driver.is_running:
            return False
        try:  # only now, since what a key sends depends on the program's modes
            code = code_of(key, screen)
        except ValueError as error:
            raise InputError(f"{driver.name} {error}") from None
        is_password = press.is_typed and terminal.reads_lines and not (terminal.echoes and is_read)
        yield from self._send(code, None if is_password else press, is_read=is_read)
        self._text_id = text_id if press.is_typed else None
        if (plain := key.sent.encode(errors="replace")) != ESCAPE:
            driver.last_input = plain  # Enter ends a line, and an arrow moves, in any protocol
        if code == ESCAPE:  # whose pause only counts from when the program has it
            yield from self.pacer.wait_until_taken(awaits_rest=False)
        return True

    def continue_typing(self, text: str, at: int) -> int:
        """Go on with a text that has no pauses, for as long as each letter is taken at once.

        It gives the index from which `press` must go on, which always gets the last letter. This
        costs far less, above all since the program's output is read only now and then.
        """
        driver, screen, start = self._driver, self._display.screen, at
        while self._text_id and at < len(text) - 1 and text[at].isprintable():
            is_taken = self.pacer.is_taken_at_once()
            if at == start or driver.clock.now() >= driver.now + pacing.READ_INTERVAL:
                finish(driver.step(driver.clock.now()))
            if not is_taken or self._display.has_asked or self._terminal.collects_or_echoes:
                break
            if not self._terminal.send(code_of(Key(text[at]), screen)):
                break
            at += 1
        driver.read_output()
        return at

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
        is_read = yield from self.pacer.wait()
        if is_running := self._driver.is_running:
            yield from self._send(data_now(), None, is_read=is_read)
        return is_running

    def use_mouse(self, gesture: Gesture, targets: tuple[Target, ...]) -> Waiting:
        """Text that is a target is given a moment to appear."""
        driver, positions = self._driver, []
        yield from self.pacer.wait()
        for target in targets:
            positions.append((yield from self._locate(target)))
        is_read = yield from self.pacer.wait_for_reader()
        if not driver.is_running:
            return False
        try:
            report = gesture.report(self._display.screen.modes, positions)
        except ValueError as error:
            raise InputError(f"{driver.name} cannot take that: {error}") from None
        yield from self._send(report, KeyPress(None), is_read=is_read)
        return True

    def resize(self, size: Size) -> Waiting:
        def resize() -> None:
            self._display.resize(size)
            self._terminal.resize(size)

        return self._signal(resize)

    def signal(self, number: int) -> Waiting:
        self._driver.signals_sent.add(number)
        return self._signal(lambda: send_signal([self._driver.pid], number))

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
        self._note_input()
        send()
        self._expect_answer()
        yield from driver.step(driver.now)
        return True

    def _note_input(self, press: KeyPress | None = None) -> None:
        self._driver.frames.note_input(press)
        self._display.note_input()

    def _expect_answer(self) -> None:
        self._driver.answer_due = self._driver.now + self._driver.pacing.answer_time

    def _send(self, data: bytes, press: KeyPress | None, *, is_read: bool) -> Iterator[None]:
        """Where the terminal collects or echoes lines, each line waits for a reader of its own."""
        driver = self._driver
        self._note_input(press)
        self.has_hidden_keys, self._text_id = self._display.is_hidden, None
        start = 0
        while start < len(data) and driver.is_running:
            if start:
                if self._terminal.collects_or_echoes and ends_line(data[start - 1 : start]):
                    yield from self.pacer.wait_until_taken()
                is_read = yield from self.pacer.wait_for_reader()
            if self._terminal.loses_some_of(data, start):
                raise InputError(
                    f"the terminal keeps only {MAX_LINE:,} bytes of a line for {driver.name}, "
                    "which reads whole lines. Send shorter lines, or give the text in a file"
                )
            part = data[start : start + _CHUNK]
            part = lines_in(part)[0] if self._terminal.collects_or_echoes else part
            part, may_echo = self._with_echo(part) if is_read else (part, False)
            driver.last_input, self.pacer.is_hurried = part, True
            driver.signals_sent.update(sent for key, sent in _SIGNAL_KEYS.items() if key in part)
            if not (yield from self._write(part, may_echo)) and driver.is_running:
                unsent = f"{len(data) - start:,} bytes unsent"
                raise InputError(f"{driver.name} has stopped reading, with {unsent}")
            start += len(part)
        self._expect_answer()

    def _with_echo(self, line: bytes) -> tuple[bytes, bool]:
        """What to send of a line that has a reader, and whether the terminal may echo that.

        Hidden text is echoed only where the system itself says who reads. The key that ends it
        always is: a reader that wakes while we have the echo off may keep it off for good.
        """
        driver, text = self._driver, line.rstrip(_WAKING_KEYS)
        if not (text and self._display.is_hidden and self._terminal.echoes):
            return line, True
        is_sure = driver.program.processes.shows_waits and Activity.KEYS in driver.activity()
        return (line, True) if is_sure else (text, False)

    def _write(self, data: bytes, may_echo: bool) -> Waiting:
        driver, terminal = self._driver, self._terminal

        def is_all_sent() -> bool:
            nonlocal data
            while data and driver.is_running:
                with nullcontext() if may_echo else terminal.without_echo():
                    if not (count := terminal.send(data)):
                        return False
                data = data[count:]
                if data:
                    finish(driver.step(driver.now))
            return True

        is_sent = is_all_sent() or (
            yield from driver.wait(comes_true(driver, is_all_sent), pacing.READER_TIMEOUT)
        )
        yield from driver.step(driver.now)
        return is_sent
