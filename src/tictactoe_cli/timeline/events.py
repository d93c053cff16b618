"""What happened beside a program's screen, and can be shown beneath it."""

from collections.abc import Sequence
from typing import NamedTuple


class KeyPress(NamedTuple):
    sent: str | None
    """What the terminal sent for it, or None for a click of the mouse."""
    text_id: object = None
    """Equal for the characters of one text, which is shown whole or not at all."""

    @property
    def is_typed(self) -> bool:
        """Whether it types a character, as opposed to a key such as Enter."""
        return self.sent is not None and self.sent.isprintable()


class Caption(NamedTuple):
    text: str
    """Empty to take the last one away."""


Events = Sequence[tuple[int, KeyPress | Caption]]
"""Each with its time in the frames, in milliseconds."""
