"""The one interpreter: it carries out the steps of keys, of tapes and of a test on a driver."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...base.patterns import PatternError
from ...errors import CaptureError, warn
from ...errors.messages import option_name
from ...frames.search import matches
from ...timeline.events import Caption
from .. import pacing
from ..driver import conditions
from ..driver.conditions import Condition
from ..driver.driver import Driver, Waiting
from ..driver.input import InputError, Sender
from ..driver.transcript import TextSearch
from ..time_units import SECOND
from .steps import (
    Hide,
    Input,
    Marker,
    Mouse,
    Paste,
    Place,
    Press,
    Resize,
    Send,
    Show,
    Signal,
    Sleep,
    Step,
    Wait,
    WaitStill,
)
from .words import StepError, fault_at

_MAX_LINES_SEARCHED = 1000  # above the screen, as many as vhs's terminal keeps


class Rules(NamedTuple):
    """How a script is paced. The defaults are those of keys."""

    look_pause: int = pacing.TYPING_PAUSE
    """How long a screen that was marked or waited for stays, at least."""
    busy_limit_shown: int = pacing.BUSY_LIMIT
    busy_limit_hidden: int = pacing.BUSY_LIMIT
    is_tape: bool = False
    """As in vhs, a Wait also sees the scrollback, and the screen after Show gets no pause."""


class Interpreter:
    """Each method yields now and then, so that frames can be taken as they come.

    Once the program no longer runs, the remaining steps are about its last screen.
    """

    def __init__(self, driver: Driver, rules: Rules) -> None:
        self._driver, self._display, self._rules = driver, driver.display, rules
        self.input = Sender(driver)
        self._needs_a_look = not rules.is_tape
        """Whether the screen must stay for a moment before anything may change it."""
        self._is_hidden = False
        """Whether the steps are. The screen of a program that has ended stays shown."""
        self._has_begun = self._has_warned = False
        self.why_no_more_comes: Callable[[], str] = str
        """For a failed Wait, in place of the advice to wait longer. Empty if more may come."""

    def run(self, steps: Iterable[Step]) -> Iterator[None]:
        for step in steps:
            yield from self.carry_out(step)

    def carry_out(self, step: Step) -> Iterator[None]:
        driver, display = self._driver, self._display
        match step:
            case Sleep(pause):
                yield from driver.sleep(pause)
                self._needs_a_look = False
            case Wait(pattern, whole_screen=True):
                assert display.transcript
                search = TextSearch(display.transcript, pattern, display.snapshot, new=False)
                is_seen = conditions.holds(lambda: search.look(driver.is_busy) or self.sees(step))
                yield from self.wait(is_seen, step, conclude=search.end)
            case Wait():
                yield from self.wait(conditions.holds(lambda: self.sees(step)), step)
            case WaitStill(still_for):
                yield from self.wait(conditions.screen_is_still(driver, still_for), step)
            case Marker(name):
                yield from self._mark(name)
            case Caption():
                driver.frames.set_caption(step)
            case Hide():
                self._is_hidden = True
                yield from self.pause_to_look() if self._has_begun else ()
                if driver.is_running:
                    yield from self.settle()
                    display.hide()
            case Show(place):
                yield from self._show(place)
            case _:
                yield from self._send_or_warn(step)
        self._has_begun = True

    def send(self, step: Input) -> Waiting:
        """Send it, and pause. False if the program has ended first. Raises `InputError`."""
        yield from self.pause_to_look()
        match step:
            case Press(key, _, place):
                sending = self.input.press(key, place)
            case Paste(text):
                sending = self.input.paste(text)
            case Send(data):
                sending = self.input.send(lambda: data)
            case Mouse(gesture, targets):
                sending = self.input.use_mouse(gesture, targets)
            case Resize(size):
                sending = self.input.resize(size)
            case Signal(number):
                sending = self.input.signal(number)
        if is_sent := (yield from sending):
            yield
            yield from self.input.pacer.pause(step.pause)
        return is_sent

    def wait(
        self,
        condition: Condition,
        step: Wait | WaitStill,
        name: str = "",
        conclude: Callable[[bool], bool] = bool,
    ) -> Iterator[None]:
        """Wait for `condition` with the timeout of `step`, which fails if it is not met."""
        driver = self._driver
        timeout = driver.pacing.wait_timeout if step.timeout is None else step.timeout
        try:
            is_met = conclude((yield from driver.wait(condition, timeout)))
        except PatternError as error:
            cause = "its pattern takes too long to search" if self._is_hidden else error
            raise fault_at(step.place, str(cause)) from None
        if not is_met:
            when = f"within {timeout / SECOND:g} s ({self._advice(step, is_named=bool(name))})"
            if driver.is_cut_off:
                when = f"before {option_name('seconds')} ran out"
            elif not driver.is_running:
                when = "before the program ended"
            raise self._error(step, f" was not met {when}", name)
        yield from self.settle()
        self.note_look()

    def _advice(self, step: Wait | WaitStill, *, is_named: bool) -> str:
        advice = "Wait@2m would wait longer"
        if isinstance(step, Wait) and not is_named:
            is_of_a_line = not (step.whole_screen or self._is_hidden)
            if is_of_a_line and self.sees(step._replace(whole_screen=True)):
                return "it looks only at the cursor's line; Wait+Screen would find it"
            advice = f"the words may differ between runs; if they are only late, {advice}"
        return self.why_no_more_comes() or advice

    def sees(self, step: Wait) -> bool:
        display, screen = self._display, self._display.screen
        row = None if step.whole_screen else screen.y
        if any(matches(display.snapshot(), step.pattern, cursor=(screen.x, screen.y), row=row)):
            return True
        if self._rules.is_tape and step.whole_screen and screen.scrolled_off:
            return bool(step.pattern.search("\n".join(display.lines(_MAX_LINES_SEARCHED))))
        return False

    def settle(self) -> Waiting:
        rules, is_hidden = self._rules, self._display.is_hidden
        limit = rules.busy_limit_hidden if is_hidden else rules.busy_limit_shown
        return self._driver.settle(pacing.AT_REST, limit)

    def note_look(self) -> None:
        """Somebody has seen or marked this screen, so it gets a frame of its own."""
        self._needs_a_look = True

    def pause_to_look(self) -> Iterator[None]:
        if self._needs_a_look and not self._display.is_hidden:
            yield from self._driver.hold_screen(self._rules.look_pause)
        self._needs_a_look = False

    def _send_or_warn(self, step: Input) -> Iterator[None]:
        driver = self._driver
        try:
            is_sent = yield from self.send(step)
        except InputError as error:
            raise self._error(step, f": {error}") from None
        if not (is_sent or driver.is_cut_off or self._has_warned):
            self._has_warned = True
            warn(f"{step.place}: {driver.name} had ended, so no key was used from here on")

    def _show(self, place: Place) -> Iterator[None]:
        """A hidden key that is still unread would be drawn later, by whoever then reads it."""
        driver, self._is_hidden = self._driver, False
        if driver.is_running and self._display.is_hidden and self.input.has_hidden_keys:
            all_read = conditions.comes_true(driver, self.input.pacer.has_all_been_read)
            is_read = yield from driver.wait(all_read, pacing.HIDDEN_READER_TIMEOUT)
            if driver.is_running and not is_read:
                raise StepError(
                    f"{place}: nothing has read the hidden keys before this Show, so they could "
                    "appear in the picture. Put a Wait for the prompt before them"
                )
        yield from self.settle()
        if not driver.is_cut_off:
            self._display.show()
        self._needs_a_look |= not self._rules.is_tape

    def _mark(self, name: str) -> Iterator[None]:
        """While only Python's timers run, no time is spent on settling: the marker moves."""
        driver = self._driver
        if not driver.is_cut_off:
            listens = driver.wants_keys()
            may_move = listens and conditions.only_sleeps_in_python(driver)
            is_drawing = listens and not may_move
            yield from driver.settle(pacing.FOR_A_MARKER) if is_drawing else self.settle()
            driver.frames.mark(name, may_move=may_move)
        self.note_look()

    def _error(self, step: Input | Wait | WaitStill, cause: str, name: str = "") -> CaptureError:
        """The one place where a step gets into a message. Of a hidden one, only its line does."""
        hidden_name = "this hidden " + ("Wait" if isinstance(step, Wait | WaitStill) else "input")
        name = hidden_name if self._is_hidden else name or _described(step)
        return self._driver.error(f"{step.place}: {name}{cause}", StepError)


def _described(step: Input | Wait | WaitStill) -> str:
    match step:
        case Wait(pattern):
            return f"Wait /{pattern.pattern}/"
        case WaitStill():
            return "Wait+Still"
        case Mouse(_, targets):
            return f"Click {targets[0]!r}"
        case Press(key) if key.chord:
            return key.chord.name
    return "this input"
