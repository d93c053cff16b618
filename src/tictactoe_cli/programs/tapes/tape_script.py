"""A tape from its first prompt to its end. The interpreter carries out all but vhs's own steps."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ...errors import warn
from ...frames.frame import Frame
from .. import pacing
from ..driver import conditions
from ..driver.driver import Driver
from ..driver.foreground import has_jobs
from ..script.interpreter import Interpreter, Rules
from ..script.steps import Place, Press, Show, Sleep
from ..script.words import StepError
from ..time_units import SECOND
from .plan import Plan
from .screens import Reason, Screens
from .shell_watch import ShellCommand, ShellWatch
from .steps import (
    EndOfCommand,
    Screenshot,
    Scroll,
    TapeStep,
    WaitForPrompt,
    last_hide,
    with_places,
)

_ON_TIME = Rules(
    busy_limit_shown=pacing.BUSY_LIMIT_IN_A_TAPE,
    busy_limit_hidden=pacing.BUSY_LIMIT_WHILE_HIDDEN,
    is_tape=True,
)
"""A program that computes does not hold up the picture."""
_FOR_A_GOLDEN = Rules(is_tape=True)
"""A screen must not depend on the machine's speed, so the tape waits for the program."""


class TapeScript:
    def __init__(
        self,
        plan: Plan,
        driver: Driver,
        screens: Screens,
        stored: Mapping[str, Frame],
        hidden_flag: Path,
        on_command: Callable[[], None],
    ) -> None:
        """`stored` has the screens of the tape's golden, if it has one."""
        tape, running = plan.tape, plan.running
        self._tape, self._running, self._screens = tape, running, screens
        self._driver, self._display, self._on_command = driver, driver.display, on_command
        self._interpreter = Interpreter(driver, _FOR_A_GOLDEN if running.golden else _ON_TIME)
        self._shell = ShellWatch(
            driver, tape.place_of(), hidden_flag, check=running.check, strict=running.strict
        )
        self._shell.on_return = self._on_return
        self._interpreter.why_no_more_comes = self._how_the_command_ended
        self._ended: ShellCommand | None = None
        """The command after which the prompt is back, until the next key."""
        self._prompt: str | None = None
        """The one at which the last command was typed."""
        self._with_scrollback = {p for p, file in plan.options.items() if file.running.scrollback}
        self._takes_end = bool(self._with_scrollback & plan.outputs.keys())
        self._has_idle = any(file.running.idle for file in [plan.shared, *plan.options.values()])
        self._hidden_screenshots: list[Screenshot] = []
        self._has_hurried = False
        """Whether the last key came with no pause in which to answer it."""
        self._is_first_key = True
        """Whether the next key is the first of its command."""
        self._golden = None
        if running.golden:
            from .golden_screens import GoldenScreens

            self._golden = GoldenScreens(plan, driver, self._shell, screens, stored)

    def run(self, summary: list[str]) -> Iterator[None]:
        self._display.hide()
        yield from self._interpreter.input.pacer.wait_for_reader()
        self._display.show()
        place, ending = self._tape.place_of(), last_hide(self._tape.steps)
        for step, place in with_places(self._tape.steps):
            yield from self._golden.before(step, place) if self._golden else ()
            began_ms = self._driver.frames.shown_ms
            yield from self._carry_out(step)
            self._note_pause(step, began_ms)
            if step is ending:
                self._take_end()
            yield from self._golden.after(step, place) if self._golden else ()
            yield
        yield from self._interpreter.pause_to_look()
        with self._driver.frames.paused():
            yield from self._let_commands_end()
            if self._golden:
                yield from self._golden.finish(place)
        if not ending:
            self._take_end()
        summary += self._driver.summary()
        self._stop()

    def _carry_out(self, step: TapeStep) -> Iterator[None]:
        driver, display, interpreter = self._driver, self._display, self._interpreter
        match step:
            case Press():
                yield from self._press(step)
            case EndOfCommand():
                if self._has_hurried:
                    yield from self._settle_briefly()
                self._has_hurried, self._is_first_key = False, True
                self._on_command()
                if not display.is_hidden:
                    self._screens.take(Reason.COMMAND)
            case Screenshot():
                yield from interpreter.settle()
                if display.is_hidden:  # as in vhs, it is of the next screen that is shown
                    self._hidden_screenshots.append(step)
                else:
                    yield from self._take_screenshot(*step)
            case Scroll(rows_back, pause):
                display.screen.scroll_back(rows_back)
                yield from self._carry_out(Sleep(pause))
            case Sleep(pause):
                until = driver.now + pause
                yield from interpreter.carry_out(step)
                if driver.status is not None:  # the last screen stays after an `exit`
                    display.advance(max(until, driver.now))
            case WaitForPrompt(wait):
                is_back = self._shell.prompt_is_back(lambda: interpreter.sees(wait))
                yield from interpreter.wait(is_back, wait, "Wait for the prompt")
            case Show():
                yield from self._wait_for_clear()
                yield from interpreter.carry_out(step)
                while self._hidden_screenshots:
                    yield from self._take_screenshot(*self._hidden_screenshots.pop(0))
            case _:
                yield from interpreter.carry_out(step)

    def _press(self, step: Press) -> Iterator[None]:
        yield from self._interpreter.pause_to_look()
        if self._golden and self._is_first_key and not self._display.is_hidden:
            yield from self._driver.settle(pacing.AT_REST, pacing.BUSY_LIMIT_FOR_A_CHECK)
        if not step.key.is_signal:
            yield from self._wait_for_turn(step)
        yield from self._golden.catch_up() if self._golden else ()
        self._shell.note_key(step)
        if self._with_scrollback and (self._ended or self._prompt is None):
            self._prompt = self._display.snapshot().lines[self._display.screen.y]
        self._ended = None
        yield from self._interpreter.carry_out(step)
        self._has_hurried, self._is_first_key = not step.pause, False

    def _wait_for_turn(self, step: Press) -> Iterator[None]:
        """Let the shell or its command get ready, so that we know which of them gets the key."""
        driver, shell = self._driver, self._shell
        while driver.is_running:
            yield from driver.wait(shell.turn_is_known(), pacing.TAKE_TIMEOUT)
            command = shell.running
            yield from self._interpreter.input.pacer.wait_for_reader(step.place)
            driver.read_output()  # the reader may be the shell, whose mark is unread
            if shell.running is command:
                return

    def _wait_for_clear(self) -> Iterator[None]:
        """Before `Show`. A hidden line that has a `clear` is not meant to be seen."""
        driver, display, shell = self._driver, self._display, self._shell
        if not (display.is_hidden and (line := shell.hidden_clear) and driver.is_running):
            return
        shell.hidden_clear = None
        timeout, is_done = self._tape.wait_timeout, shell.command_is_done()

        def is_cleared() -> bool:
            return display.clears > line.clears_before

        if not line.is_last:  # what follows may be a server
            is_done = conditions.either(is_done, conditions.holds(is_cleared))
        if not (yield from driver.wait(is_done, timeout)) and driver.is_running:
            cause = f"has not ended after {timeout / SECOND:g} s (Set WaitTimeout gives it longer)"
            raise _uncleared(line.place, cause)
        if not (is_cleared() or (shell.running and driver.is_running)):
            raise _uncleared(line.place, "has ended before its clear")

    def _let_commands_end(self) -> Iterator[None]:
        """The last command may clean up, or prove to be unknown."""
        driver, shell = self._driver, self._shell
        yield from driver.settle(pacing.AT_REST, pacing.BUSY_LIMIT_WHILE_HIDDEN)
        if self._display.is_hidden and self._interpreter.input.has_hidden_keys:
            yield from driver.wait(shell.command_is_done(), self._tape.wait_timeout)
        shell.is_at_prompt()  # which notes a return that has not been seen yet

    def _stop(self) -> None:
        driver, command = self._driver, self._shell.running
        if self._running.check and driver.status is not None and driver.status < 0:
            driver.check_status()
        has_others = command or has_jobs(driver)
        if driver.close(asks_if_at_work=bool(has_others) and not self._tape.is_cut_short):
            if command and driver.status is None:
                warn(command.message("was still running at the end of the tape, and was stopped"))
            else:
                warn(f"{self._tape.name}: what the tape left in the background was stopped")

    def _settle_briefly(self) -> Iterator[None]:
        is_hidden = self._display.is_hidden
        limit = pacing.BUSY_LIMIT_WHILE_HIDDEN if is_hidden else pacing.BUSY_LIMIT_IN_A_TAPE
        yield from self._driver.settle(pacing.AT_REST, limit)

    def _on_return(self, command: ShellCommand) -> None:
        self._ended = command
        if self._golden:
            self._golden.take_prompt(command)

    def _how_the_command_ended(self) -> str:
        if not (command := self._ended) or has_jobs(self._driver):
            return ""
        status = f" with status {command.failure}" * bool(command.failure)
        return f"the command of line {command.place.line} has exited{status}"

    def _note_pause(self, step: TapeStep, began_ms: int) -> None:
        if self._has_idle and (pause := getattr(step, "pause", 0)):
            driver, now_ms = self._driver, self._driver.frames.shown_ms
            if not driver.is_running or self._shell.waits_for_keys():
                self._screens.pauses.append(range(max(began_ms, now_ms - pause // 1000), now_ms))

    def _take_end(self) -> None:
        if self._takes_end:
            self._screens.take_with_scrollback(Reason.END, "", self._prompt)

    def _take_screenshot(self, path: str, place: Place) -> Iterator[None]:
        if self._tape.cwd / path in self._with_scrollback:
            self._screens.take_with_scrollback(Reason.SCREENSHOT, path, self._prompt)
        else:
            self._screens.take(Reason.SCREENSHOT, path)
        yield from self._golden.take_still(path, place) if self._golden else ()


def _uncleared(place: Place, cause: str) -> StepError:
    return StepError(f"{place}: this hidden line {cause}, so Show would put it in the picture")
