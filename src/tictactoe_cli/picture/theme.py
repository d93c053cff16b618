"""Themes: the colours that a picture gives to ANSI names."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import ExportError, OptionError
from ..frames.style import ANSI_NAMES, COLOUR_NUMBERS, Style
from ..storage.decoding import decode

Rgb = tuple[int, int, int]

_DIM_STRENGTH = 0.55
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_LARGEST_FILE = 64 * 1024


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


def _theme(foreground_and_background: str, normal: str, bright: str) -> Theme:
    foreground, background, *palette = map(
        parse_hex, f"{foreground_and_background} {normal} {bright}".split()
    )
    return Theme(foreground, background, tuple(palette))


_SOLARIZED = (
    "073642 dc322f 859900 b58900 268bd2 d33682 2aa198 eee8d5",
    "586e75 cb4b16 859900 b58900 839496 6c71c4 93a1a1 fdf6e3",
)
THEMES = {
    "dark": _theme(
        "dde3ee 11141c",
        "262b38 ff5c74 4fe08a ffcf5c 52a8ff c792ff 4fd6e0 c5ccda",
        "566078 ff97a6 a2f5c3 ffe49e 9acbff debfff 9decf2 ffffff",
    ),
    "light": _theme(
        "232936 fcfcfa",
        "232936 dc2648 119449 a86f00 1a6fdc 8b46d6 08838f c9ced8",
        "8a92a3 f4607b 3dbd73 d19616 5a9df2 ae78ea 2fb0bd ffffff",
    ),
    # After Okabe and Ito: X, O and the winning line differ in lightness as well as in hue.
    "colorblind": _theme(
        "e6e6e6 121212",
        "2b2b2b d55e00 f0e442 e69f00 56b4e9 cc79a7 009e73 cccccc",
        "666666 f08a3c fff9a8 ffc247 9ad3f5 e5a8c9 3fc9a3 ffffff",
    ),
    "dracula": _theme(
        "f8f8f2 282a36",
        "21222c ff5555 50fa7b f1fa8c bd93f9 ff79c6 8be9fd f8f8f2",
        "6272a4 ff6e6e 69ff94 ffffa5 d6acff ff92df a4ffff ffffff",
    ),
    "gruvbox": _theme(
        "ebdbb2 282828",
        "282828 cc241d 98971a d79921 458588 b16286 689d6a a89984",
        "928374 fb4934 b8bb26 fabd2f 83a598 d3869b 8ec07c ebdbb2",
    ),
    "nord": _theme(
        "d8dee9 2e3440",
        "3b4252 bf616a a3be8c ebcb8b 81a1c1 b48ead 88c0d0 e5e9f0",
        "4c566a bf616a a3be8c ebcb8b 81a1c1 b48ead 8fbcbb eceff4",
    ),
    "solarized": _theme("93a1a1 002b36", *_SOLARIZED),
    "solarized-light": _theme("586e75 fdf6e3", *_SOLARIZED),
}


def find_theme(theme: str | os.PathLike[str] | Theme) -> Theme:
    """A built-in theme by its name, or the theme in a file."""
    if isinstance(theme, Theme):
        return theme
    if isinstance(theme, str) and theme.lower() in THEMES:
        return THEMES[theme.lower()]
    path = Path(theme)
    if not (path.suffix or os.path.exists(path)):  # noqa: PTH110 (never raises)
        raise OptionError.unknown("theme", str(theme), [*THEMES, "or the path of a theme file"])
    try:
        return _read_theme(path)
    except OSError as error:
        raise ExportError(f"cannot read the theme {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ExportError(f"{path} is no theme file: {error}") from None


def _read_theme(path: Path) -> Theme:
    import json
    import tomllib

    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise ValueError("it is larger than 64 KB")
    text = re.sub("\r\n?", "\n", decode(data))
    table = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)

    given: dict[str, Rgb] = {}
    names = ("foreground", "background", *ANSI_NAMES)
    for key, value in table.items():
        name = re.sub("^bright[-_ ]?", "bright_", key.lower())
        if name not in names:
            raise ValueError(f"unknown key {key!r}; choose from {', '.join(names)}")
        if not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value.strip())):
            raise ValueError(f'{key} is {value!r}, not a colour such as "#ff8800"')
        given[name] = parse_hex(value.strip())
    if not {"foreground", "background"} <= given.keys():
        raise ValueError("it needs a foreground and a background")

    base = THEMES["light" if sum(given["background"]) > sum(given["foreground"]) else "dark"]
    palette = tuple(
        given.get(name) or given.get(name.removeprefix("bright_")) or fallback
        for name, fallback in zip(ANSI_NAMES, base.palette, strict=True)
    )
    return Theme(given["foreground"], given["background"], palette, path)
