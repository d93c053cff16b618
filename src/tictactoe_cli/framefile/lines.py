"""One row of cells as a line of a `.frames` file, and back. See docs/frames-format.md.

The text needs no escapes: each code point is one cell of one column, unless a note after the text
says otherwise. So no reader has to agree with the writer on where a grapheme ends.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from ..errors import FrameError
from ..frames.cursor import reversed_at
from ..frames.style import (
    PLAIN,
    SWITCHES,
    UNDERLINE_STYLES,
    Cell,
    Row,
    Style,
    checked_style,
    is_colour,
)
from ..frames.text import cell_columns, shortened

_NOTE = re.compile(r"(.+?)((?: [0-9]{1,3}(?:[-:][0-9]{1,3})?)+)")
_UNDERLINE_COLOUR = "underline_colour="
_MAX_NOTE_LENGTH = 4000  # enough to name every column of the widest screen

Span = tuple[int, int]
Place = tuple[int, int]
"""A column and a row, counted from 0."""


class Line(NamedTuple):
    """A row in its one normal spelling: equal rows have equal lines, which are cheap to compare."""

    text: str = ""
    shapes: str = ""
    """The notes on cells that are wide, or of several code points."""
    styles: str = ""

    def __str__(self) -> str:
        return f"|{self.text}| {'; '.join(filter(None, self[1:]))}".rstrip()


def line_of(row: Row) -> Line:
    chars, styles = zip(*row, strict=True)
    text = "".join(chars)
    is_simple = len(text) == len(row) and all(chars) and _is_simple(text)
    shapes = "" if is_simple else _shape_notes(row)
    return Line(text.rstrip(" "), shapes, _style_notes(styles))


def row_of(line: Line, columns: int) -> Row:
    chars = _split(line.text, line.shapes, columns)
    return tuple(map(_shared_cell, chars, _column_styles(line.styles, columns)))


@lru_cache(maxsize=1024)
def checked_line(text: str, notes: str, columns: int) -> Line:
    """The line that a file spells as `|text| notes`. Anything but a valid row is an error."""
    shapes, styles = _sorted_notes(notes, columns)
    line = Line(text.rstrip(" "), shapes, styles)
    if not shapes and len(line.text) <= columns and _is_simple(text):
        return line
    return line_of(row_of(line, columns))


@lru_cache(maxsize=4096)
def style_name(style: Style) -> str:
    """Much as rich spells it: `bold red on #102030`. The plain style has the empty name."""
    if checked_style(style) != style:
        raise FrameError(f"{style!r} is not a valid style")
    words = [name for name in SWITCHES if getattr(style, name)]
    if style.underline_style:
        words.insert(words.index("underline"), style.underline_style)
    if style.underline_colour:
        words.append(_UNDERLINE_COLOUR + style.underline_colour)
    return " ".join(filter(None, [*words, style.fg, style.bg and f"on {style.bg}"]))


@lru_cache(maxsize=1024)
def reversed_columns(line: Line, columns: int) -> frozenset[int]:
    """Where the graphemes start that are in reverse video."""
    row = row_of(line, columns) if "reverse" in line.styles else ()
    return frozenset(x for x, cell in enumerate(row) if cell.char and cell.style.reverse)


@lru_cache(maxsize=1024)
def lone_reversed_columns(line: Line, columns: int) -> tuple[int, ...]:
    """Those of them without a reversed neighbour. A cursor looks like this."""
    row = row_of(line, columns) if "reverse" in line.styles else ()
    runs = groupby(enumerate(row), lambda item: item[1].style.reverse)
    starts = ([x for x, cell in run if cell.char] for is_reversed, run in runs if is_reversed)
    return tuple([xs[0] for xs in starts if len(xs) == 1])


def flipped(lines: tuple[Line, ...], cursor: Place | None, columns: int) -> tuple[Line, ...]:
    """`lines` with a cursor put in, or taken out."""
    if not cursor:
        return lines
    x, y = cursor
    return (*lines[:y], _flipped_line(lines[y], x, columns), *lines[y + 1 :])


@lru_cache(maxsize=1024)
def _flipped_line(line: Line, x: int, columns: int) -> Line:
    return line_of(reversed_at((row_of(line, columns),), x, 0)[0])


def spell_spans(spans: Iterable[Span]) -> str:
    """Half-open ranges counted from 0, as people count them: `3 7-9`."""
    return " ".join(
        [str(end) if end == start + 1 else f"{start + 1}-{end}" for start, end in spans]
    )


_shared_cell = lru_cache(maxsize=65536)(Cell)


def _is_simple(text: str) -> bool:
    """Whether each code point can be a narrow cell by itself."""
    return text.isprintable() if text.isascii() else set(map(cell_columns, set(text))) == {1}


def _shape_notes(row: Row) -> str:
    wide: list[Span] = []
    joined = []
    x = 0
    while x < len(row):
        char, style = row[x]
        width = 2 if x + 1 < len(row) and not row[x + 1].char else 1
        if cell_columns(char) != width:
            kind = "a wide" if width == 2 else "a narrow"
            raise FrameError(f"column {x + 1} holds {char[:8]!a}, which is not {kind} character")
        if row[x + width - 1].style != style:
            raise FrameError(f"the halves of the wide character in column {x + 1} differ in style")
        if width == 2:
            wide.append((wide.pop()[0] if wide and wide[-1][1] == x else x, x + 2))
        if len(char) > 1:
            joined.append(f"{x + 1}:{len(char)}")
        x += width
    notes = {"wide": spell_spans(wide), "joined": " ".join(joined)}
    return "; ".join(f"{name} {places}" for name, places in notes.items() if places)


def _style_notes(styles: Sequence[Style]) -> str:
    spans: dict[Style, list[Span]] = {}
    end = 0
    for style, run in groupby(styles):
        start, end = end, end + len(list(run))
        if style != PLAIN:
            spans.setdefault(style, []).append((start, end))
    return "; ".join([f"{style_name(style)} {spell_spans(spans[style])}" for style in spans])


@lru_cache(maxsize=4096)
def _sorted_notes(notes: str, columns: int) -> tuple[str, str]:
    """The notes on shapes as they stand, and those on styles in their normal spelling."""
    shapes: list[str] = []
    styles: list[str] = []
    for note in map(str.strip, notes.split(";", columns + 2) if notes else ()):
        (shapes if note.startswith(("wide ", "joined ")) else styles).append(note)
    return "; ".join(shapes), _style_notes(_column_styles("; ".join(styles), columns))


def _read_notes(notes: str) -> Iterable[tuple[str, list[str]]]:
    for note in notes.split("; ") if notes else ():
        if len(note) > _MAX_NOTE_LENGTH or not (parts := _NOTE.fullmatch(note)):
            raise FrameError(f"{shortened(note, 70)!r} is not a note such as 'bold red 3-7'")
        yield parts[1], parts[2].split()


def _read_span(place: str, columns: int) -> Span:
    first, _, last = place.partition("-")
    if ":" in place or not 0 < int(first) <= int(last or first) <= columns:
        raise FrameError(f"{place} is not within columns 1-{columns}")
    return int(first) - 1, int(last or first)


@lru_cache(maxsize=4096)
def _read_style(name: str) -> Style:
    words = name.split(" ")
    bg = words[-1] if words[-2:-1] == ["on"] else None
    words = words[:-2] if bg else words
    fg = words.pop() if words and is_colour(words[-1]) else None
    fields: dict[str, Any] = {}
    for word in words:
        colour = word.removeprefix(_UNDERLINE_COLOUR)
        if word in SWITCHES:
            fields[word] = True
        elif word in UNDERLINE_STYLES and "underline_style" not in fields:
            fields["underline_style"] = word
        elif colour != word and is_colour(colour) and "underline_colour" not in fields:
            fields["underline_colour"] = colour
        else:
            break
    else:
        if bg is None or is_colour(bg):
            return checked_style(Style(fg, bg, **fields))
    raise FrameError(f"{shortened(name, 70)!r} is not a style such as 'bold red on #102030'")


@lru_cache(maxsize=1024)
def _column_styles(notes: str, columns: int) -> tuple[Style, ...]:
    styles = [PLAIN] * columns
    for name, places in _read_notes(notes):
        style = _read_style(name)
        for place in places:
            start, end = _read_span(place, columns)
            if styles[start:end].count(PLAIN) != end - start:
                raise FrameError(f"a column in {place} has two styles")
            styles[start:end] = [style] * (end - start)
    return tuple(styles)


def _split(text: str, shapes: str, columns: int) -> Sequence[str]:
    """What stands in each column."""
    if not shapes and len(text) <= columns:
        return text.ljust(columns)

    wide: set[int] = set()
    lengths: dict[int, int] = {}
    for name, places in _read_notes(shapes):
        for place in places:
            column, _, length = place.partition(":")
            start, end = _read_span(column, columns)
            if name == "wide" and not length and (end - start) % 2 == 0 and start not in wide:
                wide.update(range(start, end, 2))
            elif name == "joined" and length and end == start + 1 and start not in lengths:
                lengths[start] = int(length)
            else:
                raise FrameError(f"{shortened(name, 30)} {place} does not describe a cell")

    chars: list[str] = []
    used = 0
    while (x := len(chars)) < columns:
        length_here = lengths.pop(x, 1)
        chars.append(text[used : used + length_here].ljust(length_here))
        used += length_here
        if x in wide:
            wide.remove(x)
            # Older files have a trigram with the text selector as wide, which now is narrow.
            chars.append(" " if re.fullmatch("[☰-☷]\ufe0e", chars[-1]) else "")
    if wide or lengths:
        raise FrameError("a note starts in the middle of a wide character")
    if used < len(text):
        raise FrameError(f"the row is longer than {columns} columns")
    return chars
