"""Carries out a tape's steps on a shell, by the tape's own timing, as vhs does."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ..driver.driver import Driver
from ..driver.time_units import SECOND
from ..script.interpreter import Runner
from ..script.steps import (
    EndOfCommand,
    Marker,
    Press,
    Screenshot,
    Scroll,
    Sleep,
    Step,
    Wait,
    WaitStill,
)
from .tape_log import TapeLog

# A busy program may finish its drawing for so long. Time that is shown makes the picture longer.
_SETTLE_SHOWN = SECOND // 10
_SETTLE_HIDDEN = SECOND


class TapeRunner(Runner):
    """No key but the first waits for the program, and the end does not wait for it either."""

    def __init__(self, driver: Driver, log: TapeLog, check: bool) -> None:
        super().__init__(driver)
        self._log, self._check = log, check
        self._has_hurried = False
        """Whether the last key came with no pause in which to answer it."""

    def run(self, steps: Sequence[Step]) -> Iterator[None]:
        display = self._display
        display.is_shown, self.has_paused = False, True
        self._driver.wait_for_reader()
        display.is_shown = True
        for _ in super().run(steps):
            self._check_commands()
            yield
        yield from self.pause_to_look()
        display.is_shown = False
        yield from self._settle()  # for the last command, which may clean up or be unknown
        self._check_commands()
        if self._driver.status is None:
            self._log.note_stop()

    def _carry_out(self, step: Step) -> Iterator[None]:
        match step:
            case EndOfCommand() | Screenshot():
                if self._has_hurried or isinstance(step, Screenshot):
                    yield from self._settle()
                self._has_hurried = False
                self._log.note(step)
            case Scroll(rows_back, pause):
                self._display.screen.scroll_back(rows_back)
                yield from self._carry_out(Sleep(pause))
            case Sleep(pause):
                until = self._driver.now + pause
                yield from self._driver.run(pause)
                if self._driver.status is not None:  # the last screen stays after an `exit`
                    self._display.advance(max(until, self._driver.now))
            case _:
                yield from super()._carry_out(step)
                self._has_hurried = isinstance(step, Press) and not step.pause

    def _needs_a_look(self, step: Step) -> bool:
        return isinstance(step, Wait | WaitStill | Marker)

    def _types_ahead(self) -> bool:
        return True

    def _settle(self) -> Iterator[None]:
        now = self._driver.clock.now  # the frames' time falls behind this under a flood of output
        until = now() + (_SETTLE_SHOWN if self._display.is_shown else _SETTLE_HIDDEN)
        return takewhile(lambda _: now() < until, self._driver.settle())

    def _wait(self, step: Wait | WaitStill) -> None:
        try:
            super()._wait(step)
        finally:
            self._check_commands()  # which is the cause, if the wait has failed

    def _check_commands(self) -> None:
        if self._check and self._log.not_found:
            raise self._log.not_found
