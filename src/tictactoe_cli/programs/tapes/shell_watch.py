"""Follows a tape's shell by its marks: which command runs, how it ends, and when it is back."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...errors import warn
from ...errors.messages import option_name, redacted
from ...frames.text import shortened
from .. import pacing
from ..driver.conditions import Condition, either, is_ready_for_keys, screen_is_still
from ..driver.driver import Driver
from ..driver.foreground import job_is_in_front, may_wait_for_keys, shell_waits_for_keys
from ..process.thread_activity import UNPREDICTABLE, Activity
from ..script.steps import Place, Press
from ..script.words import StepError
from .shell_marks import Ended, Missing, Started, mark_in

# A command that the tape ends with Ctrl+C, or puts aside with Ctrl+Z, has not failed.
_HARMLESS = {0, 130, 146, 148}
_CLEAR = re.compile(
    r"(?:.*(?:[;&|({]|\bthen\b))?\s*(?:tput\s+)?(?:clear|reset)(?:\s+-\w+)*\s*(?P<rest>[;&|)}#].*|$)"
)
"""A line's last command that clears the screen."""
_NOTHING_MORE = re.compile(r"[\s;)}]*(?:#.*)?")
_LONGEST_LINE = 4096
_CANCELS_THE_LINE = ("\x03", "\x15")  # Ctrl+C and Ctrl+U


@dataclass(eq=False, repr=False)
class ShellCommand:
    place: Place
    text: str | None
    """None if it is hidden."""
    is_missing: bool = False
    has_ended_hidden: bool = False
    failure: int | None = None
    """Its exit status, if it has failed."""

    def message(self, what: str, part: str = "") -> str:
        """The one place where a command gets into a message. Of a hidden one, only its line does.

        It is masked before it is shortened, as half a secret would match no mask.
        """
        if self.text is None:
            return f"{self.place}: a hidden command {what}"
        return f"{self.place}: `{shortened(redacted(part or self.text), 60)}` {what}"


class HiddenClear(NamedTuple):
    """A hidden line that has a `clear` in it."""

    place: Place
    is_last: bool
    """Whether nothing follows the `clear`."""
    clears_before: int


class _Entered(NamedTuple):
    place: Place
    text: str


class ShellWatch:
    def __init__(
        self, driver: Driver, start: Place, hidden_flag: Path, *, check: bool, strict: bool
    ) -> None:
        self._driver, self._display = driver, driver.display
        self._check, self._strict = check, strict
        self.on_return: Callable[[ShellCommand], None] = lambda command: None
        """Called when the shell is back at its prompt after a command."""
        self.running: ShellCommand | None = None
        self._hidden_flag = hidden_flag
        self.hidden_clear: HiddenClear | None = None
        """The last keys, if they were such a line."""
        self._line, self._line_place = "", start
        """What has been typed since the last Enter, and where that began."""
        self._entered: deque[_Entered] = deque()
        """The lines that the shell has yet to start."""
        self._is_line_hidden = self._is_flagged = False
        self._returning: ShellCommand | None = None
        """A command that has ended, until the shell is seen at its prompt."""
        self._is_turn_open = False
        """Whether the shell has got a line, or a command has ended, since the last key."""
        self._error: tuple[str, str] | None = None
        """Its cause and its option."""
        driver.display.on_control = self._on_control
        driver.checks.append(self._after_step)

    def note_key(self, step: Press) -> None:
        """`step` is about to be sent."""
        sent, is_hidden = step.key.sent, self._display.is_hidden
        self._after_step()
        self.hidden_clear = None
        if not self._line:
            self._line_place = step.place
        self._flag_if_hidden()
        if sent.isprintable():
            self._line += sent
            self._is_line_hidden |= is_hidden
        elif sent == "\x7f":
            self._line = self._line[:-1]
        elif sent == "\r":
            if clear := is_hidden and _CLEAR.match(self._line[-_LONGEST_LINE:]):
                is_last = bool(_NOTHING_MORE.fullmatch(clear["rest"]))
                self.hidden_clear = HiddenClear(self._line_place, is_last, self._display.clears)
            if not (self.running and is_ready_for_keys(self._driver)):
                self._entered.append(_Entered(self._line_place, self._line))
            self._is_turn_open = True
        if sent == "\r" or sent in _CANCELS_THE_LINE:
            self._line = ""

    def _flag_if_hidden(self) -> None:
        """From a hidden key until a shown line begins at the prompt, the shell keeps no history.

        Even a key for a command counts, as the shell gets whatever that leaves unread.
        """
        is_kept = self._is_flagged and bool(self._is_line_hidden or self.running)
        is_flagged = self._display.is_hidden or is_kept
        if is_flagged and not self._is_flagged:
            self._hidden_flag.touch()
        elif self._is_flagged and not is_flagged:
            self._hidden_flag.unlink(missing_ok=True)
        self._is_flagged = is_flagged

    # Conditions

    def turn_is_known(self) -> Condition:
        """It is known who gets the next key: a command, or the shell at its prompt."""
        driver, is_open, self._is_turn_open = self._driver, self._is_turn_open, False
        while is_open and not self.running:
            # A bash before 4.4 does not mark the start of a subshell.
            if job_is_in_front(driver) or self.is_at_prompt():
                return
            yield self._next_look()

    def return_is_noted(self) -> Condition:
        """If a command has ended, the shell has been seen at its prompt since."""
        while self._returning and not (self.running or self.is_at_prompt()):
            yield self._next_look()

    def is_at_prompt(self) -> bool:
        """The shell runs no command, has read all keys, and has drawn what it has to.

        The first time that this holds after a command, `on_return` is called.
        """
        if self.running or not shell_waits_for_keys(self._driver):
            return False
        if command := self._returning:
            self._returning = None
            self._entered.clear()
            self.on_return(command)
        return True

    def waits_for_keys(self) -> bool:
        """The shell is at its prompt, or its command reads keys."""
        return self.is_at_prompt() or self._command_reads_keys()

    def prompt_is_back(self, command_has_prompt: Callable[[], bool]) -> Condition:
        """The shell is at its prompt, or a command that reads keys shows one of its own."""
        while not (self.is_at_prompt() or (self._command_reads_keys() and command_has_prompt())):
            yield self._next_look()

    def command_is_done(self) -> Condition:
        """The shell is at its prompt, or its command fills the screen or only waits for keys."""

        def waits_for_keys() -> bool:
            driver, activity = self._driver, self._driver.activity()
            is_still = driver.now >= self._display.changed_at + pacing.STILL_AT_THE_END
            is_idle = Activity.RUNNING not in activity and (
                is_still or not activity & UNPREDICTABLE
            )
            return self._display.screen.is_alternate or is_idle

        return self.prompt_is_back(waits_for_keys)

    def screen_is_final(self) -> Condition:
        """The shell is at its prompt, or its command cannot go on by itself, or has been still."""
        driver = self._driver
        is_idle = self.prompt_is_back(lambda: not driver.activity() & UNPREDICTABLE)
        return either(is_idle, screen_is_still(driver, pacing.STILL_AT_THE_END))

    def _command_reads_keys(self) -> bool:
        is_in_front = self.running or job_is_in_front(self._driver)
        return bool(is_in_front) and may_wait_for_keys(self._driver)

    def _next_look(self) -> int:
        """A command's end comes with a mark, and the shell's rest after it with no sign."""
        is_soon = not self.running and self._returning
        return self._driver.now + (pacing.FIRST_LOOK if is_soon else pacing.LOOK_INTERVAL)

    # Marks

    def _after_step(self) -> None:
        if self._error:
            raise self._driver.error(self._error[0], StepError, option=self._error[1])
        if self._returning:
            self.is_at_prompt()

    def _on_control(self, control: str) -> None:
        match mark_in(control), self.running:
            case Started(text), None:
                self._start(text)
            case Missing(name), ShellCommand() as command if name or not command.is_missing:
                self._report_missing(command, name)
            case Ended() as ended, ShellCommand() as command:
                self._end(command, ended)

    def _end(self, command: ShellCommand, ended: Ended) -> None:
        self.running, self._returning, self._is_turn_open = None, command, True
        command.failure = None if ended.status in _HARMLESS else ended.status
        command.has_ended_hidden = self._display.is_hidden
        self._is_line_hidden &= bool(self._line)
        if command.is_missing or not command.failure:
            return
        if ended.was_not_found:
            self._report_missing(command, "")
        else:
            cause = command.message(f"failed with status {ended.status}")
            self._report(cause, "strict", self._strict)

    def _start(self, text: str) -> None:
        line = self._entered.popleft() if self._entered else _Entered(self._line_place, "")
        if not text:  # bash does not say what it runs, and a line may have been completed or edited
            text = self._line_above_cursor()
            text = (
                line.text.strip()
                if line.text.strip() and text.endswith(line.text.strip())
                else text
            )
        is_hidden = self._is_line_hidden or self._display.is_hidden
        self.running = ShellCommand(line.place, None if is_hidden else text)

    def _report_missing(self, command: ShellCommand, name: str) -> None:
        command.is_missing = True
        cause = command.message("was not found", name)
        if self._check:
            self._report(f"{cause}; {option_name('check', False)} accepts that", "check", True)
        else:
            self._report(cause, "strict", self._strict)

    def _report(self, cause: str, option: str, is_error: bool) -> None:
        """An error is raised only after this step, when the screen has all of the output."""
        if not is_error:
            warn(cause)
        elif not self._error:
            self._error = cause, option

    def _line_above_cursor(self) -> str:
        """Without the usual prompt."""
        screen = self._display.screen
        above = sum(line.rows[0] < screen.y for line in screen.view().lines())
        return "".join(self._display.lines()[:above][-1:]).removeprefix("> ").strip()
