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
    "Ghostty, Gogh, iTerm2, kitty, Konsole, Termux, Tilix and WezTerm (TOML), and X resources"
)
_COLOURS = ("foreground", "background", *ANSI_NAMES)
# How the other keys of vhs, Windows Terminal and Tilix begin.
_UNUSED = ("cursor", "selection", "name", "badge", "bold", "highlight")
_FOOT = ("colors", "colors-dark", "colors-light")  # its sections. It starts in the dark one
# The `name_key` of what may be an ANSI colour: a hue, or a number up to 15. Dim ones are not used.
_LIKE_ANSI = re.compile(
    rf"(?!.*(?:dim|faint))\D*(?:{'|'.join(ANSI_NAMES[:8])}|purple|0?\d\Z|1[0-5]\Z)"
)
# Terminals mean X11's colours by a name, and Pillow has those of CSS, which differ in these.
_OTHER_IN_X11 = ("gray", "grey", "green", "maroon", "purple")
_NO_COLOUR = re.compile("(?i)none|.*(?:fore|back)ground")  # which terminals take for a cursor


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
        schemes = [dict(_counted_from_0(scheme)) for scheme in schemes]
        _check_palette_is_read(schemes, text)
        return schemes


def theme_in_file(scheme: Scheme, path: Path) -> Theme:
    with _naming(path):
        _check_spelling(scheme)
        theme = theme_from(scheme)
        _check_none_is_lost(scheme)
        return replace(theme, file=path)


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
    settings = dict(_counted_from_0(dict(from_lines(lines))))
    for key, value in settings.items():
        _check_x11_name(key, value)
    _check_none_is_lost(settings)
    return {key: value for key, value in settings.items() if name_key(key) in _KEYS}


def _counted_from_0(scheme: Scheme) -> Iterator[tuple[str, Any]]:
    """Keys such as `color_01` as terminals spell them. Those of Gogh run from 1 to 16."""
    found = {key: re.fullmatch(r"colou?r(\d\d?)", name_key(key)) for key in scheme}
    numbers = {key: int(match[1]) for key, match in found.items() if match}
    first = min(numbers.values(), default=0)
    if "color1" in scheme or (first and {*numbers.values()} != {*range(1, 17)}):
        numbers = {}  # they are a terminal's own, or it is not clear where they start
    for key, value in scheme.items():
        yield f"color{numbers[key] - first}" if key in numbers else key, value


def _may_be_ansi(key: str, value: object) -> bool:
    is_colour = isinstance(value, str) and re.match("(?i)#|0x|rgb|[0-9a-f]{6}$", value)
    return bool(is_colour and _LIKE_ANSI.match(name_key(key)))


def _check_x11_name(key: str, value: str) -> None:
    """A name that we would read as another colour than the terminal does, or not at all."""
    is_name = re.fullmatch(r"(?i)[a-z][a-z ]*\d*", value) and not _NO_COLOUR.fullmatch(value)
    if not (is_name and name_key(key) in _KEYS):
        return
    with suppress(ValueError):
        if parse_colour(value) and name_key(value) not in _OTHER_IN_X11:
            return
    raise ValueError(
        f"{key} is {value!r}, and ttt does not know X11's colour of that name. "
        'Write it as "#rrggbb"; `showrgb` lists the values'
    )


def _check_none_is_lost(scheme: Scheme) -> None:
    """An ANSI colour that is not given may be under a key that we do not know."""
    if {*ANSI_NAMES} <= _colours_in(scheme).keys():
        return
    for key, value in _flattened(scheme):
        if name_key(key) not in _KEYS and _may_be_ansi(key, value):
            raise ValueError(f"some ANSI colours are under unknown keys, such as {key!r}. {_KINDS}")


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
