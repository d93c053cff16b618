"""What the recorded shell is doing, by its marks and by the lines that it is given."""

import re

from ...frames.key_decoding import InputEvent
from ..tapes.shell_marks import STARTS_A_JOB, Ended, Missing, ShellMark, Started
from .actions import WaitForPrompt

_EXIT = re.compile(r"(?:^|[>$#%] ) *(?:exit|logout)(?: +[0-9]+)? *$")


class ShellState:
    def __init__(self, *, is_running: bool) -> None:
        """A single program counts as a command that is running from the start."""
        self.is_at_prompt, self.is_running = not is_running, is_running
        """Neither holds from Enter to the mark of a start, which an old bash may give late."""
        self.is_leaving = False
        """Whether the last key told it to exit."""
        self.has_background_job = False
        self.ended_at: float | None = None
        """When a command ended that has no wait yet."""
        self._missing: str | None = None

    def note_key(self, input: InputEvent, line: str) -> None:
        """`line` is the cursor's row."""
        self.is_leaving = self.is_at_prompt and input.name == "Ctrl+D"
        if self.is_at_prompt and input.is_enter:
            self.is_at_prompt, self.is_leaving = False, bool(_EXIT.search(line))
            self.has_background_job |= bool(STARTS_A_JOB.search(line))

    def note_mark(self, mark: ShellMark, now: float) -> None:
        match mark:
            case Started():
                self.is_at_prompt, self.is_running = False, True
            case Missing(name):
                self._missing = self._missing or name
            case Ended():
                if self.is_running:
                    self.ended_at = now
                    self._missing = self._missing or ("" if mark.was_not_found else None)
                self.is_at_prompt, self.is_running = True, False

    def take_wait(self, since: float) -> WaitForPrompt | None:
        """For the command that has ended after the key at `since`."""
        if self.ended_at is None:
            return None
        wait = WaitForPrompt(self.ended_at - since, self._missing)
        self.ended_at = self._missing = None
        return wait
