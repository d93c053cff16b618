"""What is left of a secret in a line that has gained or lost text.

Lines are compared without their spaces, because the padding in a box shrinks as its text grows.
"""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from .screen_lines import LetterRange, PlacedLine

TOO_LONG_FOR_CHANCE = 4


def parts_left(source: PlacedLine, target: PlacedLine) -> Iterator[LetterRange]:
    """What `target` has of the secrets in `source`, if it is the same line after an edit."""
    old = source.line.letters
    for span in source.secrets:
        new, start = target.line.letters, span.start
        if target.top == source.top and _has_only_ticked(old[:start], new[:start]):
            new = old[:start] + new[start:]
        if not (new.startswith(old[: start + 1]) or new.endswith(old[span.end - 1 :])):
            continue
        part = _edited(span, old, new, target, is_match=span not in source.parts)
        if part and 0 < target.line.count_words(part) <= source.line.count_words(span):
            yield part


def _edited(
    span: LetterRange, old: str, new: str, target: PlacedLine, is_match: bool
) -> LetterRange | None:
    start, end, replacement = span
    at = same_start(old, new)
    tail = same_start(old[at:][::-1], new[at:][::-1])
    removed, added = old[at : len(old) - tail], new[at : len(new) - tail]
    if is_match and added and at >= end:
        return None  # the pattern has seen more of the line, and no longer matches it
    if not added:
        cut = min(start, at)
        if cut + len(removed) >= end and new == old[:cut] + old[cut + len(removed) :]:
            return None  # all of it went, and what follows only begins alike
        start, end = (x if x <= at else max(x - len(removed), at) for x in (start, end))
    elif not removed:
        if at <= start:
            return (
                None if is_match else LetterRange(start + len(added), end + len(added), replacement)
            )
        columns = target.line.columns
        if at < end:
            end += len(added)
        while at <= end < at + len(added) and columns[end] - columns[end - 1] <= 1:
            end += 1  # a typing mistake, which hides how the secret goes on
    else:
        # What stands in place of the rest may be an input field's dots, or a shell's suggestion.
        is_at_cursor = target.line.columns[at - 1] < target.cursor <= target.line.columns[at]
        if at < end and any(map(str.isalnum, added)) and not is_at_cursor:
            return None
        end = min(end, at)
    return LetterRange(start, end, replacement)


def same_start(first: str, second: str) -> int:
    """How many characters they have in common at their start."""
    return sum(takewhile(bool, map(eq, first, second)))


def _has_only_ticked(old: str, new: str) -> bool:
    """Whether two texts differ by no more than a spinner or a clock does."""
    changed = [a + b for a, b in zip(old, new, strict=False) if a != b]
    is_slight = len(changed) < TOO_LONG_FOR_CHANCE and not any(map(str.isalpha, "".join(changed)))
    return is_slight and len(old) == len(new)
