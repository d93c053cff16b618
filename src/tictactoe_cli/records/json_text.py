"""Pieces of JSON that know their line and column, which the `json` module forgets."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from .entry import BadRecordError

DEEPEST = 32

_TOO_DEEP = f"JSON may be nested {DEEPEST} deep at most"
_BLANKS = " \t\r\n\x1a"
_SPACE = re.compile(f"[{_BLANKS}]*")
_NOT_BRACKETS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[^"\[\]{}]+')
_decode = json.JSONDecoder(strict=False).raw_decode


class Piece(NamedTuple):
    text: str
    line: int = 1
    column: int = 1

    @property
    def place(self) -> str:
        return f"line {self.line}, column {self.column}"

    def parsed(self) -> Any:
        """The one value that is the whole text."""
        value, end = self._value_at(len(self.text) - len(self.text.lstrip()))
        if self.text[end:].strip(_BLANKS):
            raise self._broken(self._after_space(end), "there is more after the value")
        return value

    def values(self) -> Iterator[tuple["Piece", Any]]:
        """Values that follow one another, as `jq` prints them."""
        cutter = _Cutter(self)
        start = self._after_space(0)
        while start < len(self.text):
            value, end = self._value_at(start)
            yield cutter.cut(start, end), value
            start = self._after_space(end)

    def children(self) -> Iterator[tuple[str | None, "Piece", Any]]:
        """The key, text and value of each item of a list or an object, parsed one at a time."""
        text, cutter = self.text, _Cutter(self)
        at = self._after_space(0)
        closer = "]" if text[at] == "[" else "}"
        at = self._after_space(at + 1)
        while not text.startswith(closer, at):
            key = None
            if closer == "}":
                key, at = self._value_at(at)
                at = self._after(":", at)
            value, end = self._value_at(at)
            yield key, cutter.cut(at, end), value
            at = self._after_space(end)
            if not text.startswith(closer, at):
                at = self._after(",", at)
        if (at := self._after_space(at + 1)) < len(text):
            raise self._broken(at, "there is more after the value")

    def check_depth(self, outer: int = 0) -> None:
        if outer + self.text.count("[") + self.text.count("{") > DEEPEST:
            steps = (1 if sign in "[{" else -1 for sign in _NOT_BRACKETS.sub("", self.text))
            if any(depth > DEEPEST for depth in accumulate(steps, initial=outer)):
                raise BadRecordError(f"{self.place}: {_TOO_DEEP}")

    def _value_at(self, start: int) -> tuple[Any, int]:
        try:
            return _decode(self.text, start)
        except json.JSONDecodeError as error:
            why = error.msg.removesuffix(" at").removesuffix(" starting")
            raise self._broken(error.pos, why[0].lower() + why[1:]) from None
        except RecursionError:
            raise BadRecordError(f"{self._place_of(start)}: {_TOO_DEEP}") from None
        except ValueError:
            raise self._broken(start, "a number in it is too long") from None

    def _after_space(self, start: int) -> int:
        space = _SPACE.match(self.text, start)
        return space.end() if space else start

    def _after(self, sign: str, start: int) -> int:
        if not self.text.startswith(sign, start := self._after_space(start)):
            raise self._broken(start, f"expecting {sign!r}")
        return self._after_space(start + 1)

    def _place_of(self, offset: int) -> str:
        return _Cutter(self).cut(offset, offset).place

    def _broken(self, offset: int, why: str) -> BadRecordError:
        if self._after_space(offset) >= len(self.text):
            offset, why = len(self.text.rstrip()), "it is cut short"
        return BadRecordError(f"{self._place_of(offset)}: this is not valid JSON: {why}")


class _Cutter:
    """Cuts pieces from left to right, so that no line is counted twice."""

    def __init__(self, whole: Piece) -> None:
        self._text, self._line, self._column = whole
        self._at = 0

    def cut(self, start: int, end: int) -> Piece:
        if breaks := self._text.count("\n", self._at, start):
            self._line += breaks
            self._column = start - self._text.rfind("\n", self._at, start)
        else:
            self._column += start - self._at
        self._at = start
        return Piece(self._text[start:end], self._line, self._column)
