"""The colours and the language of a terminal, and styles reduced to the colours that it has."""

import locale
import math
import os
import sys
from collections.abc import Collection
from functools import lru_cache

from rich.color import Color, ColorSystem
from rich.console import Console

from ...frames.style import INDEXED_COLOURS, Style
from ...picture.theme import Rgb, Theme, to_hex

_DEPTHS = {
    "standard": ColorSystem.STANDARD,
    "windows": ColorSystem.STANDARD,
    "256": ColorSystem.EIGHT_BIT,
    "truecolor": ColorSystem.TRUECOLOR,
}


def without_empty_force_color(console: Console) -> Console:
    """`console`, or one that knows its terminal: under an empty FORCE_COLOR rich sees a file."""
    if os.environ.get("FORCE_COLOR") != "" or console.is_terminal or not console.file.isatty():
        return console
    return Console(file=console.file, no_color=console.no_color, force_terminal=True)


def colour_depth(console: Console) -> ColorSystem | None:
    return None if console.no_color else _DEPTHS.get(console.color_system or "")


def at_depth(style: Style, depth: ColorSystem | None) -> Style:
    fg, bg, line = (_nearest(c, depth) for c in (style.fg, style.bg, style.underline_colour))
    # A terminal of 16 colours knows no code for the colour of an underline.
    line = None if depth == ColorSystem.STANDARD else line
    return style._replace(fg=fg, bg=bg, underline_colour=line)


def in_theme(style: Style, theme: Theme, depth: ColorSystem | None) -> Style:
    """`style` with the very colours that a picture in `theme` gives it."""
    if depth == ColorSystem.STANDARD:
        # The nearest of 16 colours to a theme's blue may be grey, so the names stay.
        is_light = sum(theme.background) > sum(theme.foreground)
        fg, bg = ("black", "bright_white") if is_light else ("bright_white", "black")
        return style._replace(fg=style.fg or fg, bg=style.bg or bg)
    if depth is None:
        return style
    ink, paper = theme.colours(style)
    # rich's quick way down to 256 colours turns a slate background teal.
    bg = _closest_of_256(paper, theme) if depth == ColorSystem.EIGHT_BIT else to_hex(paper)
    line = style.underline_colour and to_hex(theme.rgb(style.underline_colour))
    return style._replace(fg=to_hex(ink), bg=bg, dim=False, reverse=False, underline_colour=line)


@lru_cache(maxsize=1024)
def _closest_of_256(rgb: Rgb, theme: Theme) -> str:
    """The nearest indexed colour. The first 16 are left out, as each terminal has its own."""
    return min(INDEXED_COLOURS[16:], key=lambda colour: math.dist(rgb, theme.rgb(colour)))


def _nearest(colour: str | None, depth: ColorSystem | None) -> str | None:
    if colour is None or depth is None:
        return None
    number = Color.parse(colour).downgrade(depth).number
    return colour if number is None else INDEXED_COLOURS[number]


def locale_language(known: Collection[str]) -> str:
    """The language of the user's locale if it is one of `known`, else English."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    name = next(filter(None, names), "")
    language = locale.normalize(name).partition(".")[0].partition("_")[0]
    return language if language in known else "en"
