"""Reads a theme file: ours, or one of vhs, Windows Terminal, Alacritty, kitty, Ghostty or iTerm2.

Each syntax comes down to pairs of a key and a value, and one table says which colour a key means.
"""

import json
import plistlib
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from ..errors import ExportError
from ..frames.style import ANSI_NAMES
from ..storage.reading import Input, open_input
from ..storage.text import TextInput, is_comment
from .theme import THEMES, Theme, name_key, parse_colour

_MAX_FILE_BYTES = 1_000_000
_COLOURS = ("foreground", "background", *ANSI_NAMES)
_UNUSED = ("cursor", "selection", "name")  # how the other keys of vhs and Windows Terminal begin
# kitty's `color1 #f38ba8`, and Ghostty's `background = 1e1e2e` and `palette = 1=#f38ba8`.
_SETTING = re.compile(r"""(?m)^[ \t]*(palette[ =]+\d+|[\w-]+)[ \t=]+["']?(#?\w[\w ]*)""")
# From linear Display P3, in which iTerm2 saves, to linear sRGB.
_FROM_P3 = ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982))


def _spellings(colour: str) -> list[str]:
    if colour not in ANSI_NAMES:
        return [colour, f"colors.primary.{colour}", f"{colour} color"]
    number = ANSI_NAMES.index(colour)
    return [
        colour,  # ours and vhs's
        colour.replace("magenta", "purple"),  # Windows Terminal
        f"colors.{'normal.' * (number < 8)}{colour}",  # Alacritty
        f"color{number}",  # kitty
        f"palette {number}",  # Ghostty
        f"ansi {number} color",  # iTerm2
    ]


_KEYS = {name_key(key): colour for colour in _COLOURS for key in _spellings(colour)}


def read_theme(path: Path) -> Theme:
    try:
        with open_input(path.absolute()) as input:
            return replace(theme_from(_settings(input)), file=path)
    except OSError as error:
        raise ExportError(f"cannot read the theme {path}: {error.strerror}") from None
    except (ValueError, RecursionError, ExpatError) as error:
        raise ExportError(f"{path} is no theme file: {error}") from None


def theme_from(settings: Mapping[str, Any], base: Theme | None = None) -> Theme:
    """The theme in `settings`, with what they lack from `base`. `ValueError` says what is wrong."""
    given = {}
    for key, value in _flattened(settings):
        if colour := _KEYS.get(name_key(key)):
            try:
                given[colour] = parse_colour(value if isinstance(value, str) else "")
            except ValueError:
                raise ValueError(f'{key} is {value!r}, not a colour such as "#ff8800"') from None
    if base is None:
        if not {"foreground", "background"} <= given.keys():
            lack = "it needs" if given else "it has no colours, and needs"
            raise ValueError(f"{lack} a foreground and a background")
        base = THEMES["light" if sum(given["background"]) > sum(given["foreground"]) else "dark"]
    foreground, background, *palette = (
        given.get(name) or given.get(name.removeprefix("bright_")) or fallback
        for name, fallback in zip(
            _COLOURS, (base.foreground, base.background, *base.palette), strict=True
        )
    )
    return Theme(foreground, background, tuple(palette))


def _settings(input: Input) -> dict[str, Any]:
    data, suffix = input.stream().read(_MAX_FILE_BYTES + 1), input.path.suffix.lower()
    if len(data) > _MAX_FILE_BYTES:
        raise ValueError("it is larger than 1 MB")
    is_binary = data.startswith(b"bplist")
    lines = () if is_binary else TextInput(input).lines(_MAX_FILE_BYTES)
    text = "".join("\n" if is_comment(line) else line for line in lines)
    if is_binary or text.lstrip().startswith("<"):
        colours = plistlib.loads(text.lstrip().encode() or data)
        keys = colours if isinstance(colours, dict) else ()
        return {key: _from_iterm(colours[key]) for key in keys if name_key(str(key)) in _KEYS}
    if text.lstrip().startswith("{") or suffix == ".json":
        settings = json.loads(text)
    elif suffix == ".toml" or re.search(r"(?m)^\[", text):
        settings = tomllib.loads(text)
    else:
        return {key: value.strip() for key, value in _SETTING.findall(text)}
    schemes = settings.get("schemes", [settings]) if isinstance(settings, dict) else settings
    match schemes:
        case [dict(scheme)]:
            _check_spelling(scheme)
            return scheme
    raise ValueError("it does not hold exactly one theme; save the one that you want by itself")


def _check_spelling(settings: dict[str, Any]) -> None:
    """A colour under a key that nobody uses is a slip, and would be lost in silence."""
    for key, value in settings.items():
        is_known = name_key(key) in _KEYS or name_key(key).startswith(_UNUSED)
        if isinstance(value, str) and value.startswith("#") and not is_known:
            raise ValueError(f"unknown key {key!r}; choose from {', '.join(_COLOURS)}")


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _from_iterm(colour: Any) -> str:
    try:
        parts = [float(colour[f"{part} Component"]) for part in ("Red", "Green", "Blue")]
    except (KeyError, TypeError):
        raise ValueError("a colour lacks its red, green or blue component") from None
    if colour.get("Color Space") == "P3":
        light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        light = [sum(map(float.__mul__, light, row)) for row in _FROM_P3]
        parts = [c * 12.92 if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in light]
    return "#" + bytes(round(255 * min(max(part, 0), 1)) for part in parts).hex()
