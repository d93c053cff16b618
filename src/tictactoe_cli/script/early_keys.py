"""Catches a password that was typed before its prompt, and that the terminal has therefore shown.

A key is early if the terminal echoes it while nothing reads it. That is harmless, and usual in a
tape, unless the command then asks for a password. We see that in two ways:

- The command waits for a line with the echo off, as `getpass` and `sudo` do.
- It prints a prompt that names a password, and takes the early keys for itself. `read -s` can do
  that between two of our looks at the terminal.
"""

import re
from collections import deque

from ..driver.conditions import is_ready_for_keys
from ..driver.driver import Driver
from ..driver.thread_activity import Activity
from .steps import Place, Press
from .words import StepError

_PROMPT = re.compile(
    rb"(?i)(?:pass(?:word|phrase|code)|secret|token|(?<![a-z])pin)(?![a-z])[^\n]{0,80}?(?::|\*\*)"
)
_LONGEST_PROMPT = 100


class EarlyKeys:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._lines: deque[Place] = deque()
        """For each line that was entered early, where its text is typed."""
        self._unfinished: Place | None = None
        """The same for a line that has no Enter yet."""
        self._suspect: Place | None = None
        """What was early when a prompt for a password was printed."""
        self._output = b""
        driver.display.listen_for_output(self._read)
        driver.checks.append(self.check)

    @property
    def first(self) -> Place | None:
        """Where the first text is typed that may still prove to be a password."""
        return next(filter(None, [*self._lines, self._unfinished]), None)

    @property
    def is_line_early(self) -> bool:
        """Whether any of the line that is being typed has come early."""
        return self._unfinished is not None

    def note(self, step: Press) -> None:
        """`step` is shown, and is about to be sent without waiting for a reader."""
        if step.key.sent == "\r":
            self._lines.extend(filter(None, [self._unfinished]))
            self._unfinished = None
        elif not self._unfinished and step.key.sent.isprintable():
            is_early = self._driver.terminal.echoes_lines and not is_ready_for_keys(self._driver)
            self._unfinished = step.place if is_early else None

    def note_command(self) -> None:
        """A shell has started the oldest early line as a command."""
        if self._lines:
            self._lines.popleft()
        if not self.first:  # so no command took any
            self._suspect = None

    def note_prompt(self) -> None:
        """A shell is back at its prompt, so the keys that are left are its own."""
        self.check(has_ended=True)
        self._lines.clear()
        self._unfinished = self._suspect = None

    def check(self, *, has_ended: bool = False) -> None:
        driver, terminal = self._driver, self._driver.terminal
        hides_line = terminal.reads_lines and not terminal.echoes_lines
        if not (place := self._suspect or (hides_line and self.first)) or terminal.unread():
            return
        if has_ended or driver.status is not None:
            has_asked = bool(self._suspect and self._lines)
        else:
            activity = driver.clock.activity()
            is_reading = activity & (Activity.KEYS | Activity.UNKNOWN)
            is_ours = hides_line or self._lines
            has_asked = bool(is_reading and is_ours and Activity.RUNNING not in activity)
        if has_asked:
            raise StepError(
                f"{place}: these keys were typed before the program asked for a password, so the "
                "terminal showed them. Put a Wait for the prompt before them, such as "
                "Wait /Password/"
            )

    def _read(self, output: bytes) -> None:
        if self._suspect or not (self._lines or self._unfinished):
            self._output = b""
            return
        self._output = self._output[-_LONGEST_PROMPT:] + output
        if _PROMPT.search(self._output):
            self._suspect = self.first
