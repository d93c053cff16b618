"""Takes typing mistakes out, where the screen proves that the result is the same."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...frames.key_decoding import InputEvent
from .snapshot import ScreenText
from .strokes import Stroke

_WORD_BEFORE, _WORD_AFTER = r"[^\W_]*[\W_]*$", r"[\W_]*[^\W_]*"
# For each key: what it passes over, before or after the cursor, and whether it erases that.
_EDITS = {
    name: (re.compile(pattern), is_before, erases)
    for names, pattern, is_before, erases in [
        ("Backspace Ctrl+H", ".?$", True, True),
        ("Ctrl+W", r"\S*\s*$", True, True),
        ("Alt+Backspace", _WORD_BEFORE, True, True),
        ("Ctrl+U", ".*$", True, True),
        ("Left Ctrl+B", ".?$", True, False),
        ("Ctrl+Left Alt+Left Alt+b", _WORD_BEFORE, True, False),
        ("Home Ctrl+A", ".*$", True, False),
        ("Delete", ".?", False, True),
        ("Alt+d", _WORD_AFTER, False, True),
        ("Ctrl+K", ".*", False, True),
        ("Right Ctrl+F", ".?", False, False),
        ("Ctrl+Right Alt+Right Alt+f", _WORD_AFTER, False, False),
        ("End Ctrl+E", ".*", False, False),
    ]
    for name in names.split()
}


def is_edit(input: InputEvent) -> bool:
    return input.name in _EDITS


def edited(inputs: Iterable[InputEvent]) -> tuple[str, str]:
    """The text before and after the cursor, as most line editors would have it."""
    left = right = ""
    for input in inputs:
        if input.is_text:
            left += input.value
        elif is_edit(input):
            pattern, is_before, erases = _EDITS[input.name]
            found = pattern.search(left) if is_before else pattern.match(right)
            passed = found[0] if found else ""
            kept = "" if erases else passed
            if is_before:
                left, right = left.removesuffix(passed), kept + right
            else:
                left, right = left + kept, right.removeprefix(passed)
    return left, right


def shows_line(screen: ScreenText, left: str, right: str) -> bool:
    """Whether the cursor stands between these. Blanks do not count, as shells wrap lines their way.

    After the end of the line there may be a suggestion, as in fish.
    """
    before = _without_blanks(*screen.lines[: screen.y], screen.left)
    after = _without_blanks(screen.right, *screen.lines[screen.y + 1 :])
    return before.endswith(_without_blanks(left)) and (not right or after == _without_blanks(right))


def without_erased(strokes: Sequence[Stroke]) -> list[Stroke]:
    """Without each Backspace that was seen to erase the letter typed before it, and that letter."""
    kept: list[Stroke] = []
    for stroke in strokes:
        last = kept[-1] if kept else stroke
        erased, text = stroke.erased, last.input.value
        is_undone = last.input.is_text and text.endswith(erased) and last.inserted.endswith(erased)
        is_undone &= not (stroke.resizes or last.resizes)
        if stroke.input.name == "Backspace" and erased and is_undone:
            shorter = last.input._replace(value=text.removesuffix(erased))
            kept[-1] = replace(last, input=shorter, inserted=last.inserted.removesuffix(erased))
            if not shorter.value and len(kept) > 1:  # the first has the wait before the text
                kept.pop()
        else:
            kept.append(stroke)
    return kept


def _without_blanks(*texts: str) -> str:
    return "".join("".join(texts).split())
