"""A mask is a pattern and the text that replaces its matches. This checks them, and masks text."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...base.patterns import AnyPattern, Pattern, PatternError, compile_pattern
from ...errors import OptionError
from ...frames.text import graphemes, printable
from .broken_lines import ELLIPSIS, BrokenMatches, LineText, Piece

if TYPE_CHECKING:
    from regex import Match

Masks = tuple[tuple[AnyPattern, str], ...]
AnyMasks = Mapping[Any, str] | Sequence[tuple[AnyPattern, str]]
"""Masks as a user gives them: a dict from each pattern to its text, or the pairs."""

# Any other backslash is text, as in C:\tmp.
_GROUP = re.compile(r"\\([1-9])(?!\d)|\\g<([^>]*)>")
_SHORTEST_CUT_SECRET = 4


class Unapplied(tuple[tuple[AnyPattern, str], ...]):
    """As a frame's `masks`: a test may read its real text, but no output may hold it."""


class Rule(NamedTuple):
    """A compiled mask."""

    pattern: Pattern
    text: str

    def matches(self, text: str) -> list[Match[str]]:
        return [match for match in self.pattern.find_all(text) if match[0]]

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


def masked_text(masks: Masks, text: str) -> str:
    for rule in rules_of(masks):
        for match in reversed(rule.matches(text)):
            text = text[: match.start()] + rule.replacement(match) + text[match.end() :]
    return text


def masked_message(masks: Masks, message: str) -> str:
    """`message`, which may quote a screen. If a pattern takes too long, it says only that."""
    try:
        if masks and "\n" in message:
            message = "\n".join(_without_broken_matches(rules_of(masks), message.split("\n")))
    except PatternError as error:
        return str(error)
    return masked_lines(masks, message)


def masked_lines(masks: Masks, message: str) -> str:
    """Likewise, but each line is masked by itself."""
    lines = message.split("\n")
    try:
        for rule in rules_of(masks):
            lines = [_masked_line(rule, line) for line in lines]
    except PatternError as error:
        return str(error)
    return "\n".join(lines)


def _without_broken_matches(rules: Sequence[Rule], lines: list[str]) -> list[str]:
    texts = [LineText(graphemes(printable(line)), margin=None) for line in lines]
    joined: list[Piece] = []
    for piece in sorted(BrokenMatches(rules).find(texts), key=lambda piece: piece[:3]):
        if joined and (last := joined[-1]).line == piece.line and piece.start < last.end:
            piece = joined.pop()._replace(end=max(last.end, piece.end))
        joined.append(piece)
    masked: dict[int, str] = {}
    for number, start, end, replacement in reversed(joined):
        text = masked.get(number, texts[number].text)
        new = ELLIPSIS.ljust(end - start) if replacement is None else replacement
        masked[number] = (text[:start] + new + text[end:]).rstrip(" ")
    return [masked.get(number, line) for number, line in enumerate(lines)]


def _masked_line(rule: Rule, line: str) -> str:
    # A message quotes only the start of a long text, and the cut may be inside a secret.
    for cut in reversed([at for at, char in enumerate(line) if char == ELLIPSIS]):
        for match in rule.pattern.find_all(line[:cut], partial=True)[-1:]:
            if match.partial and len(match[0]) >= _SHORTEST_CUT_SECRET:
                line = line[: match.start()] + line[cut:]
    for match in reversed(rule.matches(line.rstrip(" "))):
        (start, end), new = match.span(), rule.replacement(match)
        # A message may be masked twice, and "[secret]" must not become "[[secret]]".
        if not (new and new in line[max(end - len(new), 0) : start + len(new)] and match[0] in new):
            line = line[:start] + new + line[end:]
    return line
