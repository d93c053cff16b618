"""Works out from their text alone how lines lie on a screen."""

import re
from functools import cached_property

from ..text import cell_columns
from .movement import Movement

_FIRST_HALF = "\0"
_STAND_INS = {1: "x", 2: "日"}
"""By their columns."""


class LineMeasure:
    def __init__(self, columns: int, tab_stops: set[int], marks: str) -> None:
        """Each letter must be a grapheme by itself, or one of the `marks` right after such."""
        self._columns, self._tab_stops, self._shapes = columns, tab_stops, _Shapes()
        self._marked = re.compile(f".[{marks}]+") if marks else None
        self._rows = re.compile(f".{{1,{columns}}}(?<!{_FIRST_HALF})").findall

    def rows(self, text: str) -> int:
        """How many the lines take. Each ends with a newline, and has no tabs."""
        lines, columns = text.split("\n"), self._columns
        if text.isascii():
            wraps = [(length - 1) // columns for length in map(len, lines) if length > columns]
        else:  # a wide letter has at least three bytes, so most lines need no closer look
            long = (line for line in lines if len(line) + len(line.encode()) > 2 * columns)
            wraps = [len(self._rows(self._shape(line))) - 1 for line in long]
        return len(lines) - 1 + sum(wraps)

    def without_tabs(self, text: str) -> str:
        """With a space for each column that a tab skips."""
        return "\n".join(map(self._without_tabs, text.split("\n"))) if "\t" in text else text

    def _without_tabs(self, line: str) -> str:
        *parts, last = line.split("\t")
        spaced, row = list[str](), ""
        for part in parts:
            row += part if part.isascii() else self._shape(part)
            if len(row) > self._columns:
                row = self._rows(row)[-1]
            row += (spaces := self._tabs[len(row)])
            spaced += part, spaces
        return "".join(spaced) + last

    @cached_property
    def _tabs(self) -> list[str]:
        """The spaces for a tab in each column."""
        cursor, tabs = Movement(self._columns, 1), []
        cursor.tab_stops = self._tab_stops
        for x in range(self._columns + 1):
            cursor.x = x
            cursor.tab()
            tabs.append(" " * (cursor.x - x))
        return tabs

    def _shape(self, text: str) -> str:
        """One character for each column."""
        if self._marked:
            text = self._marked.sub(lambda marked: _STAND_INS[cell_columns(marked[0])], text)
        return text.translate(self._shapes)


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        shape = self[code] = _FIRST_HALF * (cell_columns(chr(code)) - 1) + "x"
        return shape
