"""Takes the screens of a tape's golden, and warns of what such a golden cannot check."""

from collections.abc import Iterator

from ...errors import warn
from ..driver.driver import Driver
from .reader import Tape
from .screens import Reason, Screens
from .shell_watch import ShellCommand, ShellWatch


class GoldenScreens:
    def __init__(self, tape: Tape, driver: Driver, shell: ShellWatch, screens: Screens) -> None:
        self._tape, self._driver, self._shell, self._screens = tape, driver, shell, screens
        self._is_checked: dict[ShellCommand, bool] = {}
        """For each command whose screens go away, whether the golden has one of them."""
        self._clears = 0
        shell.on_return = lambda: self.take("prompt")
        driver.checks.append(self._watch_for_lost_screens)

    def take(self, name: str) -> None:
        if not self._driver.display.is_hidden:
            self._screens.take(Reason.GOLDEN, name)
            self.note_screen()

    def note_screen(self) -> None:
        """The golden has the screen of this moment, as it has every screenshot."""
        if self._shell.running:
            self._is_checked[self._shell.running] = True

    def finish(self) -> Iterator[None]:
        """Take the last screen, unless it keeps moving and would differ on every run."""
        driver, is_final = self._driver, self._shell.screen_is_final()
        if (
            driver.display.is_hidden
            or (yield from driver.wait(is_final, self._tape.wait_timeout))
            or not driver.is_running
        ):
            self._screens.take(Reason.GOLDEN, "end")
            self.note_screen()
        else:
            warn(f"{self._tape.path}: the last screen keeps moving, so it is not in the golden")
        for command, is_checked in self._is_checked.items():
            if not is_checked:
                warn(command.message("shows screens that are not in the golden; add a Marker"))

    def _watch_for_lost_screens(self) -> None:
        """What a command shows is gone by its end, if it fills the screen or clears it."""
        display, command = self._driver.display, self._shell.running
        has_cleared, self._clears = display.clears > self._clears, display.clears
        if not command or display.is_hidden:
            return
        if display.screen.is_alternate or (has_cleared and command.has_got_keys):
            self._is_checked.setdefault(command, False)
