"""The passwords of a session. They stay in memory, to be kept out of all that is written."""

import re
from collections import deque
from collections.abc import Sequence

from .line_editing import edited, shows_line
from .snapshot import Snapshot
from .strokes import Mode, Stroke

# A short password may be an ordinary word, or a part of one. Masking that would give it away.
_SHORTEST, _SHORTEST_WITHIN_WORD = 4, 8
_MAX_UNREAD = 100
_LAST_LETTER_STAYS = 1
"""In seconds, at a prompt that shows each letter for a moment."""


class Passwords:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self.spans: list[tuple[float, float]] = []
        """From when to when each was being typed."""
        self.echoes: list[tuple[float, bytes]] = []
        """Letters that came before the prompt, which the terminal showed, and their times."""
        self.early_starts: list[str] = []
        """The same letters, joined for each password."""
        self.unread = deque[str](maxlen=_MAX_UNREAD)
        """Whole lines that were typed while no program was reading, and have not shown again."""

    def note_screen(self, screen: Snapshot, *, starts_command: bool) -> None:
        """A line that was typed ahead is no password if it shows again behind a prompt."""
        for line in list(self.unread):
            again = re.compile(rf"[>$#%❯] +{re.escape(line.strip())} *$")
            is_command = starts_command and shows_line(screen, line, "")
            if is_command or any(map(again.search, screen.lines)):
                self.unread.remove(line)

    def finish(self) -> None:
        """A line that a program took in silence may have gone to a prompt such as `read -s`."""
        for line in self.unread:
            if len(line) >= _SHORTEST:
                self._number_of(line)

    def add(self, strokes: Sequence[Stroke], end: float) -> int:
        """Give the password's number."""
        early = [s for s in strokes if s.mode is Mode.ECHO and s.input.is_text]
        self.echoes += [(s.time, s.input.sent.encode(errors="surrogateescape")) for s in early]
        shows_letters = any(s.is_shown and s.mode is Mode.RAW for s in strokes)
        self.early_starts += ["".join(s.input.value for s in early)] if early else []
        self.spans.append((strokes[0].time, end + _LAST_LETTER_STAYS * shows_letters))
        hidden = edited(s.input for s in strokes if s.mode is not Mode.ECHO)
        return self._number_of("".join(hidden).strip("\r\n"))

    def _number_of(self, text: str) -> int:
        if text not in self.texts:
            self.texts.append(text)
        return self.texts.index(text)

    @property
    def pattern(self) -> re.Pattern[str]:
        """Finds them wherever else they stand, as when a program prints one."""
        each = [
            re.escape(text)
            if len(text) >= _SHORTEST_WITHIN_WORD
            else rf"(?<![^\W_]){re.escape(text)}(?![^\W_])"
            for text in sorted(self.texts, key=len, reverse=True)
            if len(text) >= _SHORTEST
        ]
        return re.compile(f"({'|'.join(each) or '(?!)'})")


def variable_for(number: int) -> str:
    """The environment variable from which a tape takes a password."""
    return f"PASSWORD_{number + 1}" if number else "PASSWORD"
