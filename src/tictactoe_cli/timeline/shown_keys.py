"""Decides which of the pressed keys `--show-keys` may show, and what they are called.

A password must never appear, and only the screen tells it from other text. So typed text counts
only if the program shows all of it before the next key. A single character that is not echoed, such
as `j` in a pager, counts if the program answers it with more than a password's star.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, combinations, groupby
from string import ascii_uppercase, digits, punctuation
from typing import NamedTuple

from ..frames.frame import Frame
from ..frames.keyboard import KEY_NAMES, find_key
from .events import Events, KeyPress

_ANSWER_MS = 1000
_STARS = "*•●·∙◦○■▪#"
_SHORT_NAMES = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→", "Escape": "Esc"}


class Keystroke(NamedTuple):
    at_ms: int
    label: str
    whole_text: str = ""
    """For a character of typed text, all of that text. Its `label` is the part typed so far."""


def shown_keys(frames: Iterable[Frame], events: Events) -> Iterator[Keystroke]:
    inputs = [(ms, event) for ms, event in events if isinstance(event, KeyPress)]
    timeline, done, is_shown = _Timeline(frames), 0, True
    for is_text, group in groupby(inputs, lambda entry: entry[1].is_typed and [entry[1].text_id]):
        times, presses = zip(*group, strict=True)
        done += len(presses)
        keys = list(map(Keystroke, times, map(_name, presses)))
        text = "".join(press.sent for press in presses) if is_text else ""
        if text.strip():
            until_ms = min([times[-1] + _ANSWER_MS, *(ms for ms, _ in inputs[done : done + 1])])
            before, *after = timeline.around(times[len(text.rstrip()) - 1], until_ms)
            if len(set(text)) == 1:
                is_shown = bool(after) and _is_answered(text, before, after)
            else:
                is_shown = _is_echoed(text, before, after)
                keys = [Keystroke(ms, text[:end], text) for end, ms in enumerate(times, 1)]
        elif not text:  # whereas a space is as secret as the text before it
            is_shown = True
        yield from keys if is_shown else ()


class _Timeline:
    """Gives the frames at one moment after another, in a single pass."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._frames = iter(frames)
        self._current = next(self._frames)
        self._end_ms = self._current.duration_ms

    def around(self, start_ms: int, end_ms: int) -> Iterator[Frame]:
        """The frame that stood just before `start_ms`, then those that begin before `end_ms`."""
        while self._end_ms < start_ms and self._advance():
            pass
        yield self._current
        while self._end_ms < end_ms and self._advance():
            yield self._current

    def _advance(self) -> bool:
        if frame := next(self._frames, None):
            self._current, self._end_ms = frame, self._end_ms + frame.duration_ms
        return frame is not None


def _is_echoed(text: str, before: Frame, after: list[Frame]) -> bool:
    """Whether `text` has come onto the screen. Without spaces, it is found across rows too."""
    wanted = "".join(text.split())
    old, *new = ("".join(frame.text.split()).count(wanted) for frame in (before, *after))
    return any(count > old for count in new)


def _is_answered(text: str, before: Frame, after: list[Frame]) -> bool:
    """Whether a key did more than a password's key does, which adds a star at most."""
    changed = sum(old != new for old, new in zip(before.rows, after[-1].rows, strict=True))
    if changed > max(len(before.rows) // 2, 2):
        return True
    old, new = before.text, after[-1].text
    if any(new.count(star) > old.count(star) for star in _STARS if star not in text):
        return False
    return changed >= 2 or _is_echoed(text, before, after)


def _name(press: KeyPress) -> str:
    return "Click" if press.sent is None else _names().get(press.sent, press.sent)


@cache
def _names() -> dict[str, str]:
    """The plainest name for each code: Enter, though Ctrl+M sends the same."""
    modifiers = chain(*(combinations(["Ctrl", "Alt", "Shift"], count) for count in range(4)))
    names: dict[str, str] = {}
    for held in modifiers:
        for name in (*ascii_uppercase, *KEY_NAMES, *punctuation, *digits):
            key = find_key("+".join([*held, name]))
            if key and (name == "Space" or not key.sent.isprintable()):
                names.setdefault(key.sent, "+".join([*held, _SHORT_NAMES.get(name, name)]))
    return names
