"""Regular expressions in Go's syntax, which is what a tape's `Wait` has."""

import re

from ...base.patterns import Pattern

_SET = r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]"
_DIFFERENT = re.compile(
    rf"\\Q(?P<literal>.*?)(?:\\E|$)|(?P<set>{_SET})|\(\?(?P<flags>[-imsU]+)(?=[:)])|\\."
)
_CODE_POINT = re.compile(r"\\x\{([0-9a-fA-F]{1,6})\}|\\.")
# Go's classes of digits, spaces and word characters hold only ASCII.
_ESCAPES = {r"\z": r"\Z", **{rf"\{letter}": rf"(?a:\{letter})" for letter in "dDsSwWbB"}}


def compile_go(pattern: str) -> Pattern:
    """`PatternError` if it is no regular expression.

    The `regex` package knows Go's `[[:digit:]]` and `\\p{L}`. The little else is rewritten.
    """
    return Pattern(pattern, _CODE_POINT.sub(_code_point, _DIFFERENT.sub(_rewritten, pattern)))


def _rewritten(part: re.Match[str]) -> str:
    if part["literal"] is not None:
        return re.escape(part["literal"])
    if part["flags"]:  # U only changes how much is matched, never whether
        return "(?" + (part["flags"].replace("U", "").rstrip("-") or "u")
    return _ESCAPES.get(part[0], part[0])


def _code_point(escape: re.Match[str]) -> str:
    return rf"\U{escape[1]:0>8}" if escape[1] else escape[0]
