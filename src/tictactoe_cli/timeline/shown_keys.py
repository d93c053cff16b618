"""Decides which of the pressed keys `show_keys` may show, and what they are called.

A password must never appear, and only the screen tells it from other text. So typed text counts
only if the program shows all of it before the next key. A single character that is not echoed, such
as `j` in a pager, counts if the program answers it with more than a password's star.

A cast does not say where one text ends, so all characters between two other keys count as one.
They may also be commands, as `jjkq` is. Then the program must answer every one of them at once.
Commands may lead into a text, as when `q` ends a pager and the shell echoes the rest.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..frames.frame import Frame
from ..frames.key_names import name_of
from .events import Events, KeyPress

UNKNOWN_TEXT = object()
"""The `text_id` of a character that a person typed, as a part of some text or as a command."""

STARS = "*＊✱•●⚫⬤·∙◦○■▪#"
"""What a prompt may show in place of the letters of a password."""

_ANSWER_MS = 1000
# A screen that moves by itself would pass for an answer to any key, unless it has to rest before
# the first, and then to change sooner after each than chance would have it.
_AT_REST_MS, _AT_ONCE_MS = 150, 100
_MOST_COMMANDS = 50  # before a text; the search costs a screen for each
_SHORT_NAMES = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→", "Escape": "Esc"}


class Keystroke(NamedTuple):
    at_ms: int
    label: str
    whole_text: str = ""
    """For a character of typed text, all of that text. Its `label` is the part typed so far."""


_Keys = list[Keystroke]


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
            judge = _recorded if presses[0].text_id is UNKNOWN_TEXT else _scripted
            keys = judge(text, keys, until_ms, timeline)
            is_shown = bool(keys)
        elif not text:  # whereas a space is as secret as the text before it
            is_shown = True
        yield from keys if is_shown else ()


def _scripted(text: str, keys: _Keys, until_ms: int, timeline: "_Timeline") -> _Keys:
    """What may be shown of the `keys` of one text: all or none."""
    before, *after = timeline.around(keys[len(text.rstrip()) - 1].at_ms, until_ms)
    is_shown = (_is_echoed if len(set(text)) > 1 else _is_answered)(text, before, after)
    return _as_text(text, keys) if is_shown else []


def _recorded(text: str, keys: _Keys, until_ms: int, timeline: "_Timeline") -> _Keys:
    """What may be shown of `keys` that are commands, or a text, or commands and then a text."""
    times = [*(key.at_ms for key in keys), until_ms]
    first, rest_ms = timeline.just_before(times[0])
    answers = []
    for at_ms, next_ms in pairwise(times):
        before, *after = timeline.around(at_ms, min(at_ms + _AT_ONCE_MS, next_ms))
        answers.append((before, after))
    screens = _squeezed(first, [*timeline.around(*times[-2:])])
    letters = len("".join(text.split()))
    # One letter is judged as a command. And the last few of a password may show by chance.
    starts = range(min(max(letters - 3, 1), _MOST_COMMANDS) if letters > 1 else 0)
    start = next((at for at in starts if _has_appeared(text[at:], screens)), len(text))
    are_commands = (
        rest_ms >= _AT_REST_MS
        and all(_is_answered(text[at], *answers[at]) for at in range(start))
        and not _adds_stars(answers[:start])
    )
    commands = keys[:start] if are_commands else []
    return commands + _as_text(text[start:], keys[start:])


def _as_text(text: str, keys: _Keys) -> _Keys:
    """One keycap that grows. A key that is only repeated keeps its name."""
    if len(set(text)) == 1:
        return keys
    return [Keystroke(key.at_ms, text[:end], text) for end, key in enumerate(keys, 1)]


def _adds_stars(answers: list[tuple[Frame, list[Frame]]]) -> bool:
    """Whether a row of one sign, whichever that is, grows by one with most of the keys."""
    new_runs = (_runs(after) - _runs([before]) for before, after in answers)
    growths = sum(any(run[1:] in old for run in new) for old, new in pairwise(new_runs))
    return 2 * growths >= len(answers)


def _runs(frames: list[Frame]) -> set[str]:
    return {run[0] for frame in frames for run in re.finditer(r"(\S)\1*", frame.text)}


class _Timeline:
    """Gives the frames at one moment after another, in a single pass."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._frames = iter(frames)
        self._current = next(self._frames)
        self._end_ms = self._current.duration_ms

    def just_before(self, ms: int) -> tuple[Frame, int]:
        """The frame that stood then, and for how long it had."""
        while self._end_ms < ms and self._advance():
            pass
        return self._current, ms - self._end_ms + self._current.duration_ms

    def around(self, start_ms: int, end_ms: int) -> Iterator[Frame]:
        """The frame that stood just before `start_ms`, then those that begin before `end_ms`."""
        yield self.just_before(start_ms)[0]
        while self._end_ms < end_ms and self._advance():
            yield self._current

    def _advance(self) -> bool:
        if frame := next(self._frames, None):
            self._current, self._end_ms = frame, self._end_ms + frame.duration_ms
        return frame is not None


def _is_echoed(text: str, before: Frame, after: list[Frame]) -> bool:
    return _has_appeared(text, _squeezed(before, after))


def _squeezed(before: Frame, after: list[Frame]) -> list[str]:
    """The text of each frame without its spaces, so that typed text is found across rows too."""
    return ["".join(frame.text.split()) for frame in (before, *after)]


def _has_appeared(text: str, screens: list[str]) -> bool:
    wanted = "".join(text.split())
    old, *new = (screen.count(wanted) for screen in screens)
    return any(count > old for count in new)


def _is_answered(text: str, before: Frame, after: list[Frame]) -> bool:
    """Whether a key did more than a password's key does, which adds a star at most."""
    if not after:
        return False
    changed = sum(old != new for old, new in zip(before.rows, after[-1].rows, strict=True))
    if changed > max(len(before.rows) // 2, 2):
        return True
    old, new = before.text, after[-1].text
    if any(new.count(star) > old.count(star) for star in STARS if star not in text):
        return False
    return changed >= 2 or _is_echoed(text, before, after)


def _name(press: KeyPress) -> str:
    if press.sent is None:
        return "Click"
    if not (name := "Space" if press.sent == " " else name_of(press.sent)):
        return press.sent
    return re.sub(
        r"[^+]+$", lambda key: _SHORT_NAMES.get(key[0], key[0][0].upper() + key[0][1:]), name
    )
