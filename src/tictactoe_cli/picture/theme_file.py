"""Reads a theme file: ours, or that of another terminal.

Each syntax comes down to pairs of a key and a value, and one table says which colour a key means.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from ..base.storage.reading import open_input
from ..base.storage.text import TextInput, is_comment
from ..errors import ExportError
from ..frames.style import ANSI_NAMES
from .theme import THEMES, Rgb, Theme, name_key, parse_colour
from .theme_syntax import from_json, from_lines, from_plist

Scheme = Mapping[str, Any]
"""The keys and values of one theme, as a file has them."""

_MAX_FILE_BYTES = 1_000_000
_LONGEST_KEY = 100  # no known key is near it, so nothing deeper is looked at
_KINDS = (
    "ttt reads its own theme files and those of vhs, Windows Terminal, Alacritty (TOML), foot, "
    "Ghostty, iTerm2, kitty, Konsole, Termux, Tilix and WezTerm (TOML), and X resources"
)
_COLOURS = ("foreground", "background", *ANSI_NAMES)
# How the other keys of vhs, Windows Terminal and Tilix begin.
_UNUSED = ("cursor", "selection", "name", "badge", "bold", "highlight")
_FOOT = ("colors", "colors-dark", "colors-light")  # its sections. It starts in the dark one


def _spellings(colour: str) -> list[str]:
    if colour not in ANSI_NAMES:
        return [
            colour,
            f"colors.primary.{colour}",  # Alacritty
            f"{colour} color",  # iTerm2, Konsole and Tilix
            *(f"{section}.{colour}" for section in _FOOT),  # and WezTerm
        ]
    number = ANSI_NAMES.index(colour)
    is_bright, hue = divmod(number, 8)
    return [
        colour,  # ours and vhs's
        colour.replace("magenta", "purple"),  # Windows Terminal
        f"colors.{'' if is_bright else 'normal.'}{colour}",  # Alacritty
        f"color{number}",  # kitty, Termux and X resources
        f"palette {number}",  # Ghostty and Tilix
        f"ansi {number} color",  # iTerm2
        f"colors.{'brights' if is_bright else 'ansi'}.{hue}",  # WezTerm
        f"color{hue}{'intense' * is_bright}.color",  # Konsole
        *(f"{section}.{'bright' if is_bright else 'regular'}{hue}" for section in _FOOT),
    ]


_SPELLINGS = {colour: _spellings(colour) for colour in _COLOURS} | {
    "cursor": [
        *("cursor", "cursor color", "colors.cursor.cursor", "colors.cursor_bg"),
        *(f"{section}.cursor.1" for section in _FOOT),
    ],
    "cursor_text": [
        *("cursor text", "cursor text color", "cursorAccent"),
        *("colors.cursor.text", "colors.cursor_fg"),
        *(f"{section}.cursor.0" for section in _FOOT),
    ],
}
_KEYS = {name_key(key): colour for colour, keys in _SPELLINGS.items() for key in keys}
"""The colour that each key means. Of two keys for one colour, the earlier here wins."""


def read_schemes(path: Path) -> list[Scheme]:
    """The themes in a file: at least one. `theme_in_file` checks the one that is used."""
    with _naming(path), open_input(path.absolute()) as input:
        data = input.stream().read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("it is larger than 1 MB")
        if data.startswith(b"bplist"):
            return [from_plist(data)]
        # Colours that were copied from a web page may have no-break spaces between them.
        lines = [line.replace("\xa0", " ") for line in TextInput(input).lines(_MAX_FILE_BYTES)]
        text = "".join("\n" if is_comment(line) else line for line in lines)
        settings = _settings(text, lines, path.suffix.lower()) if text.strip() else {}
        schemes = settings.get("schemes", [settings]) if isinstance(settings, dict) else settings
        if not (schemes and isinstance(schemes, list) and {*map(type, schemes)} == {dict}):
            raise ValueError(f"there is no theme in it. {_KINDS}")
        _check_palette_is_read(schemes, text)
        return schemes


def theme_in_file(scheme: Scheme, path: Path) -> Theme:
    with _naming(path):
        _check_spelling(scheme)
        return replace(theme_from(scheme), file=path)


def theme_from(scheme: Scheme, base: Theme | None = None) -> Theme:
    """The theme in `scheme`, with the colours that it lacks from `base`. Raises `ValueError`."""
    given = _colours_in(scheme)
    if base is None:
        if not given:
            raise ValueError(f"it has no colours under a known key. {_KINDS}")
        if not {"foreground", "background"} <= given.keys():
            raise ValueError("it needs a foreground and a background")
        base = THEMES["light" if sum(given["background"]) > sum(given["foreground"]) else "dark"]
    foreground, background, *palette = (
        given.get(name) or given.get(name.removeprefix("bright_")) or fallback
        for name, fallback in zip(
            _COLOURS, (base.foreground, base.background, *base.palette), strict=True
        )
    )
    cursor, cursor_text = given.get("cursor"), given.get("cursor_text")
    return Theme(foreground, background, tuple(palette), cursor=cursor, cursor_text=cursor_text)


def _colours_in(scheme: Scheme) -> dict[str, Rgb]:
    pairs = {name_key(key): (key, value) for key, value in _flattened(scheme)}
    colours: dict[str, Rgb] = {}
    for known, colour in _KEYS.items():
        if known in pairs and colour not in colours:
            key, value = pairs[known]
            try:
                colours[colour] = parse_colour(value if isinstance(value, str) else "")
            except ValueError:
                if colour in _COLOURS:  # for a cursor, terminals also take words such as "none"
                    example = 'not a colour such as "#ff8800"'
                    raise ValueError(f"{key} is {value!r}, {example}") from None
    return colours


def _settings(text: str, lines: list[str], suffix: str) -> Any:
    """`lines` are those of `text` with its comments, among which X resources have `#define`."""
    if text.lstrip().startswith("<"):
        return from_plist(text.lstrip().encode())
    if suffix == ".json" or re.match(r"\s*(\[\s*)?\{", text):
        return from_json(text)
    if suffix == ".toml":
        return tomllib.loads(text)
    if suffix != ".ini" and re.search(r"(?m)^\[", text):
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
    return {key: value for key, value in from_lines(lines) if name_key(key) in _KEYS}


def _check_palette_is_read(schemes: list[Scheme], text: str) -> None:
    """A file of another kind may have a known `background`, and its 16 colours would be lost."""
    colours = (_KEYS.get(name_key(key)) for scheme in schemes for key, _ in _flattened(scheme))
    is_read = any(colour in ANSI_NAMES for colour in colours)
    if not is_read and len(re.findall("#[0-9a-fA-F]{6}", text)) >= len(ANSI_NAMES):
        raise ValueError(f"its ANSI colours are under unknown keys. {_KINDS}")


def _check_spelling(scheme: Scheme) -> None:
    """A colour under a key that no terminal uses is a typing mistake, and would be lost."""
    for key, value in scheme.items():
        is_known = name_key(key) in _KEYS or name_key(key).startswith(_UNUSED)
        if isinstance(value, str) and value.startswith("#") and not is_known:
            raise ValueError(f"unknown key {key!r}; choose from {', '.join(_COLOURS)}")


def _flattened(value: object, key: str = "") -> Iterator[tuple[str, object]]:
    """Nested keys joined by dots. The key of an item in a list is its number."""
    if len(key) > _LONGEST_KEY:
        return
    if isinstance(value, Mapping) or (isinstance(value, list) and name_key(key) not in _KEYS):
        for part, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _flattened(inner, f"{key}.{part}" if key else str(part))
    else:
        yield key, value


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Turns what goes wrong within into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise ExportError(f"cannot read the theme {path}: {error.strerror}") from None
    except (ValueError, RecursionError, ExpatError) as error:
        raise ExportError(f"cannot read the theme {path}: {error}") from None
