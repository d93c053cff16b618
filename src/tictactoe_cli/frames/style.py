"""Styles and cells. Both are tuples, so that whole rows compare and hash at C speed."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..errors import FrameError

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_NAMES = (*_HUES, *(f"bright_{hue}" for hue in _HUES))
ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse", "strike")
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


def _pickled_fields(style: Style) -> tuple[object, ...]:
    """A pickle holds the last three fields only if one is set, so older releases can open it."""
    return tuple(style) if any(style[8:]) else style[:8]


Style.__getnewargs__ = _pickled_fields  # type: ignore  # NamedTuple forbids it in the class

PLAIN = Style()


class Cell(NamedTuple):
    """One grapheme. A wide one is followed by a cell of the same style whose `char` is empty."""

    char: str
    style: Style = PLAIN


BLANK = Cell(" ")
Row = tuple[Cell, ...]


def is_colour(text: str) -> bool:
    return text in COLOUR_NUMBERS or re.fullmatch(r"#[0-9a-f]{6}", text) is not None


@lru_cache(maxsize=1024)
def checked_style(style: Style) -> Style:
    """`style` as a cell holds it. An unknown colour or underline style is an error.

    Colours are in lower case, and an underline's style or colour turns `underline` on.
    """
    fg, bg, line_colour = colours = [
        None if colour is None else str(colour).lower()
        for colour in (style.fg, style.bg, style.underline_colour)
    ]
    for colour in colours:
        if colour is not None and not is_colour(colour):
            raise FrameError(
                f"unknown colour {colour!r}; use #rrggbb, color(16) to color(255), "
                f"or one of {', '.join(ANSI_NAMES)}"
            )
    if style.underline_style not in (None, *UNDERLINE_STYLES):
        raise FrameError(
            f"unknown underline style {style.underline_style!r}; "
            f"use None or one of {', '.join(UNDERLINE_STYLES)}"
        )
    switches = {name: bool(getattr(style, name)) for name in (*ATTRIBUTES, "overline")}
    switches["underline"] |= bool(style.underline_style or line_colour)
    return Style._make(
        (
            style._asdict() | switches | {"fg": fg, "bg": bg, "underline_colour": line_colour}
        ).values()
    )


class Wraps(NamedTuple):
    """Where a terminal's edge has cut lines into rows, so that a mask can find them whole."""

    at: tuple[int, ...] = ()
    """For each row, the column at which its text wrapped into the next row, or 0."""
    before: Row = ()
    """The start of a line, which has scrolled off the top."""
    top: int = 0
    """The row that goes on from `before`."""
