"""What a terminal can show, and the nearest thing where it cannot."""

import locale
import os
import sys
from collections.abc import Collection
from functools import lru_cache

from rich.color import Color, ColorSystem
from rich.console import Console

from ...frames.style import INDEXED_COLOURS, Style
from ...frames.text import width

_DEPTHS = {
    "standard": ColorSystem.STANDARD,
    "windows": ColorSystem.STANDARD,
    "256": ColorSystem.EIGHT_BIT,
    "truecolor": ColorSystem.TRUECOLOR,
}
_LINES = {**dict.fromkeys("─━═", "-"), **dict.fromkeys("│┃║", "|")}


def colour_depth(console: Console) -> ColorSystem | None:
    return None if console.no_color else _DEPTHS.get(console.color_system or "")


@lru_cache(maxsize=4096)
def at_depth(style: Style, depth: ColorSystem | None) -> Style:
    return style._replace(fg=_nearest(style.fg, depth), bg=_nearest(style.bg, depth))


def _nearest(colour: str | None, depth: ColorSystem | None) -> str | None:
    if colour is None or depth is None:
        return None
    number = Color.parse(colour).downgrade(depth).number
    return colour if number is None else INDEXED_COLOURS[number]


def encodable(text: str, encoding: str) -> str:
    """`text`, with a stand-in of the same width for each character that `encoding` lacks."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        if len(text) == 1:
            return _stand_in(text)
        return "".join([encodable(char, encoding) for char in text])
    return text


def _stand_in(char: str) -> str:
    if "─" <= char <= "╿":
        return _LINES.get(char, "+")
    return "#" if "▀" <= char <= "▟" else "?" * width(char)


def locale_language(known: Collection[str]) -> str:
    """The language of the user's locale if it is one of `known`, else English."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    name = next(filter(None, names), "")
    language = locale.normalize(name).partition(".")[0].partition("_")[0]
    return language if language in known else "en"
