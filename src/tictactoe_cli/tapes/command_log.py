"""Follows a shell's marks, to know which commands failed. See `shells.py` for the marks."""

import signal

from ..driver.display import Display
from ..errors import CaptureError
from ..frames.text import shortened

_MOST_NAMED = 5
_NOT_FOUND = "127"
# A command that the tape ends with Ctrl+C, or puts aside with Ctrl+Z, has not failed.
_HARMLESS = {"0", *(str(128 + number) for number in (signal.SIGINT, signal.SIGTSTP))}


class CommandLog:
    def __init__(self, display: Display) -> None:
        self.not_found: CaptureError | None = None
        """For the first command, in a part that is shown, that the shell could not find."""
        self.running: str | None = None
        self._display = display
        self._failures: list[str] = []
        self._is_shown = self._is_missing = False

    def on_mark(self, mark: str) -> None:
        kind, _, value = mark.partition(";")
        if self.running is None:
            if kind == "started":
                self.running = shortened(value or self._command_line(), 40)
                self._is_shown, self._is_missing = self._display.is_shown, False
        elif kind == "missing":
            self._add_missing(shortened(value, 40))
        elif kind == "ended" and value.isdecimal():
            if value == _NOT_FOUND and not self._is_missing:
                self._add_missing(self.running)
            elif value not in _HARMLESS and not self._is_missing:
                self._add(f"`{self.running}` failed with status {value[:3]}")
            self.running = None

    def summary(self) -> list[str]:
        failures = list(dict.fromkeys(self._failures))
        more = len(failures) - _MOST_NAMED
        return failures[:_MOST_NAMED] + [f"{more} more failed"] * (more > 0)

    def _add(self, failure: str) -> None:
        self._failures.append(failure if self._is_shown else f"{failure} while hidden")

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
