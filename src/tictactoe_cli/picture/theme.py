"""Themes: the colours that a picture gives to ANSI names."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import OptionError
from ..frames.style import COLOUR_NUMBERS, Style

Rgb = tuple[int, int, int]

_DIM_STRENGTH = 0.55
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


@dataclass(frozen=True)
class Theme:
    foreground: Rgb
    background: Rgb
    palette: tuple[Rgb, ...]
    """The 16 ANSI colours, in their usual order."""
    file: Path | None = field(default=None, compare=False, repr=False)

    def rgb(self, colour: str) -> Rgb:
        number = COLOUR_NUMBERS.get(colour)
        if number is None:
            return parse_hex(colour)
        if number < 16:
            return self.palette[number]
        if number >= 232:
            grey = 8 + 10 * (number - 232)
            return grey, grey, grey
        red, rest = divmod(number - 16, 36)
        return _CUBE_LEVELS[red], _CUBE_LEVELS[rest // 6], _CUBE_LEVELS[rest % 6]

    def colours(self, style: Style) -> tuple[Rgb, Rgb]:
        """The ink and the paper of a cell, after reverse and dim."""
        ink = self.rgb(style.fg) if style.fg else self.foreground
        paper = self.rgb(style.bg) if style.bg else self.background
        if style.reverse:
            ink, paper = paper, ink
        return (blend(paper, ink, _DIM_STRENGTH) if style.dim else ink), paper


def blend(paper: Rgb, ink: Rgb, strength: float) -> Rgb:
    (red, green, blue), (ink_red, ink_green, ink_blue) = paper, ink
    return (
        round(red + (ink_red - red) * strength),
        round(green + (ink_green - green) * strength),
        round(blue + (ink_blue - blue) * strength),
    )


def to_hex(rgb: Rgb) -> str:
    return "#" + bytes(rgb).hex()


def parse_hex(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def parse_colour(text: str) -> Rgb:
    """A colour as people write it: "#f80", "#ff8800", "0xff8800", "ff8800" or "orange"."""
    if digits := re.fullmatch("(?i)(?:#|0x)?([0-9a-f]{3}|[0-9a-f]{6})", text.strip()):
        return parse_hex("".join(digit * (6 // len(digits[1])) for digit in digits[1]))
    from PIL import ImageColor

    red, green, blue, *opacity = ImageColor.getrgb(text.replace(" ", ""))
    if opacity not in ([], [255]):
        raise ValueError(f"{text} is not opaque")
    return red, green, blue


def name_key(name: str) -> str:
    """`name` without case, accents and punctuation, so that "Rosé Pine" finds "rose-pine"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _built_in() -> Iterator[tuple[list[str], Theme]]:
    for line in Path(__file__).with_name("themes.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            names, colours = line.split(":")
            levels = bytes.fromhex(colours)
            foreground, background, *palette = zip(*(levels[n::3] for n in range(3)), strict=True)
            yield names.split(), Theme(foreground, background, tuple(palette))


_BUILT_IN = list(_built_in())
THEMES = {names[0]: theme for names, theme in _BUILT_IN}
_NAMES = {name_key(name): names[0] for names, _ in _BUILT_IN for name in names}


def find_theme(theme: str | os.PathLike[str] | Theme) -> Theme:
    """A built-in theme by its name, or the theme in a file."""
    if isinstance(theme, Theme):
        return theme
    path, key = Path(theme), name_key(str(theme))
    is_path = not isinstance(theme, str) or os.sep in theme
    if key in _NAMES and not is_path:
        return THEMES[_NAMES[key]]
    if is_path or path.suffix or os.path.exists(path):  # noqa: PTH110 (never raises)
        from .theme_file import read_theme

        return read_theme(path)
    from difflib import get_close_matches

    (nearest,) = get_close_matches(key, _NAMES, 1, cutoff=0)
    raise OptionError(
        f"unknown theme {theme!r}; the nearest is {_NAMES[nearest]!r}. "
        "`ttt formats` lists them all, and the path of a theme file works too"
    )
