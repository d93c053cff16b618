"""A line of a screen or of a message, as the text that patterns search."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from .rules import Rule

LONG_WORD = 16
"""Few words of a language are so long, so such a word is likely to be a piece of a token."""
_SHORTEST_CUT_MATCH = 8
_BORDER = re.compile("[|\u2500-\u259f]")


class Fragment(NamedTuple):
    """What one line has of a match, as a range of its `text`."""

    line: int
    start: int
    end: int
    replacement: str | None = None
    """Only the first piece has one."""


class LineText:
    """A line, as what stands in each of its columns."""

    def __init__(self, chars: Sequence[str], margin: int | None) -> None:
        """`margin` is the column of the screen's right edge. A message does not know it."""
        self.chars, self.margin = chars, margin
        whole = "".join(chars)
        self.text = self.shape = whole.rstrip(" ")
        """The shape has one character for each column."""
        if len(whole) != len(chars) or not (whole.isascii() or all(chars)):
            self.shape = "".join([char[:1] or "\0" for char in chars]).rstrip(" ")
        self.borders = {border.start() for border in _BORDER.finditer(self.shape)}
        self._ranges: dict[Rule, list[tuple[int, int]]] = {}

    @cached_property
    def offsets(self) -> Sequence[int]:
        """Where each column starts in `text`."""
        if self.shape is self.text:
            return range(len(self.chars) + 1)
        return [0, *accumulate(map(len, self.chars))]

    def has_match_around(self, rule: Rule, start: int, end: int) -> bool:
        """Whether this line alone has a match that covers this range of `text`."""
        if rule not in self._ranges:
            self._ranges[rule] = [match.span() for match in rule.matches(self.text)]
        return any(first <= start and end <= last for first, last in self._ranges[rule])

    def cut_short(self, number: int, rules: Sequence[Rule]) -> Iterator[Fragment]:
        """The starts of matches that end in an ellipsis, as in a narrow table."""
        for rule in rules:
            for match in rule.cut_short(self.text):
                if len(text := match[0]) >= _SHORTEST_CUT_MATCH:
                    # Any word could be the start of `\w+@host`, and so could any end of that word.
                    starts = rule.pattern.find_all(text[1:], partial=True)
                    is_special = not (starts and starts[-1].start() == 0)
                    if is_special or (len(text) >= LONG_WORD and " " not in text):
                        yield Fragment(number, *match.span(), rule.replacement(match))
