"""Parsed JSON values that know their line and column, which the `json` module forgets."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, NamedTuple

from ...base.storage.text import TextInput, is_comment
from ..entry import LARGEST_GAME, TOO_LARGE, BadRecordError, place_at

LARGEST_DOCUMENT = 256 * 2**20
DEEPEST = 100  # far below where Python runs out of stack

_BLANKS = " \t\r\n\x1a"  # the last ends a file that DOS wrote
_VALUE = re.compile(f"[^{_BLANKS}]")
_ITEM = re.compile(f"[^{_BLANKS},:]")
_COMMENTS_ABOVE = r"(?:\s*+(?:#|//).*\n)++"
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^"\[\]{}]++)++')
_decode = json.JSONDecoder(strict=False).raw_decode


class JsonValue(NamedTuple):
    value: Any
    """In place of one that cannot be parsed, its `BadRecordError`."""
    text: str
    line: int
    column: int

    @property
    def place(self) -> str:
        return place_at(self.line, self.column)

    def items(self) -> Iterator["JsonValue"]:
        """Those of a list, or the values of an object."""
        parts = self._parts()
        return islice(parts, 1, None, 2) if isinstance(self.value, dict) else parts

    def child(self, key: str) -> "JsonValue":
        """Of a key that stands twice, the last counts, as it does for `json`."""
        parts = self._parts()
        return [child for name, child in zip(parts, parts, strict=True) if name.value == key][-1]

    def _parts(self) -> Iterator["JsonValue"]:
        return values_in(self.text[1:-1], self.line, self.column + 1, _ITEM)


def values_in_document(text: TextInput) -> list[JsonValue]:
    """Values may follow one another, as `jq` prints them."""
    if (document := text.whole(LARGEST_DOCUMENT)) is None:
        raise BadRecordError("a JSON document may be 256 MB long at most; JSON Lines has no limit")
    comments = re.match(_COMMENTS_ABOVE, document)
    above = comments[0] if comments else ""
    values = list(values_in(document.removeprefix(above), line=1 + above.count("\n")))
    if values and isinstance(error := values[-1].value, BadRecordError):
        error.ends_file = True
    return values


def values_in_lines(lines: Iterable[str]) -> Iterator[JsonValue]:
    for number, line in enumerate(lines, 1):
        if len(line) > LARGEST_GAME:
            yield JsonValue(BadRecordError(TOO_LARGE, f"line {number}"), "", number, 1)
        elif line.strip(_BLANKS) and not is_comment(line):
            yield only_value(line, number)


def only_value(text: str, line: int = 1) -> JsonValue:
    with suppress(ValueError, RecursionError):  # `values_in` is slower, but says where and why
        value, end = _decode(text)
        _check_depth(text)
        if not _VALUE.search(text, end):
            return JsonValue(value, text[:end], line, 1)
    first, *rest = islice(values_in(text, line), 2)
    return (
        _invalid("there is more after the value", rest[0].line, rest[0].column) if rest else first
    )


def values_in(
    text: str, line: int = 1, column: int = 1, start: re.Pattern[str] = _VALUE
) -> Iterator[JsonValue]:
    """The values in `text`, up to the first that is broken. Each begins where `start` is found."""
    at = end = 0

    def move_to(offset: int) -> tuple[int, int]:
        nonlocal at, line, column
        breaks = text.count("\n", at, offset)
        column = offset - text.rfind("\n", at, offset) if breaks else column + offset - at
        at, line = offset, line + breaks
        return line, column

    while found := start.search(text, end):
        place = move_to(found.start())
        try:
            value, end = _decode(text, at)
            if start is _VALUE:  # its items need no second check
                _check_depth(text[at:end])
        except json.JSONDecodeError as error:
            length = len(text.rstrip(_BLANKS))
            why = error.msg.removesuffix(" at").removesuffix(" starting")
            why = why[0].lower() + why[1:] if error.pos < length else "it is cut short"
            yield _invalid(why, *move_to(min(error.pos, length)))
            return
        except (ValueError, RecursionError) as error:
            is_deep = isinstance(error, RecursionError)
            yield _invalid(
                f"it nests over {DEEPEST} deep" if is_deep else "a number is too long", *place
            )
            return
        yield JsonValue(value, text[at:end], *place)


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > DEEPEST:
        steps = (1 if sign in "[{" else -1 for sign in _NOT_BRACKETS.sub("", text))
        if max(accumulate(steps, initial=0)) > DEEPEST:
            raise RecursionError


def _invalid(why: str, line: int, column: int) -> JsonValue:
    error = BadRecordError(f"this is not valid JSON: {why}", place_at(line, column))
    return JsonValue(error, "", line, column)
