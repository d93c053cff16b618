"""A mask is a pattern and the text that replaces its matches. This checks and compiles them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...base.patterns import AnyPattern, Pattern, PatternError, compile_pattern
from ...errors import OptionError

if TYPE_CHECKING:
    from regex import Match

Masks = tuple[tuple[AnyPattern, str], ...]
AnyMasks = Mapping[Any, str] | Sequence[tuple[AnyPattern, str]]
"""Masks as a user gives them: a dict from each pattern to its text, or the pairs."""

# Any other backslash is text, as in C:\tmp.
_GROUP = re.compile(r"\\([1-9])(?!\d)|\\g<([^>]*)>")
ELLIPSIS = "…"

# A short password may be an ordinary word, or a part of one. Masking that would give it away.
_SHORTEST_SECRET, _SHORTEST_WITHIN_WORD = 4, 8


class Rule(NamedTuple):
    """A compiled mask."""

    pattern: Pattern
    text: str

    @property
    def keeps_groups(self) -> bool:
        return bool(_GROUP.search(self.text))

    def matches(self, text: str) -> list[Match[str]]:
        return [match for match in self.pattern.find_all(text) if match[0]]

    def cut_short(self, text: str) -> Iterator[Match[str]]:
        """From the right, each start of a match whose end has given way to an ellipsis."""
        cut = len(text)
        while (cut := text.rfind(ELLIPSIS, 0, cut)) >= 0:
            yield from (m for m in self.pattern.find_all(text[:cut], partial=True) if m.partial)

    def replacement(self, match: Match[str]) -> str:
        return _GROUP.sub(lambda group: match[_group_name(group)] or "", self.text)


def checked_masks(masks: AnyMasks) -> Masks:
    """The pairs of `masks`, with every pattern and text checked."""
    pairs = tuple(masks.items()) if isinstance(masks, Mapping) else masks
    if not (isinstance(pairs, tuple | list) and all(isinstance(pair, tuple) for pair in pairs)):
        cause = f"masks are a dict such as {{r'\\d+s': 'Ns'}}, not a {type(masks).__name__}"
        raise OptionError(cause, option="mask")
    rules_of(tuple(pairs))
    return tuple(pairs)


def rules_of(masks: Masks) -> list[Rule]:
    return [_rule(*pair) for pair in masks]


def with_rules_applied(rules: Iterable[Rule], text: str) -> str:
    for rule in rules:
        for match in reversed(rule.matches(text)):
            text = text[: match.start()] + rule.replacement(match) + text[match.end() :]
    return text


def _rule(pattern: AnyPattern, text: str) -> Rule:
    source = getattr(pattern, "pattern", pattern)
    if not (source and isinstance(source, str) and isinstance(text, str)):
        cause = f"a mask is a pattern and a text, not {pattern!r} and {text!r}"
        raise OptionError(cause, option="mask")
    try:
        compiled = compile_pattern(pattern)
    except PatternError as error:
        raise PatternError(f"the mask {error}", option="mask") from None
    for group in _GROUP.finditer(text):
        if _group_name(group) not in compiled.groups:
            cause = f"the mask's text {text!r} uses {group[0]}, but its pattern has no such group"
            raise OptionError(cause, option="mask")
    return Rule(compiled, text)


def _group_name(group: re.Match[str]) -> int | str:
    name = group[1] or group[2]
    return int(name) if name.isdecimal() else name


def masks_for_starts(masks: Masks, text: str) -> Masks:
    """They hide the rest of each line from where it begins like one of the matches in `text`."""
    matches = (match for rule in rules_of(masks) for match in rule.matches(text))
    starts = {match[0][:_SHORTEST_SECRET] for match in matches}
    return tuple((re.escape(start) + ".*", ELLIPSIS) for start in sorted(starts))


def pattern_for_secrets(texts: Iterable[str]) -> re.Pattern[str]:
    """Finds these very texts, as its one group."""
    each = [
        re.escape(text)
        if len(text) >= _SHORTEST_WITHIN_WORD
        else rf"(?<![^\W_]){re.escape(text)}(?![^\W_])"
        for text in sorted(texts, key=len, reverse=True)
        if len(text) >= _SHORTEST_SECRET
    ]
    return re.compile(f"({'|'.join(each) or '(?!)'})")
