"""Themes: the colours that a picture gives to ANSI names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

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
    cursor: Rgb | None = None
    cursor_text: Rgb | None = None
    """The colour of the character under a block cursor."""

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

    def cursor_colours(self) -> tuple[Rgb, Rgb]:
        """The ink and the paper of a block cursor. The default ink is the more readable one."""
        paper = self.cursor or self.foreground
        choices = self.background, self.foreground
        ink = max(choices, key=lambda each: abs(lightness(each) - lightness(paper)))
        return self.cursor_text or ink, paper


def lightness(rgb: Rgb) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = rgb
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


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
    """A colour such as "#f80", "0xff8800", "ff8800", "rgb:ff/88/00", "255,136,0" or "orange"."""
    text = text.strip()
    if found := re.fullmatch("(?i)(?:#|0x)?((?:[0-9a-f]{3}){1,4})", text):
        digits, length = found[1], len(found[1]) // 3
        text = f"rgb:{digits[:length]}/{digits[length:-length]}/{digits[-length:]}"
    if found := re.fullmatch("(?i)rgb:" + "/".join(["([0-9a-f]{1,4})"] * 3), text):
        red, green, blue = (round(255 * int(n, 16) / (16 ** len(n) - 1)) for n in found.groups())
        return red, green, blue
    if found := re.fullmatch(r"(\d+),(\d+),(\d+)", text):
        red, green, blue = bytes(map(int, found.groups()))
        return red, green, blue
    from PIL import ImageColor

    red, green, blue, *opacity = ImageColor.getrgb(text.replace(" ", ""))
    if opacity not in ([], [255]):
        raise ValueError(f"{text} is not opaque")
    return red, green, blue


def name_key(name: str) -> str:
    """`name` without case, accents and punctuation, so that "Rosé Pine" finds "rose-pine".

    A plus counts, because "Dracula+" is another theme than "Dracula".
    """
    plain = unicodedata.normalize("NFKD", name.casefold().replace("+", "plus"))
    return "".join(filter(str.isalnum, plain))


class _BuiltInThemes(Mapping[str, Theme]):
    """The themes of themes.txt, by their first name. Each is parsed when it is first used."""

    def __init__(self) -> None:
        lines = Path(__file__).with_name("themes.txt").read_text("utf-8").splitlines()
        rows = (line.split(":") for line in lines if line and not line.startswith("#"))
        self._rows = {names.partition(" ")[0]: (names, colours) for names, colours in rows}
        self._parsed: dict[str, Theme] = {}

    def __getitem__(self, name: str) -> Theme:
        if name not in self._parsed:
            levels = bytes.fromhex(self._rows[name][1])
            foreground, background, *rest = zip(*(levels[n::3] for n in range(3)), strict=True)
            self._parsed[name] = Theme(foreground, background, tuple(rest[:16]), None, *rest[16:])
        return self._parsed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def names_by_key(self) -> dict[str, str]:
        """From the `name_key` of any of a theme's names to its first name."""
        rows = self._rows.items()
        return {name_key(name): first for first, (names, _) in rows for name in names.split()}


THEMES = _BuiltInThemes()
