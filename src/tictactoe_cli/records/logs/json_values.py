"""Pieces of JSON that know their line and column, which the `json` module forgets."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from ..entry import LARGEST_GAME, TOO_LARGE, BadRecordError, place_at

DEEPEST = 32

_TOO_DEEP = f"JSON may be nested {DEEPEST} deep at most"
_BLANKS = " \t\r\n\x1a"
_SPACE = re.compile(f"[{_BLANKS}]*")
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_FLAT = rf'(?:{_STRING}|[^"\[\]{{}}]++)'
_NOT_BRACKETS = re.compile(f"{_FLAT}++")
_NEXT_BRACKET = rf"(?s)(?:{_FLAT}|[\[{{]{_FLAT}*+[\]}}])*+(.|$)"  # past any innermost pairs
_decode = json.JSONDecoder(strict=False).raw_decode


class JsonPiece(NamedTuple):
    text: str
    line: int = 1
    column: int = 1

    @property
    def place(self) -> str:
        return place_at(self.line, self.column)

    def parsed(self) -> Any:
        """The one value that is the whole text."""
        try:
            value, end = _decode(self.text)
            if not self.text[end:].strip(_BLANKS):
                return value
        except (ValueError, RecursionError):
            pass  # a cursor is slower, but says where and why
        cursor = JsonCursor(self)
        _, value = cursor.take()
        if cursor.sign:
            raise cursor.broken("there is more after the value")
        return value

    def children(self) -> Iterator[tuple[str | None, "JsonPiece", Any]]:
        """The key, text and value of each item of a list or an object."""
        cursor = JsonCursor(self)
        return ((key, *cursor.take()) for key in cursor.items())

    def check_depth(self, outer: int = 0) -> None:
        if outer + self.text.count("[") + self.text.count("{") > DEEPEST:
            steps = (1 if sign in "[{" else -1 for sign in _NOT_BRACKETS.sub("", self.text))
            if any(depth > DEEPEST for depth in accumulate(steps, initial=outer)):
                raise BadRecordError(_TOO_DEEP, self.place)


class TooLongError(BadRecordError):
    """A value is longer than a game may be. The cursor stays before it."""


class JsonCursor:
    """Walks a document from left to right. Parsed whole, it would take twenty times its size."""

    def __init__(self, whole: JsonPiece) -> None:
        self._text, self._line, self._column = whole
        self._at = 0
        # Only this part is parsed, so no value can grow much beyond a game.
        self._window, self._window_start = self._text[: 2 * LARGEST_GAME], 0
        self._move_to(0)

    @property
    def sign(self) -> str:
        """What the next value begins with, or "" at the end."""
        return self._text[self._at : self._at + 1]

    @property
    def place(self) -> str:
        return place_at(self._line, self._column)

    def take(self) -> tuple[JsonPiece, Any]:
        """The next value."""
        if self._at - self._window_start >= LARGEST_GAME:
            self._window = self._text[self._at : self._at + 2 * LARGEST_GAME]
            self._window_start = self._at
        start = self._at - self._window_start
        try:
            value, end = _decode(self._window, start)
        except json.JSONDecodeError as error:
            is_cut = self._window_start + len(self._window) < len(self._text)
            if error.pos - start > LARGEST_GAME - 9 or (is_cut and self._is_open_string(error.pos)):
                raise TooLongError(TOO_LARGE, self.place) from None
            self._move_to(self._window_start + error.pos)
            why = error.msg.removesuffix(" at").removesuffix(" starting")
            raise self.broken(why[0].lower() + why[1:]) from None
        except RecursionError:
            raise BadRecordError(_TOO_DEEP, self.place) from None
        except ValueError:
            raise self.broken("a number in it is too long") from None
        piece = JsonPiece(self._window[start:end], self._line, self._column)
        self._move_to(self._window_start + end)
        return piece, value

    def skip(self) -> None:
        """Pass a list, an object or a string without parsing it."""
        if self.sign == '"' and (string := re.compile(_STRING).match(self._text, self._at)):
            self._move_to(string.end())
            return
        depth = 1
        for bracket in re.compile(_NEXT_BRACKET).finditer(self._text, self._at + 1):
            if bracket[1] in '"':  # a string that never ends, or the end itself
                break
            if not (depth := depth + (1 if bracket[1] in "[{" else -1)):
                self._move_to(bracket.end())
                return
        self._move_to(len(self._text))
        raise self.broken("it is cut short")

    def items(self) -> Iterator[str | None]:
        """Stop before each item of the next list or object, for the caller to take or skip it."""
        closer = "]" if self.sign == "[" else "}"
        self._pass(self.sign)
        while self.sign != closer:
            key = None
            if closer == "}":
                key = str(self.take()[1])
                self._pass(":")
            yield key
            if self.sign != closer:
                self._pass(",")
        self._pass(closer)

    def broken(self, why: str) -> BadRecordError:
        if self.sign:
            return BadRecordError(f"this is not valid JSON: {why}", self.place)
        text = self._text.rstrip()
        line = self._line - self._text.count("\n", len(text))
        column = len(text) - text.rfind("\n")
        return BadRecordError("this is not valid JSON: it is cut short", place_at(line, column))

    def _is_open_string(self, at: int) -> bool:
        return self._window[at : at + 1] == '"' and not re.compile(_STRING).match(self._window, at)

    def _pass(self, sign: str) -> None:
        if self.sign != sign:
            raise self.broken(f"expecting {sign!r}")
        self._move_to(self._at + 1)

    def _move_to(self, at: int) -> None:
        """Go on to the first sign from `at`."""
        space = _SPACE.match(self._text, at)
        at = space.end() if space else at
        if breaks := self._text.count("\n", self._at, at):
            self._line += breaks
            self._column = at - self._text.rfind("\n", self._at, at)
        else:
            self._column += at - self._at
        self._at = at
