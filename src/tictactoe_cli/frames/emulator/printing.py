"""Puts text on a screen, so that it makes no difference where a write cuts a grapheme."""

import re
from functools import lru_cache

from ..style import Row
from ..text import ALWAYS_NARROW, MAX_GRAPHEME_LENGTH, graphemes
from .pen import Pen, styled_cells
from .screen import PLACEHOLDER, Screen

# Any other character may be wide, or a part of a grapheme.
_NARROW_AND_OTHER = re.compile(f"([\x1b{ALWAYS_NARROW}]*+)(.?)")
_AS_TEXT, _JOINER = "\ufe0e", "\u200d"
_TRIGRAMS = "☰☱☲☳☴☵☶☷"


def print_text(screen: Screen, text: str) -> None:
    """`text` holds no controls, but it may hold changes of style."""
    for narrow, other in [(text, "")] if text.isascii() else _NARROW_AND_OTHER.findall(text):
        if narrow:
            charset = screen.charsets[screen.shift]
            cells, pen, screen.last = styled_cells(narrow, screen.pen, charset)
            if cells:
                screen.write(cells)
            screen.pen = pen
        if other:
            _print_wide_or_combining(screen, other)


def repeat(screen: Screen, count: int) -> None:
    """Print the last grapheme again."""
    cells = _cells(screen.last, screen.pen)
    if not 0 < len(cells) <= screen.columns:
        return
    # Once the screen is full of it, each further row of it changes nothing.
    in_a_row = screen.columns // len(cells)
    full = in_a_row * (screen.height + 1)
    count = min(count, full + count % in_a_row)
    for run in [cells * count] if len(cells) == 1 else [cells] * count:
        screen.write(run)


@lru_cache(maxsize=16384)
def stands_alone(char: str) -> bool:
    """Whether it takes the same cells on every screen, and joins no other such character."""
    is_special = char in _TRIGRAMS or char == PLACEHOLDER
    return not is_special and [*filter(None, graphemes(char * 2))] == [char, char]


@lru_cache(maxsize=1024)
def is_mark(char: str) -> bool:
    """Whether it becomes a part of the letter before it, and never takes in the one after it."""
    return char != _JOINER and graphemes("a" + char) == ["a" + char]


def _print_wide_or_combining(screen: Screen, char: str) -> None:
    if screen.narrow_trigrams and char in _TRIGRAMS:
        char += _AS_TEXT
    elif char == PLACEHOLDER:
        screen.pictures.has_placeholders = True
    if screen.last and (joined := _joined(screen.last, char)):
        _extend(screen, joined)
    elif cells := _cells(char, screen.pen):
        screen.write(cells)
        screen.last = char
    elif (start := _start_of_previous(screen)) is not None:
        # A mark after a control still belongs to the letter before the cursor.
        screen.last = screen.grid.rows[screen.y][start].char
        if joined := _joined(screen.last, char):
            _extend(screen, joined)


def _extend(screen: Screen, joined: str) -> None:
    """The grapheme before the cursor gets longer, and perhaps wider."""
    last, screen.last = screen.last, joined
    start = _start_of_previous(screen)
    if start is None or joined == last:
        return
    char, style = screen.grid.rows[screen.y][start]
    if char != last and not screen.pen.hidden:  # it found no room
        return
    cells = _cells(joined, Pen(style, screen.pen.hidden))
    if not screen.pen.hidden:
        screen.rewrite_last(start, cells, joined[len(last) :])
    elif len(cells) != len(_cells(last, screen.pen)):
        screen.rewrite_last(start, cells, "")


def _start_of_previous(screen: Screen) -> int | None:
    if not (0 < screen.x <= screen.columns and screen.y < screen.height):
        return None
    return screen.x - (1 if screen.grid.rows[screen.y][screen.x - 1].char else 2)


@lru_cache(maxsize=4096)
def _joined(grapheme: str, char: str) -> str | None:
    """`grapheme` with `char`, or None if that begins the next one."""
    if len(grapheme) >= MAX_GRAPHEME_LENGTH:
        return None if graphemes(char) else grapheme
    whole, *others = filter(None, graphemes(grapheme + char) or [grapheme])
    return None if others else whole


@lru_cache(maxsize=4096)
def _cells(grapheme: str, pen: Pen) -> Row:
    return tuple(map(pen.cell, graphemes(grapheme)))
