"""The passwords of a session. They stay in memory, to be kept out of all that is written."""

import re
from collections.abc import Sequence

from ...timeline.masks.rules import pattern_for_secrets
from .line_editing import edited
from .strokes import Mode, Stroke

_LAST_LETTER_STAYS = 1
"""In seconds, at a prompt that shows each letter for a moment."""


class Passwords:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self.spans: list[tuple[float, float]] = []
        """From when to when each was being typed."""

    def add(self, strokes: Sequence[Stroke], end: float) -> int:
        """Give the password's number."""
        shows_letters = any(s.is_shown and s.mode is Mode.RAW for s in strokes)
        self.spans.append((strokes[0].time, end + _LAST_LETTER_STAYS * shows_letters))
        text = "".join(edited(stroke.input for stroke in strokes)).strip("\r\n")
        if text not in self.texts:
            self.texts.append(text)
        return self.texts.index(text)

    @property
    def pattern(self) -> re.Pattern[str]:
        """Finds them wherever else they stand, as when a program prints one."""
        return pattern_for_secrets(self.texts)


def variable_for(number: int) -> str:
    """The environment variable from which a tape takes a password."""
    return f"PASSWORD_{number + 1}" if number else "PASSWORD"
