"""Carries out steps on a driver."""

from collections.abc import Iterator, Sequence

from ..driver.driver import Driver
from ..driver.screen_search import matches
from ..driver.time_units import SECOND
from ..errors import CaptureError, warn
from ..timeline.events import Caption, KeyPress
from .steps import (
    TYPING_PAUSE,
    Click,
    Marker,
    Press,
    Resize,
    Show,
    Sleep,
    Step,
    Wait,
    WaitStill,
)

Input = Press | Click | Resize

# A marker lets a program that listens for keys finish drawing. It must not miss the moment by much.
_MARKER_STILL_FOR = SECOND // 25
_MARKER_LIMIT = SECOND // 4


class Runner:
    def __init__(self, driver: Driver) -> None:
        self._driver, self._display = driver, driver.display
        self.has_paused = False
        self._has_warned = False

    def run(self, steps: Sequence[Step]) -> Iterator[None]:
        """Yields now and then, so that frames can be taken as they come.

        Once the program no longer runs, the remaining steps are about its last screen.
        """
        for number, step in enumerate(steps):
            if isinstance(step, Input) or (number and isinstance(step, Show) and not step.shown):
                yield from self.pause_to_look()
            yield from self._carry_out(step)
            if isinstance(step, Input | Sleep):
                self.has_paused = True
            elif self._needs_a_look(step):
                self.has_paused = False

    def pause_to_look(self) -> Iterator[None]:
        """Before a change, give a frame to a screen that was marked, waited for or first shown."""
        if self._display.is_shown and not self.has_paused:
            yield from self._driver.run(TYPING_PAUSE)
        self.has_paused = True

    def _carry_out(self, step: Step) -> Iterator[None]:
        driver = self._driver
        match step:
            case Press() | Click() | Resize():
                if self._send(step):
                    press = KeyPress(step.key.sent if isinstance(step, Press) else None, step.place)
                    is_secret = press.is_typed and driver.reads_password
                    if self._display.is_shown and not (is_secret or isinstance(step, Resize)):
                        self._display.events.append((self._display.input_ms, press))
                    yield
                    yield from driver.run(step.pause)
                elif not (driver.is_cut_off or self._has_warned):
                    self._has_warned = True
                    warn(f"{step.place}: {driver.name} had ended, so no key was used from here on")
            case Caption():
                self._display.events.append((self._display.shown_ms, step))
            case Sleep(pause):
                yield from driver.run(pause)
            case Wait() | WaitStill():
                self._wait(step)
                yield from self._settle()
            case Marker(name) if not driver.is_cut_off:
                yield from self._mark(name)
            case Show(shown) if driver.is_running or (shown and not driver.is_cut_off):
                yield from self._settle()
                self._display.is_shown = shown

    def _needs_a_look(self, step: Step) -> bool:
        return isinstance(step, Wait | WaitStill | Marker | Show)

    def _types_ahead(self) -> bool:
        """Where time is exact, so is an echo of keys that are typed ahead."""
        return self._driver.is_exact and self._display.is_shown

    def _settle(self) -> Iterator[None]:
        return self._driver.settle()

    def _send(self, step: Input) -> bool:
        try:
            match step:
                case Press(key, _, _):
                    return self._driver.press(key, type_ahead=self._types_ahead())
                case Click(target, _, _):
                    return self._driver.click(target)
                case Resize(size, _, _):
                    return self._driver.resize(size)
        except CaptureError as error:
            raise CaptureError(f"{step.place}: {error.cause}", error.screen) from None

    def _wait(self, step: Wait | WaitStill) -> None:
        driver, screen = self._driver, self._display.screen
        timeout = driver.clock.pacing.wait_timeout if step.timeout is None else step.timeout
        if isinstance(step, WaitStill):
            verb, is_met = "Wait+Still", driver.wait_until_still(step.still_for, timeout)
        else:
            verb = f"Wait /{step.pattern.pattern}/"
            is_met = driver.wait_until(
                lambda: matches(screen, step.pattern, whole_screen=step.whole_screen), timeout
            )
        if not is_met:
            when = f"within {timeout / SECOND:g} s (Wait@2m would wait longer)"
            if not driver.is_running:
                when = (
                    "before --seconds ran out" if driver.is_cut_off else "before the program ended"
                )
            raise driver.error(f"{step.place}: {verb} was not met {when}")

    def _mark(self, name: str) -> Iterator[None]:
        """Where time is exact, no time is spent on settling: the marker moves instead."""
        listens = self._driver.is_running and self._driver.clock.wants_keys()
        if listens and not self._driver.is_exact:
            yield from self._driver.settle(_MARKER_STILL_FOR, _MARKER_LIMIT)
        else:
            yield from self._settle()
        self._display.mark(name, may_move=listens and self._driver.is_exact)
