"""Follows a shell's marks, to know which commands failed. See `shells.py` for the marks."""

import signal

from ..driver.display import Display
from ..errors import CaptureError
from ..frames.text import shortened

_MOST_NAMED = 5
_NOT_FOUND = 127
# A command that the tape ends with Ctrl+C, or puts aside with Ctrl+Z, has not failed.
_HARMLESS = {0, 128 + signal.SIGINT, 128 + getattr(signal, "SIGTSTP", 0)}


class CommandLog:
    def __init__(self, display: Display) -> None:
        self.failures: list[str] = []
        """In a few words each."""
        self.not_found: CaptureError | None = None
        """For the first command, in a part that is shown, that the shell could not find."""
        self._display = display
        self._running: str | None = None
        self._is_shown = False
        self._missing = ""

    def on_mark(self, mark: str) -> None:
        kind, _, value = mark.partition(";")
        if kind == "C" and self._running is None:
            self._running, self._missing = self._command_line(), ""
            self._is_shown = self._display.is_shown
        elif kind == "X":
            self._missing = self._missing or shortened(value, 40)
        elif kind == "D" and value.isdecimal() and self._running is not None:
            self._ended(self._running, int(value[:3]))
            self._running = None

    def summary(self) -> list[str]:
        failures = list(dict.fromkeys(self.failures))
        more = len(failures) - _MOST_NAMED
        return failures[:_MOST_NAMED] + [f"{more} more failed"] * (more > 0)

    def _ended(self, command: str, status: int) -> None:
        hidden = "" if self._is_shown else " while hidden"
        if self._missing or status == _NOT_FOUND:
            cause = f"`{self._missing or command}` was not found{hidden}"
            self.failures.append(cause)
            if self._is_shown and not self.not_found:
                advice = "--no-check, or check=False, accepts that"
                self.not_found = CaptureError(f"{cause}; {advice}", self._display.text)
        elif status not in _HARMLESS:
            self.failures.append(f"`{command}` failed with status {status}{hidden}")

    def _command_line(self) -> str:
        """The line above the cursor, without the prompt."""
        screen = self._display.screen
        above = [line.text for line in screen.view().lines() if line.rows[0] < screen.y]
        return shortened(above[-1].removeprefix("> ").strip() if above else "", 40)
