"""Styles and cells. Both are tuples, so that whole rows compare and hash at C speed."""

import re
from collections.abc import Sequence
from functools import lru_cache, wraps
from typing import Any, NamedTuple

from ..errors import FrameError

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_NAMES = (*_HUES, *(f"bright_{hue}" for hue in _HUES))
ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse", "strike")
SWITCHES = (*ATTRIBUTES, "overline")
"""The fields of a style that are on or off."""
UNDERLINE_STYLES = ("double", "curly", "dotted", "dashed")

# Spelled as rich spells them. The position of a colour is its number in a terminal.
INDEXED_COLOURS = (*ANSI_NAMES, *(f"color({number})" for number in range(16, 256)))
COLOUR_NUMBERS = {colour: number for number, colour in enumerate(INDEXED_COLOURS)}


class Style(NamedTuple):
    """A colour is None (the default), an ANSI name, `color(16)` to `color(255)`, or `#rrggbb`."""

    fg: str | None = None
    bg: str | None = None
    bold: bool = False
    dim: bool = False
    italic: bool = False
    underline: bool = False
    reverse: bool = False
    strike: bool = False
    underline_style: str | None = None
    """One of "double", "curly", "dotted" and "dashed". None is one straight line."""
    underline_colour: str | None = None
    """None is the colour of the text. In a cell, this and the above come only with `underline`."""
    overline: bool = False


def is_colour(text: str) -> bool:
    return text in COLOUR_NUMBERS or re.fullmatch(r"#[0-9a-f]{6}", text) is not None


@lru_cache(maxsize=1024)
def checked_style(style: Style) -> Style:
    """`style` as a cell holds it. An unknown colour or underline style is an error.

    Colours are in lower case, and an underline's style or colour turns `underline` on.
    """
    if not isinstance(style, Style):
        raise FrameError(f"a style is a Style, such as Style('red', bold=True), not {style!r}")
    fg, bg, bold, dim, italic, underline, reverse, strike, line, line_colour, overline = style
    if line is not None and line not in UNDERLINE_STYLES:
        known = ", ".join(UNDERLINE_STYLES)
        raise FrameError(f"unknown underline style {line!r}; use None or one of {known}")
    fg, bg, line_colour = map(_checked_colour, (fg, bg, line_colour))
    switches = map(bool, (bold, dim, italic, underline or line or line_colour, reverse, strike))
    return Style._make((fg, bg, *switches, line, line_colour, bool(overline)))


def _checked_colour(colour: object) -> str | None:
    if colour is None:
        return None
    if is_colour(name := str(colour).lower()):
        return name
    if {*name.split()} & {*SWITCHES, "on"}:
        remedy = "give each part by itself, as in Style('red', 'blue', bold=True)"
    else:
        remedy = f"use #rrggbb, color(16) to color(255), or one of {', '.join(ANSI_NAMES)}"
    raise FrameError(f"unknown colour {name!r}; {remedy}")


_unchecked_new = Style.__new__


@wraps(_unchecked_new)
def _checked_new(cls: type[Style], *fields: Any, **named: Any) -> Style:
    """A mistake is reported on the line that makes the style, and not where it is first drawn."""
    style = _unchecked_new(cls, *fields, **named)
    checked_style(style)
    return style


Style.__new__ = staticmethod(_checked_new)  # type: ignore  # NamedTuple forbids it in the class

PLAIN = Style()


class Cell(NamedTuple):
    """One grapheme. A wide one is followed by a cell of the same style whose `char` is empty."""

    char: str
    style: Style = PLAIN


BLANK = Cell(" ")
Row = tuple[Cell, ...]


class Wraps(NamedTuple):
    """What the edges of a terminal have cut apart, so that a mask can find it whole."""

    at: tuple[int, ...] = ()
    """For each row, the column at which its text wrapped into the next row, or 0."""
    before: Row = ()
    """The start of a line, which has scrolled off the top."""
    top: int = 0
    """The row that goes on from `before`."""
    above: Sequence[tuple[Row, int]] = ()
    """The last rows that scrolled off, each with the column at which it wrapped, or 0."""
    columns: int = 0
    """The terminal's width, if it is known. A frame may have been padded beyond it."""
    scrolled: int = 0
    """How many rows have scrolled off. This tells which line is which in two frames."""
