"""Finds the matches that a program has broken into rows by itself, as rich does with a long token.

The terminal has no note of such a break. So **a row whose text reaches the right margin goes on in
the next row, within the same borders.** The margin is a border that both rows have, or the screen's
edge, less the padding. The patterns are then tried on the joined rows.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from .line_text import LONG_WORD, Fragment, LineText
from .rules import ELLIPSIS, Rule, with_rules_applied

_INK = "[^ \u2500-\u259f]"  # neither a blank nor a part of a box
_TEXT = re.compile(f"(?P<word>{_INK}+)(?:.*{_INK})?")
_WHOLE_WORD = re.compile(f"(?<= ){_INK}+")
_RULED_LINE = re.compile(rf"([-=_*#~])\1{{{LONG_WORD},}}")
_MAX_PADDING, _SPARE_COLUMNS, _TAB = 4, 2, 8
_CACHED = 1024


class _Break(NamedTuple):
    """The `text` of the upper line up to `end` goes on with the lower's from `start` to `stop`."""

    end: int
    start: int
    stop: int
    spaces: tuple[str, str]
    """What the break stands for: if a program breaks any word, and if only one that fills a row."""


class BrokenMatches:
    """Most lines stay from one frame to the next, so this keeps what it has found in them."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self.breaks = lru_cache(_CACHED)(lambda upper, lower: [*_breaks(upper, lower)])
        self._pieces = lru_cache(_CACHED)(lambda *run: [*_all_pieces(rules, *run)])

    def find(self, lines: Sequence[LineText]) -> Iterator[Fragment]:
        """The pieces that the patterns miss if they see each line alone."""
        runs: list[tuple[int, list[_Break]]] = []
        unfinished: dict[tuple[int, int], list[_Break]] = {}
        for top, pair in enumerate(pairwise(lines)):
            for each in self.breaks(*pair):
                if not (run := unfinished.pop((top, each.end), [])):
                    runs.append((top, run))
                run.append(each)
                unfinished[top + 1, each.stop] = run
        for top, run in runs:
            for piece in self._pieces(tuple(lines[top : top + len(run) + 1]), tuple(run)):
                yield piece._replace(line=top + piece.line)
        for number, line in enumerate(lines):
            if ELLIPSIS in line.text:
                yield from line.cut_short(number, self._rules)


def _breaks(upper: LineText, lower: LineText) -> Iterator[_Break]:
    widest = max(len(upper.shape), len(lower.shape))
    if widest > (edge := upper.margin or widest):
        return  # a program that lets the terminal wrap its lines breaks none itself
    for border, right in pairwise([-1, *sorted(upper.borders & lower.borders), edge]):
        above = _TEXT.search(upper.shape, left := border + 1, right)
        below = _TEXT.search(lower.shape, left, right)
        if not (above and below) or _RULED_LINE.fullmatch(below["word"]):
            continue
        (first, end), (start, stop), next_word = above.span(), below.span(), len(below["word"])
        padding = min(first - left, start - left, _MAX_PADDING)  # as much as on the left
        is_one_word = end - start >= LONG_WORD and above["word"] == above[0]
        room = right - end - max(padding, _SPARE_COLUMNS * is_one_word)
        # In a column without borders, as in a log, the margin is where a long word above ends.
        word = start > left + _TAB and _WHOLE_WORD.match(upper.shape, start, right)
        if word and len(word[0]) >= max(LONG_WORD, next_word):
            end, room = word.end(), 0
        # Centred text, such as a caption, is often broken early, to make its rows even.
        off_centre = max(abs(first + above.end() - left - right), abs(start + stop - left - right))
        is_centred = start > left and off_centre <= 1
        if room <= next_word or is_centred:  # the next word would not have fitted
            space = "" if room < 1 + lower.shape.startswith("\0", start + 1) else " "
            spaces = space, " " if " " in upper.shape[start:end] else space
            yield _Break(upper.offsets[end], lower.offsets[start], lower.offsets[stop], spaces)


def _all_pieces(
    rules: Sequence[Rule], lines: Sequence[LineText], breaks: Sequence[_Break]
) -> Iterator[Fragment]:
    """The pieces of each rule. The others mask the groups that it keeps: they may be secret."""
    for rule in rules:
        others = [other for other in rules if other is not rule and rule.keeps_groups]
        for piece in _pieces(rule, lines, breaks):
            text = piece.replacement
            yield piece._replace(replacement=text and with_rules_applied(others, text))


def _pieces(rule: Rule, lines: Sequence[LineText], breaks: Sequence[_Break]) -> Iterator[Fragment]:
    # What is before the first piece and after the last stays, for `^`, `$` and the like.
    starts, ends = [0, *(b.start for b in breaks)], [*(b.end for b in breaks), len(lines[-1].text)]
    rows = [line.text[start:end] for line, start, end in zip(lines, starts, ends, strict=True)]

    def split(start: int, end: int) -> Iterator[Fragment]:
        for n in range(bisect_right(offsets, start) - 1, bisect_left(offsets, end)):
            first, last = max(start - offsets[n], 0), min(end - offsets[n], len(rows[n]))
            if rows[n][first:last].strip(" "):
                yield Fragment(n, starts[n] + first, starts[n] + last)

    def is_matched(piece: Fragment) -> bool:
        return lines[piece.line].has_match_around(rule, piece.start, piece.end)

    for spaces in dict.fromkeys(zip(*(each.spaces for each in breaks), strict=True)):
        texts = [row + space for row, space in zip(rows, (*spaces, ""), strict=True)]
        text, offsets, at = "".join(texts), [0, *accumulate(map(len, texts))], 0
        while at < len(text) and (match := rule.pattern.search(text, at)):
            start, end = match.span()
            pieces = [*split(start, end)]
            if pieces[1:] and is_matched(pieces[0]):
                end = _end_of_word(text, start, offsets[pieces[1].line], end)
                pieces = [*split(start, end)]
            if not all(map(is_matched, pieces)):
                pieces[0] = pieces[0]._replace(replacement=rule.replacement(match))
                yield from (piece for piece in pieces if not is_matched(piece))
            # It may have run into the next match, which then begins in its last row.
            at = offsets[pieces[-1].line] if pieces[1:] else max(end, start + 1)


def _end_of_word(text: str, start: int, at: int, end: int) -> int:
    """The next row may be unrelated, so a match that is whole before `at` grows only this far.

    A rule or a prompt's sign is no part of a word.
    """
    head, tail = text[start:at].rpartition(" ")[2], text[at:end].partition(" ")[0]
    return at + len(tail) * all(any(map(str.isalnum, word)) for word in (head, tail))
