"""The regular expressions that users give. Each search has a time limit.

Python's `re` can take years on a pattern such as `(\\w+\\s?)+=`, and no other thread or signal
handler runs meanwhile. The `regex` package has a timeout and lets both run, so it does the
searching. It is imported at the first pattern.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import OptionError
from ..errors.wording import quoted

if TYPE_CHECKING:
    from regex import Match

TIME_LIMIT_SECONDS = 1
"""Of processor time, for one search. A sound pattern needs a thousandth of it for a screen."""
_LETTERS_FOR_THE_LIMIT = 200_000
"""A longer text, such as a flood of output, gets more time in proportion."""


class PatternError(OptionError):
    """A pattern is no regular expression, or its search takes too long."""


class Pattern:
    """A compiled pattern. `compile_pattern` makes one from the syntax of `re`."""

    def __init__(self, pattern: str, expression: str) -> None:
        """`pattern` is what the user wrote, and `expression` the same in the syntax of `regex`."""
        import regex

        self.pattern = pattern
        try:
            self._compiled = regex.compile(expression)
        except (regex.error, OverflowError, RecursionError) as error:
            raise _invalid(pattern, error) from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._compiled.pattern == other._compiled.pattern

    def __hash__(self) -> int:
        return hash(self._compiled.pattern)

    def __repr__(self) -> str:
        return f"<Pattern {self.pattern!r}>"

    @property
    def groups(self) -> set[int | str]:
        """The numbers and the names of its groups, with 0 for the whole match."""
        return {*range(self._compiled.groups + 1), *self._compiled.groupindex}

    def search(self, text: str, start: int = 0) -> Match[str] | None:
        match: Match[str] | None = self._limited(self._compiled.search, text, start)
        return match

    def unfinished_from(self, text: str, start: int) -> int:
        """Where the first match could begin if `text`, which has none, went on."""

        def find(text: str, **keywords: Any) -> Match[str] | None:
            return self._compiled.search(text, start, partial=True, **keywords)

        match: Match[str] | None = self._limited(find, text)
        return match.start() if match else len(text)

    def find_all(self, text: str, *, partial: bool = False) -> list[Match[str]]:
        """With `partial`, the last may be one that the end of `text` cuts short: see `.partial`."""

        def find(text: str, **keywords: Any) -> list[Match[str]]:
            return list(self._compiled.finditer(text, partial=partial, **keywords))

        matches: list[Match[str]] = self._limited(find, text)
        return matches

    def _limited(self, search: Callable[..., Any], text: str, *arguments: object) -> Any:
        limit = TIME_LIMIT_SECONDS * (1 + len(text) // _LETTERS_FOR_THE_LIMIT)
        try:
            return search(text, *arguments, timeout=limit)
        except TimeoutError:
            raise PatternError(
                f"the pattern {quoted(self.pattern)} took more than {limit} s to "
                "search one text; simplify it, and avoid a repeat of what can match in several "
                "ways, such as (a+)+ or (.|\\s)*"
            ) from None


AnyPattern = str | re.Pattern[str] | Pattern


def compile_pattern(pattern: AnyPattern) -> Pattern:
    """A regular expression in the syntax of `re`, as text or compiled. It keeps its meaning."""
    if isinstance(pattern, Pattern):
        return pattern
    if not isinstance(text := getattr(pattern, "pattern", pattern), str):
        raise PatternError(f"a pattern is text, or comes from re.compile; {pattern!r} is neither")
    return _compiled(text, getattr(pattern, "flags", 0))


@lru_cache(maxsize=256)
def _compiled(pattern: str, flags: int) -> Pattern:
    from .re_syntax import translated

    try:
        re.compile(pattern, flags)
        return Pattern(pattern, translated(pattern, flags))
    except (re.error, OverflowError, RecursionError) as error:
        raise _invalid(pattern, error) from None


def _invalid(pattern: str, error: Exception) -> PatternError:
    cause = getattr(error, "msg", "it is too large")
    return PatternError(f"{quoted(pattern)} is not a regular expression: {cause}")
