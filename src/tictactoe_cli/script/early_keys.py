"""Catches a password that was typed before its prompt, and that the terminal has therefore shown.

A key is early if the terminal echoes it while nothing reads it. That is harmless, and usual in a
tape, unless the command then asks for a password. We see that in two ways:

- The command waits for a line with the echo off, as `getpass` and `sudo` do.
- It prints a prompt that names a password, and takes the early keys for itself. `read -s` can do
  that between two of our looks at the terminal.

The run then fails, unless the script waits for that prompt and answers it. In that case the early
keys were meant for something else, such as a user's name.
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


class EarlyPasswordError(StepError):
    """It comes without the screen and the frames, which show the password."""


class EarlyKeys:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._lines: deque[Place] = deque()
        """For each line that was entered early, where its text is typed."""
        self._unfinished: Place | None = None
        """The same for a line that has no Enter yet."""
        self._suspect: Place | None = None
        """What was early when a prompt for a password was printed."""
        self._exposed: Place | None = None
        """What was early when the command was seen to wait for a password."""
        self._has_waited = self._expects_password = False
        self._output = b""
        driver.display.listen_for_output(self._read)
        driver.checks.append(self._look)
        driver.last_checks.append(self.conclude)

    @property
    def first(self) -> Place | None:
        """Where the first text is typed that may still prove to be a password."""
        return next(filter(None, [*self._lines, self._unfinished]), None)

    @property
    def is_line_early(self) -> bool:
        """Whether any of the line that is being typed has come early."""
        return self._unfinished is not None

    def note_key(self, step: Press) -> None:
        """`step` is about to be sent."""
        driver, sent = self._driver, step.key.sent
        self._look()
        if self._exposed and self._has_waited and sent.isprintable() and not self._unfinished:
            self._forget()
        self._raise_if_exposed()
        if sent == "\r":
            self._lines.extend(filter(None, [self._unfinished]))
            self._unfinished = None
        elif sent.isprintable() and not (self._unfinished or driver.display.is_hidden):
            is_early = driver.terminal.echoes and not is_ready_for_keys(driver)
            self._unfinished = step.place if is_early else None

    def note_wait(self) -> None:
        """A wait for some text has been met."""
        self._look()
        self._has_waited = bool(self._exposed)

    def note_command(self, *, was_early: bool, reads_password: bool) -> None:
        """A shell has started a command, whose own text may tell that it reads a password."""
        if was_early and self._lines:
            self._lines.popleft()
        if not self.first:  # so no command took any
            self._suspect = None
        self._expects_password = reads_password

    def note_prompt(self) -> None:
        """A shell is back at its prompt, so the keys that are left are its own."""
        self._look(has_ended=True)
        self._raise_if_exposed()
        self._forget()

    def conclude(self) -> None:
        """The script will answer no more prompts."""
        self._look()
        self._raise_if_exposed()

    def _look(self, *, has_ended: bool = False) -> None:
        driver, terminal = self._driver, self._driver.terminal
        if self._exposed or not (first := self.first):
            return
        hides_line = terminal.reads_lines and not terminal.echoes
        if self._expects_password:
            self._suspect = self._suspect or first
        if not (self._suspect or hides_line) or terminal.unread():
            return
        if has_ended or driver.status is not None:
            has_asked = bool(self._suspect and self._lines)
        else:
            activity = driver.clock.activity()
            is_reading = activity & (Activity.KEYS | Activity.UNKNOWN)
            has_taken = hides_line or self._lines
            has_asked = bool(is_reading and has_taken and Activity.RUNNING not in activity)
        self._exposed = (self._suspect or first) if has_asked else None

    def _raise_if_exposed(self) -> None:
        if place := self._exposed:
            self._forget()
            raise EarlyPasswordError(
                f"{place}: these keys were typed before the program asked for them, so the "
                "terminal showed them. It then asked for a password. Put a Wait for their prompt "
                "before them, such as Wait /Password/, or wait_for in a test"
            )

    def _forget(self) -> None:
        self._lines.clear()
        self._unfinished = self._suspect = self._exposed = None
        self._has_waited = False

    def _read(self, output: bytes) -> None:
        if self._suspect or not self.first:
            self._output = b""
            return
        self._output = self._output[-_LONGEST_PROMPT:] + output
        if _PROMPT.search(self._output):
            self._suspect = self.first
