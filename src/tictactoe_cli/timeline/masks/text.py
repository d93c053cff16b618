"""Masks text that is no frame: names, captions, markers and messages."""

from collections.abc import Sequence

from ...base.patterns import PatternError
from ...frames.moment import POSTER_MARKER, renamed
from ...frames.text import graphemes, printable
from .broken_lines import BrokenMatches
from .line_text import Fragment, LineText
from .rules import ELLIPSIS, Masks, Rule, rules_of, with_rules_applied

_SHORTEST_CUT_SECRET = 4


def masked_text(masks: Masks, text: str) -> str:
    return with_rules_applied(rules_of(masks), text)


def masked_marker(marker: str | None, masks: Masks) -> str | None:
    if marker is None or marker == POSTER_MARKER:  # our own word, by which a still is chosen
        return marker
    return renamed(marker, masked_text(masks, marker))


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


def masked_output(masks: Masks, lines: Sequence[str]) -> tuple[str, ...]:
    """The lines of a program's output, which may have broken a match over several of them."""
    rules, masked = rules_of(masks), list(lines)
    if len(masked) > 1:
        masked = _without_broken_matches(rules, masked)
    for rule in rules:
        masked = [_masked_line(rule, line) for line in masked]
    return tuple(masked)


def _without_broken_matches(rules: Sequence[Rule], lines: list[str]) -> list[str]:
    texts = [LineText(graphemes(printable(line)), margin=None) for line in lines]
    joined: list[Fragment] = []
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
    for match in rule.cut_short(line):
        if len(match[0]) >= _SHORTEST_CUT_SECRET:
            line = line[: match.start()] + line[match.end() :]
    for match in reversed(rule.matches(line.rstrip(" "))):
        (start, end), new = match.span(), rule.replacement(match)
        # A message may be masked twice, and "[secret]" must not become "[[secret]]".
        if not (new and new in line[max(end - len(new), 0) : start + len(new)] and match[0] in new):
            line = line[:start] + new + line[end:]
    return line
