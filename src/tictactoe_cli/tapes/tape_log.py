"""What is noted while a tape runs: its screens, and by the shell's marks its failing commands."""

from collections.abc import Callable
from pathlib import Path

from ..driver.display import Display
from ..errors import CaptureError
from ..frames.frame import Frame
from ..frames.text import shortened
from ..script.steps import EndOfCommand, Screenshot
from ..timeline.footer import Footer

_NOT_FOUND = "127"
# A command that the tape ends with Ctrl+C, or puts aside with Ctrl+Z, has not failed.
_HARMLESS = {"0", "130", "146", "148"}


class TapeLog:
    def __init__(self, display: Display, footer: Footer, on_command: Callable[[], None]) -> None:
        self.screens: list[Frame] = []
        """One after each of the tape's commands that is shown."""
        self.screenshots: dict[Path, Frame] = {}
        self.failures: list[str] = []
        """Of the shell's commands, in a few words each."""
        self.not_found: CaptureError | None = None
        """For the first of those, in a part that is shown, that the shell could not find."""
        self._display, self._footer, self._on_command = display, footer, on_command
        self._running: str | None = None
        self._is_shown = self._is_missing = False
        display.on_shell_mark = self._on_mark

    def note(self, step: EndOfCommand | Screenshot) -> None:
        if isinstance(step, Screenshot):
            self.screenshots[Path(step.path)] = self._footer.beneath_still(
                self._display.snapshot(), self._display.events
            )
            return
        self._on_command()
        if self._display.is_shown:
            self.screens.append(self._display.snapshot())

    def note_stop(self) -> None:
        if self._running:
            self.failures.append(f"`{self._running}` was still running, and was stopped")

    def _on_mark(self, mark: str) -> None:
        kind, _, value = mark.partition(";")
        if self._running is None:
            if kind == "started":
                self._running = shortened(value or self._command_line(), 40)
                self._is_shown, self._is_missing = self._display.is_shown, False
        elif kind == "missing":
            self._add_missing(shortened(value, 40))
        elif kind == "ended" and value.isdecimal():
            if value == _NOT_FOUND and not self._is_missing:
                self._add_missing(self._running)
            elif value not in _HARMLESS and not self._is_missing:
                self._add(f"`{self._running}` failed with status {value[:3]}")
            self._running = None

    def _add(self, failure: str) -> None:
        self.failures.append(failure if self._is_shown else f"{failure} while hidden")

    def _add_missing(self, name: str) -> None:
        self._is_missing = True
        self._add(cause := f"`{name}` was not found")
        if self._is_shown and not self.not_found:
            advice = "--no-check, or check=False, accepts that"
            self.not_found = CaptureError(f"{cause}; {advice}", self._display.text)

    def _command_line(self) -> str:
        """The line above the cursor, without the prompt. bash does not say what it runs."""
        screen = self._display.screen
        above = [line.text for line in screen.view().lines() if line.rows[0] < screen.y]
        return above[-1].removeprefix("> ").strip() if above else ""
