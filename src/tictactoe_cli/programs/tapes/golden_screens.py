"""Takes the screens of a tape's golden, while the tape runs.

There is one each time the prompt comes back, and one for each `Marker`. There is one for each pause
at which the program waits for a key, for each `Screenshot` and for the end, unless it keeps moving.

Whether a screen keeps moving can be a close call, and it must not be made anew on each run. So the
stored golden guides the next run: a screen that it has is waited for, and one that it lacks is not
compared. A wait here is in the picture only if the screen changes in it, since the picture would
otherwise skip a part of the program's animation.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import NamedTuple

from ...errors import warn
from ...errors.wording import counted
from ...framefile.writer import MAX_SCROLLED_LINES
from ...frames.changes import blank_rows
from ...frames.emulator.view import View
from ...frames.frame import Frame
from ...testing.ignoring import looks_the_same
from ...timeline.masks import masked_frames
from ...timeline.masks.text import masked_marker
from .. import pacing
from ..driver.conditions import Condition
from ..driver.driver import Driver
from ..driver.motion import Motion
from ..process.thread_activity import UNPREDICTABLE
from ..script.steps import Marker, Place, Press
from ..script.words import StepError
from .plan import Plan
from .screens import Reason, Screens, TakenScreen
from .shell_watch import ShellCommand, ShellWatch
from .steps import WAITS, EndOfCommand, TapeStep, last_hide


class _Checkpoint(NamedTuple):
    name: str
    place: Place
    is_pause: bool = False
    is_marker: bool = False

    @property
    def is_named(self) -> bool:
        """Whether its name is the user's, which a mask covers."""
        return self.is_marker or not (self.is_pause or self.name in ("prompt", "end"))


class _AfterStep(NamedTuple):
    """How things stood after a step of time."""

    command: ShellCommand | None = None
    written_at: int = 0
    is_full_screen: bool = False
    view: View | None = None
    """None while it is hidden."""
    scrolled: int = 0


@dataclass
class _Search:
    """For the screen of one checkpoint."""

    point: _Checkpoint
    stored: Frame | None
    matching: TakenScreen | None = None
    first_still: TakenScreen | None = None
    compared: object = None
    """The rows that were last found to differ from `stored`."""


class GoldenScreens:
    def __init__(
        self,
        plan: Plan,
        driver: Driver,
        shell: ShellWatch,
        screens: Screens,
        stored: Mapping[str, Frame],
    ) -> None:
        """`stored` has the screens of the golden that this tape wrote before, by their names."""
        self._plan, self._driver, self._display = plan, driver, driver.display
        self._shell, self._screens, self._stored = shell, screens, stored
        self._motion = Motion(driver)
        self._pauses = 0
        self._last_hide = last_hide(plan.tape.steps)
        self._due: _Checkpoint | None = None
        """A pause that ended before the program waited for a key."""
        self._before = _AfterStep()
        self._rested_at_prompt = 0
        self._taken_at: set[int] = set()
        """For each screen that was taken, when the program wrote it."""
        self._taken_in: ShellCommand | None = None
        """The last command during which one was taken."""
        self._left_out: list[Place] = []
        self._losing: set[ShellCommand] = set()
        """The commands that took text away by themselves."""
        self._marked: set[ShellCommand | None] = set()
        """Those in which the user has said, by a `Marker`, what is to be checked."""
        driver.checks += self._check_limit, self._watch_for_loss

    def before(self, step: TapeStep, place: Place) -> Iterator[None]:
        if not isinstance(step, Press | EndOfCommand):  # a key first waits for its reader
            yield from self.catch_up()
        if step is self._last_hide:
            yield from self.take_still("end", place)

    def after(self, step: TapeStep, place: Place) -> Iterator[None]:
        if self._display.is_hidden:
            return
        if isinstance(step, Marker):
            self._marked.add(self._shell.running)
            yield from self._take(_Checkpoint(step.name, place, is_marker=True))
        elif isinstance(step, WAITS) or getattr(step, "pause", 0) >= pacing.READABLE_PAUSE:
            self._pauses += 1
            self._due = _Checkpoint(f"pause {self._pauses}", place, is_pause=True)
            if self._shell.waits_for_keys():
                yield from self.catch_up()

    def catch_up(self) -> Iterator[None]:
        """Before the tape goes on. On a slow machine, the last pause has its screen only now."""
        point, self._due = self._due, None
        yield from self._take(point) if point else ()

    def take_still(self, name: str, place: Place) -> Iterator[None]:
        """For a screenshot or the end, whether or not the program waits for a key."""
        yield from self.catch_up()
        yield from self._take(_Checkpoint(name, place))

    def finish(self, end: Place) -> Iterator[None]:
        driver = self._driver
        if not self._last_hide:
            yield from driver.wait(self._shell.screen_is_final(), self._plan.tape.wait_timeout)
            yield from self.take_still("end", end)
        self._screens.all_lines = self._display.lines(above=None)
        if places := [*self._left_out, *(command.place for command in self._losing - self._marked)]:
            first, *others = sorted({place[:2] for place in places})
            more = f" and at {counted(len(others), 'later line')}" * bool(others)
            warn(
                f"{first[0]}, line {first[1]}: what shows here{more} is not in the golden, since "
                "it moves or goes away by itself. To check it, Wait for its text and add a Marker. "
                "Ignore lets the text that moves differ"
            )

    def _take(self, point: _Checkpoint) -> Iterator[None]:
        driver = self._driver
        name = masked_marker(point.name, self._plan.masks) if point.is_named else point.name
        search = _Search(point, self._stored.get(name or ""))
        changed_at = self._display.changed_at
        with driver.frames.revocable() as revoke:
            yield from driver.wait(self._shell.return_is_noted(), pacing.TAKE_TIMEOUT)
            yield from driver.wait(self._is_decided(search), pacing.BUSY_LIMIT)
            if search.stored:
                yield from driver.wait(self._had_its_chance(search), pacing.BUSY_LIMIT)
            if self._display.changed_at == changed_at:
                revoke()
        if screen := search.matching or search.first_still:
            self._add(screen)
        elif self._counts(point) or self._display.screen.is_alternate:
            self._left_out.append(point.place)

    def _is_decided(self, search: _Search) -> Condition:
        """The screen is the stored one, stands still or moves. Or nothing waits for a key."""
        start = self._driver.now
        while not (self._look(search) or self._motion.keeps_moving):
            is_job = self._shell.running and not self._shell.waits_for_keys()
            if is_job and (search.point.is_pause or self._display.changed_at > start):
                return
            yield self._driver.now + pacing.LOOK_INTERVAL

    def _had_its_chance(self, search: _Search) -> Condition:
        """The screen is the stored one, or there is no more reason to expect that."""
        driver, motion = self._driver, self._motion
        since = motion.rested
        while not search.matching and motion.rested - since < pacing.WAIT_FOR_A_GOLDEN:
            may_change = driver.activity() & UNPREDICTABLE
            self._look(search)
            if search.matching or not may_change:
                return
            since = since if self._counts(search.point) else motion.rested
            yield driver.now + pacing.LOOK_INTERVAL

    def _look(self, search: _Search) -> bool:
        """Note the screen if it will do. On the real clock, the next look may tell otherwise."""
        point = search.point
        if search.stored and self._motion.has_been_still(0) and self._counts(point):
            screen = self._screen(point)
            if screen.frame.rows != search.compared:
                (masked,) = masked_frames([screen.frame], self._plan.masks)
                search.compared = screen.frame.rows
                if looks_the_same(search.stored, masked, self._plan.tape.ignores):
                    search.matching = screen
        if not search.first_still and self._stands_still(point):
            search.first_still = self._screen(point)
        return bool(search.matching or search.first_still)

    def _counts(self, point: _Checkpoint) -> bool:
        return not point.is_pause or self._shell.waits_for_keys()

    def _stands_still(self, point: _Checkpoint) -> bool:
        if point.is_marker or not self._driver.is_running:
            return True
        if self._shell.waits_for_keys():
            return self._motion.has_been_still(pacing.STILL_FOR_A_GOLDEN)
        return not point.is_pause and self._motion.has_been_still(pacing.STILL_AT_THE_END)

    def take_prompt(self, command: ShellCommand) -> None:
        """When the shell is seen to be back is chance, so what counts is when the command ended.

        A shown command that fails while hidden leaves its status, on a blank screen.
        """
        is_hidden = self._display.is_hidden or command.has_ended_hidden
        if not is_hidden or (command.failure and command.text is not None):
            screen = self._screen(_Checkpoint("prompt", command.place))
            blank = Frame(blank_rows(screen.frame.size), origin=screen.frame.origin)
            frame = replace(blank if is_hidden else screen.frame, exit_status=command.failure)
            self._add(screen._replace(frame=frame, is_optional=False))

    def _screen(self, point: _Checkpoint) -> TakenScreen:
        origin = f"{point.place.source}, line {point.place.line}"
        marker = point.name if point.is_named else None
        frame = replace(self._display.last_shown(), marker=marker, origin=origin)
        # A line whose start has scrolled off counts too.
        scrolled = len(self._display.scrolled_lines) + bool(frame.wraps and frame.wraps.before)
        return TakenScreen(
            Reason.GOLDEN, point.name, frame, scrolled, is_optional=not point.is_marker
        )

    def _add(self, screen: TakenScreen) -> None:
        self._taken_at.add(self._display.written_at)
        self._taken_in = self._shell.running or self._taken_in
        self._screens.add(screen)

    def _watch_for_loss(self) -> None:
        """A command may show text for a while, and take it away without ever reading a key."""
        display, before = self._display, self._before
        self._before = _AfterStep(
            self._shell.running,
            display.written_at,
            display.screen.is_alternate,
            None if display.is_hidden else display.screen.view(),
            len(display.scrolled_lines),
        )
        is_new = display.written_at != before.written_at and before.written_at not in self._taken_at
        if not before.command:
            self._rested_at_prompt = self._motion.rested
        was_seen = self._motion.shown_for(self._rested_at_prompt) >= pacing.READABLE_PAUSE
        command = None if display.is_hidden or before.command in self._losing else before.command
        if command and is_new and was_seen and self._has_lost_text(before):
            self._losing.add(command)

    def _has_lost_text(self, before: _AfterStep) -> bool:
        """A full-screen program with a screen in the golden may take a moment to leave."""
        display = self._display
        if before.is_full_screen:
            return not display.screen.is_alternate and before.command != self._taken_in
        is_unchanged = display.changed_at < display.written_at
        if display.screen.is_alternate or is_unchanged or not before.view:
            return False
        lines = display.lines(above=max(self._before.scrolled - before.scrolled, 0))
        pairs = zip(before.view.lines(), chain(lines, repeat("")), strict=False)
        return any(old.text.rstrip() not in new for old, new in pairs)

    def _check_limit(self) -> None:
        if len(self._display.scrolled_lines) > MAX_SCROLLED_LINES:
            place = self._shell.running.place if self._shell.running else self._plan.tape.place_of()
            raise StepError(
                f"{place}: more than {MAX_SCROLLED_LINES:,} lines have scrolled away, which is the "
                "limit of a golden. Let the command print less, as with `| tail`, or Hide it"
            )
