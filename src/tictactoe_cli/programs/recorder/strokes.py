"""What the screen did in answer to a key. Passwords and typing mistakes are found by that."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile
from operator import eq

from ...frames.key_decoding import InputEvent
from ...timeline.shown_keys import STARS
from .actions import Action, Resize
from .snapshot import ScreenText

MANY_ROWS = 3
"""Typing changes fewer rows than this, even beside a clock or a spinner."""
_END_OF_PASTE = 6
_STRETCH = re.compile(f"[{STARS}]+")
_CURSORS = " _|▏▎▌█"  # as programs draw them by themselves

_Changes = list[tuple[str, str]]
"""The text of each row that has changed, before and after."""


class Mode(Enum):
    """How the terminal took a key."""

    ECHO = auto()
    """It collects a line, and shows it by itself."""
    NO_ECHO = auto()
    """It collects a line, and shows nothing, as for `sudo` and `getpass`."""
    POLLED = auto()
    """It collects a line for a program that only polls, so we have turned the echo off."""
    RAW = auto()
    """The program gets each key, and shows what it likes."""

    @property
    def hides_line(self) -> bool:
        return self in (Mode.NO_ECHO, Mode.POLLED)


@dataclass
class Stroke:
    input: InputEvent
    time: float
    mode: Mode
    lead: list[Action] = field(default_factory=list)
    """The resizes, the waits and the pause before it."""
    is_shown: bool = False
    is_silent: bool = False
    """Nothing changed at all."""
    is_like_typing: bool = False
    """Little changed, and no bell rang."""
    acted_at_cursor: bool = False
    """A visible cursor moved, or its row changed."""
    is_amid_output: bool = False
    """At most whole lines came, as a job prints them without any key."""
    stars: int = 0
    """The length of a row of stars that it made longer."""
    inserted: str = ""
    erased: str = ""
    """What came or went just before the cursor, while the rest of that row stayed."""

    @property
    def resizes(self) -> list[Resize]:
        return [action for action in self.lead if isinstance(action, Resize)]

    def note_answer(self, before: ScreenText, after: ScreenText, has_rung: bool) -> None:
        rows = after.changed_rows(before)
        has_moved = (after.x, after.y) != (before.x, before.y)
        self.acted_at_cursor = after.shows_cursor and (has_moved or after.y in rows)
        self.is_silent = not (rows or has_moved or has_rung)
        self.is_like_typing = len(rows) < MANY_ROWS and not has_rung and after.y == before.y
        self.is_amid_output = before.is_below_output and after.is_below_output
        changes = [(before.lines[y], after.lines[y]) for y in rows]
        if after.shows_cursor:
            self.erased, self.inserted = _edit_at_cursor(before, after)
        else:
            self.erased, self.inserted = _edit_of_one_cell(changes if self.is_like_typing else [])
        if self.input.is_text:
            text = self.input.value
            self.stars = max((_stars(old, new, text) for old, new in changes), default=0)
            self.is_shown = self.mode is Mode.ECHO or self.inserted == text or self._is_in(changes)

    def _is_in(self, changes: _Changes) -> bool:
        """Of a paste, the end is in sight. One letter may be anywhere on a page that turned."""
        text = self.input.value
        end = (text.split() or [text])[-1][-_END_OF_PASTE:]
        may_show = self.is_like_typing or len(text) > 1
        return may_show and any(new.count(end) > old.count(end) for old, new in changes)


def _edit_at_cursor(before: ScreenText, after: ScreenText) -> tuple[str, str]:
    """What was erased, and what was inserted."""
    if (after.y, after.right) == (before.y, before.right):
        if after.left.startswith(before.left):
            return "", after.left.removeprefix(before.left)
        if before.left.startswith(after.left):
            return before.left.removeprefix(after.left), ""
    return "", ""


def _edit_of_one_cell(changes: _Changes) -> tuple[str, str]:
    """The same where the program draws its own cursor, so that one letter has to tell."""
    cells = (cell for old, new in changes for cell in zip(old, new, strict=False))
    match [(old, new) for old, new in cells if old != new]:
        case [(old, new)] if " " in (old, new):
            return old.strip(), new.strip()
    return "", ""


def _stars(old: str, new: str, typed: str) -> int:
    """How long the row of stars is, if `new` is `old` with a few more in place of `typed`."""
    if not _STRETCH.search(new):
        return 0
    start = _shared_start(old, new)
    end = len(new) - _shared_start(old[start:][::-1], new[start:][::-1])
    added = new[start:end].strip(_CURSORS)
    if not added or added[0] not in STARS or typed.endswith(added):
        return 0
    # Some prompts show the last letter for a moment.
    if not re.fullmatch(f"[{STARS}]{{1,{len(typed)}}}{re.escape(typed[-1:])}?", added):
        return 0
    return next(len(stars[0]) for stars in _STRETCH.finditer(new) if stars.end() > start)


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
