"""Carries out the keys, each step when its time has come."""

from collections import deque
from collections.abc import Iterable

from ..driver.clocks import Clock
from ..driver.display import Display
from ..driver.program import Program
from ..driver.times import SECOND
from ..errors import CaptureError
from .steps import TYPING_PAUSE, Marker, Press, Show, Sleep, Step, Wait


class Typist:
    def __init__(self, steps: Iterable[Step], program: Program, display: Display) -> None:
        self._steps = deque(_with_time_to_look(steps))
        self._program, self._display = program, display
        self._busy_until = 0
        self._gives_up_at: int | None = None

    def act(self, clock: Clock, end: int) -> int | None:
        """Do what is due. Give the time until which the program may run, or None if all is done."""
        display = self._display
        while self._steps and self._busy_until <= display.now:
            match step := self._steps[0]:
                case Press(key, pause, _):
                    self._program.terminal.send(display.code_of(key))
                    self._busy_until = display.now + pause
                    self._steps.popleft()
                    return display.now
                case Sleep(pause):
                    self._busy_until = display.now + pause
                case Wait() if not self._is_met(step):
                    return self._keep_waiting(step, clock)
                case _:
                    clock.settle(end)
                    self._note(step)
            self._gives_up_at = None
            self._steps.popleft()
        return self._busy_until if self._busy_until > display.now else None

    def finish(self, is_cut_off: bool) -> None:
        """No key can be pressed any more, so the rest is about the last screen."""
        for step in self._steps:
            if isinstance(step, Wait) and not self._is_met(step):
                ending = "--seconds ran out" if is_cut_off else "the program ended"
                raise self._unmet(step, f"before {ending}")
            if not (is_cut_off or _hides(step)):
                self._note(step)

    def stop_waiting(self, when: str) -> None:
        """Fail, if a `Wait` is under way."""
        if self._gives_up_at is not None and isinstance(wait := self._steps[0], Wait):
            raise self._unmet(wait, when)

    def _note(self, step: Step) -> None:
        match step:
            case Marker(name):
                self._display.mark(name)
            case Show(shown):
                self._display.is_shown = shown

    def _is_met(self, wait: Wait) -> bool:
        # A pattern may end with a space, as "Name: " does, or with `$`.
        lines = self._display.lines(wait.whole_screen)
        return any(wait.pattern.search("\n".join(each)) for each in (lines, map(str.rstrip, lines)))

    def _keep_waiting(self, wait: Wait, clock: Clock) -> int:
        timeout = clock.wait_timeout if wait.timeout is None else wait.timeout
        if self._gives_up_at is None:
            self._gives_up_at = self._display.now + timeout
        if self._display.now >= self._gives_up_at:
            raise self._unmet(wait, f"within {timeout / SECOND:g} s (Wait@2m would wait longer)")
        return self._gives_up_at

    def _unmet(self, wait: Wait, when: str) -> CaptureError:
        cause = f"{wait.place}: Wait /{wait.pattern.pattern}/ was not met {when}"
        return CaptureError(cause, self._display.text)


def _hides(step: Step) -> bool:
    return isinstance(step, Show) and not step.shown


def _with_time_to_look(steps: Iterable[Step]) -> Iterable[Step]:
    """A screen that is marked, waited for or first shown gets a frame before anything changes."""
    previous: Step | None = None
    is_shown = True
    for step in steps:
        is_change = isinstance(step, Press) or (_hides(step) and previous is not None)
        if is_change and is_shown and not isinstance(previous, Press | Sleep):
            yield Sleep(TYPING_PAUSE)
        if isinstance(step, Show):
            is_shown = step.shown
        yield (previous := step)
