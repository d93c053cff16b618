"""The very texts that masks hide, by which a secret is known where no pattern would match it."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from ...frames.frame import Frame
from ...frames.text import graphemes, printable
from .broken_lines import BrokenMatches
from .edits import same_start
from .line_text import LineText
from .rules import Masks, rules_of
from .secret_parts import with_lines


def secrets_in(
    frames: Iterable[Frame], texts: Iterable[str], columns: int, masks: Masks
) -> Iterator[str]:
    """All that `masks` would hide, line by line. `texts` are from a screen of `columns`."""
    rules = rules_of(masks)
    for _, screen in with_lines(frames, rules):
        for placed in screen:
            for span in placed.secrets:
                yield _without_common_ends(placed.line.text_of(span), span.replacement)
    for text in texts:
        lines = [LineText(graphemes(printable(line)), columns) for line in text.split("\n")]
        for number, start, end, new in BrokenMatches(rules).find(lines):
            yield _without_common_ends(lines[number].text[start:end], new or "")
        for each, rule in product({*text.split("\n")}, rules):
            for match in rule.matches(each):
                yield _without_common_ends(match[0], rule.replacement(match))


def _without_common_ends(secret: str, replacement: str) -> str:
    """The words that the replacement shows too, such as "token: ", are no secret."""
    start = len(re.sub(r"[^\W_]+$", "", secret[: same_start(secret, replacement)]))
    tail = re.sub(r"[^\W_]+$", "", secret[::-1][: same_start(secret[::-1], replacement[::-1])])
    return secret[start : len(secret) - len(tail)]
