"""Splits a line of typed moves into cells, numbers, marks, results and other words."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...game.name_matching import latin
from ..entry import Attempt, place_at

# Separators are listed, because a stray symbol may be all that is left of a column's letter.
_IN_WORD = r"[^\s!-/:-@\[-`{-~\x1a\xad«»·•…‘’“”„、。←-⇿─-╿➔➜➡⟶\u200b-\u200f\u2060\ufe0f\ufeff]"
_TOKEN = re.compile(
    rf"""
      (?P<result> (?: [xo0] \s+ (?:wins|won) | (?:winner|переміг) [\s:]+ [xo0]
                    | draw | tie | нічия | 1/2-1/2 | ½-½ ) (?!\w) )
    | (?P<pair> \( \s* (-?[0-9]{{1,9}}) [\s,;]+ (-?[0-9]{{1,9}}) \s* \) )
    | (?: (?<![\w)\]-]) -(?=[0-9]) )? {_IN_WORD}+
    | (?<![\w?!)\]]) \?+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BRACKET = re.compile(r"[][(){}]")
BRACES = r"\{[^{}]*\}?"

_NUMBER = r"0|-?[1-9][0-9]{0,8}"


class Token(NamedTuple):
    kind: str
    """A move's kind, "mark", "result", "caption" or "bracket"."""
    values: tuple[int, ...]
    text: str
    line: int
    column: int
    gap: str
    """What stands between this token and the one before."""

    @property
    def place(self) -> str:
        return place_at(self.line, self.column)

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    def move(self, player: str | None = None) -> Attempt:
        return Attempt(self.kind, self.values, self.text, player)  # type: ignore[arg-type]


def tokens_of(text: str, line: int = 1, start: int = 0) -> list[Token]:
    """Braces around nothing but moves, as in {4, 0, 8}, are brackets. Others hold a caption."""
    seen = latin(text)
    if "{" not in seen:
        return _tokens_between(text, seen, line, start, len(text))
    tokens = []
    for braces in re.compile(BRACES).finditer(seen, start):
        inside = _tokens_between(text, seen, line, *braces.span())
        kinds = {token.kind for token in without_brackets(inside)}
        if kinds <= {"mark"} or kinds & {"unreadable", "result"} or {*braces[0]} & {*"!?"}:
            tokens += _tokens_between(text, seen, line, start, braces.start())
            caption = text[braces.start() : braces.end() - 1] + braces[0][-1]
            tokens.append(Token("caption", (), caption, line, braces.start() + 1, ""))
            start = braces.end()
    return tokens + _tokens_between(text, seen, line, start, len(text))


def _tokens_between(text: str, seen: str, line: int, start: int, stop: int) -> list[Token]:
    tokens = []
    gap, end = "\n", start
    for match in _TOKEN.finditer(seen, start, stop):
        if match["result"]:
            parts: _Parts = (("result", (), len(match[0])),)
        elif match["pair"]:
            parts = (("pair", (int(match[3]), int(match[4])), len(match[0])),)
        else:
            parts = _parts_of(match[0])
        gap += seen[end : match.start()]
        end = match.start()
        for kind, values, length in parts:
            tokens.append(Token(kind, values, text[end : end + length], line, end + 1, gap))
            gap, end = "", end + length
    brackets = _BRACKET.finditer(seen, start, stop)
    return tokens + [Token("bracket", (), found[0], line, found.end(), "") for found in brackets]


def without_brackets(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind != "bracket"]


_Parts = tuple[tuple[str, tuple[int, ...], int], ...]


@lru_cache(maxsize=256)
def _parts_of(word: str) -> _Parts:
    """The kind, values and length of each token in a word: "XB2" and "B2A1" hold two."""
    if not word.isascii():
        return (("unreadable", (), len(word)),)
    word = word.upper()
    if len(word) == 2 and word[0] in "ABC" and word[1] in "123":
        return (("name", (int(word[1]) - 1, "ABC".index(word[0])), 2),)
    if word in ("X", "O"):
        return (("mark", (), 1),)
    if re.fullmatch(_NUMBER, word):
        return (("number", (int(word),), len(word)),)
    if re.fullmatch(r"[XO][0-9]|0[ABC][123]", word):
        return ("mark", (), 1), *_parts_of(word[1:])
    if re.fullmatch(r"[XO][0-3][0-3]", word):
        return ("mark", (), 1), ("pair", (int(word[1]), int(word[2])), 2)
    if re.fullmatch(r"[A-Z][0-9]{1,3}|[0-9]{1,3}[A-Z]", word):
        letter, row = (word[0], word[1:]) if word[0].isalpha() else (word[-1], word[:-1])
        return (("name", (int(row) - 1, ord(letter) - ord("A")), len(word)),)
    if re.fullmatch(r"(?:[XO]?[ABC][123]){1,9}", word):
        return tuple(_parts_of(part)[0] for part in re.findall("[XO]|..", word))
    return (("unreadable", (), len(word)),)
