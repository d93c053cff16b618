"""Tells what a person waited for before a key, so that a tape can wait for the same."""

import re
from collections.abc import Collection
from functools import lru_cache

from .actions import Action, Pause, WaitForText
from .snapshot import ScreenText

LONGEST_PAUSE = 3.0
"""Of the time in which the screen stood still, a tape keeps this much."""
_LATE = 0.3
"""An answer that takes longer than this is one that the person waited for."""
_STILL = 0.5
_FEW_UPDATES = 3
# Up to three words that are no part of a number, a path or an address: those differ between runs.
_PHRASE = re.compile(r"(?<![\w/.@~-])[^\W\d_]{2,}(?: [^\W\d_]+){0,2}(?![\w/@-])")
_DATES = re.compile(
    r"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|\w+day)\b"
)
_SHORTEST_PHRASE = 4
_NUMBER, _MANY_NUMBERS = re.compile("[0-9]+"), 4


class PhraseWatcher:
    """Knows since when each phrase has been on the screen, and when that last changed."""

    def __init__(self, screen: ScreenText, local_names: Collection[str]) -> None:
        """`local_names`, such as the user's, would be others on another machine."""
        self._screen, self._local_names = screen, set(local_names)
        self._appeared: dict[str, float] = {}
        self._changed_at = 0.0
        self._updates = 0
        """How often the screen has changed since the last key."""

    def look(self, screen: ScreenText, written_at: float) -> None:
        if screen.rows != self._screen.rows:
            phrases = (phrase for line in screen.lines for phrase in _phrases(line))
            self._appeared = {phrase: self._appeared.get(phrase, written_at) for phrase in phrases}
            self._changed_at, self._updates = written_at, self._updates + 1
        self._screen = screen

    def note_key(self) -> None:
        self._updates = 0

    def pause(self, since: float, now: float, longest: float = LONGEST_PAUSE) -> Pause:
        """The time in which there was something to watch is kept whole."""
        still_since = max(self._changed_at, since)
        return Pause(still_since - since + min(now - still_since, longest))

    def wait(
        self, before: ScreenText, since: float, now: float, has_asked: bool
    ) -> tuple[list[Action], float]:
        """A wait for what has come after the key at `since`, if any, and when it was met.

        `has_asked` if that key was one after which a person expects an answer, such as Enter.
        """
        screen, took = self._screen, self._changed_at - since
        if not (self._updates and (has_asked or took >= _LATE)):
            return [], since
        is_still = now - self._changed_at >= _STILL
        has_opened = screen.is_full_screen and not before.is_full_screen
        is_at_end = screen.shows_cursor and screen.left.strip() and not screen.right
        is_prompt = is_at_end and screen.prompt and (is_still or screen.left.endswith((" ", ":")))
        if is_prompt and (has_asked or screen.y != before.y):
            return [WaitForText(took, screen.left.rstrip(), is_prompt=True)], self._changed_at
        if new := self._new_phrases(before, since):
            # On a screen that keeps changing, only what came first is likely to come again.
            keeps_changing = screen.is_full_screen or not is_still
            time = (min if keeps_changing and self._updates > _FEW_UPDATES else max)(new.values())
            phrases = [phrase for phrase, appeared in new.items() if appeared == time]
            if has_asked or time - since >= _LATE:
                best = phrases[0 if screen.is_full_screen else -1]
                return [WaitForText(time - since, best)], time
        elif has_opened:  # with no word that the command did not have too
            if row := _new_row(before, screen):
                return [WaitForText(took, row)], self._changed_at
            if is_at_end:
                return [WaitForText(took, screen.left.rstrip(), is_prompt=True)], self._changed_at
        return [], since

    def _new_phrases(self, before: ScreenText, since: float) -> dict[str, float]:
        old = "\n".join(before.lines)
        return {
            phrase: appeared
            for phrase, appeared in self._appeared.items()
            if appeared > since and phrase not in old
            if self._local_names.isdisjoint(phrase.split())
        }


def _new_row(before: ScreenText, screen: ScreenText) -> str | None:
    old = _NUMBER.sub("0", "\n".join(before.lines))
    rows = (line.strip().partition("  ")[0] for line in screen.lines)
    return next((row for row in rows if _NUMBER.sub("0", row) not in old), None)


@lru_cache(maxsize=512)
def _phrases(line: str) -> list[str]:
    """A row with many numbers is data, as in `top` or `ls -l`, and its words change too."""
    found = _PHRASE.findall(line) if len(_NUMBER.findall(line)) < _MANY_NUMBERS else []
    return [each for each in found if len(each) >= _SHORTEST_PHRASE and not _DATES.search(each)]
