"""Notes when a full-screen program last changed its text by itself, and not to answer a key."""

from .. import pacing
from .display import Display


class OwnText:
    """Colours and the cursor do not count, since they blink in a program that is idle."""

    def __init__(self, display: Display) -> None:
        self._display, self._written = display, 0
        self._rows = list(display.screen.grid.rows)
        self.changed_at: int | None = None

    def look(self) -> None:
        """Call this after each step of time."""
        display = self._display
        if display.written != self._written and display.screen.is_alternate:
            self._written = display.written
            before, self._rows = self._rows, list(display.screen.grid.rows)
            if display.now - display.input_at >= pacing.LATE_ANSWER and any(
                old is not new and [cell.char for cell in old] != [cell.char for cell in new]
                for old, new in zip(before, self._rows, strict=False)
            ):
                self.changed_at = display.now
