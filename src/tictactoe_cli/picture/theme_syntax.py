"""Turns the text of a theme file into keys and values: JSON, a plist, or lines of settings."""

import json
import plistlib
import re
from collections.abc import Iterable, Iterator
from typing import Any

# Windows Terminal allows comments and trailing commas. A string is matched so that it is kept.
_STRING = r'("(?:[^"\\\n]|\\.)*"?)'
_COMMENT = re.compile(_STRING + r"|//.*|/\*[\s\S]*?(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])")

_SECTION = re.compile(r"\s*\[(.*)\]")
_MACRO = re.compile(r"#\s*define\s+(\w+)\s+(\S+)")  # in X resources
_SETTING = re.compile(
    r"""(?ix)
    (?: \s* (?:(?:u?xterm|u?rxvt|st)?[*.]+(?:vt100[*.]+)?)(?=\w+\s*:)  # *.color1: #f38ba8
      | \s+ (?!\w+\s*:)                     # with a colon, an indented key is nested YAML
    )?
    (palette[ =]+\d+ | [\w-]+) [ \t=:]+ ["']?  # color1 #f38ba8, or palette = 1=#f38ba8
    (rgb:[\w/]+ | \d+,\d+,\d+ | \#?\w[\w ]* | [^\s=:"']\S*)
    """
)
_SEVERAL_COLOURS = re.compile(r"(?i)[0-9a-f]{6}( +[0-9a-f]{6})+")  # as foot's cursor has
_ITERM_COLOUR = re.compile(r"(Ansi \d+|Foreground|Background|Cursor|Cursor Text) Color")
# From linear Display P3, in which iTerm2 saves, to linear sRGB.
_FROM_P3 = ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982))


def from_json(text: str) -> Any:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return json.loads(_TRAILING_COMMA.sub(r"\1", text))


def from_lines(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """One setting on each line. Its key starts with the name of its `[section]`, if it has one."""
    section, macros = "", {}
    for line in lines:
        if found := _SECTION.match(line):
            section = f"{found[1]}."
        elif found := _MACRO.match(line):
            macros[found[1]] = found[2]
        elif found := _SETTING.match(line):
            key, value = section + found[1], found[2].strip()
            if _SEVERAL_COLOURS.fullmatch(value):
                yield from ((f"{key}.{n}", colour) for n, colour in enumerate(value.split()))
            yield key, macros.get(value, value)


def from_plist(data: bytes) -> dict[str, Any]:
    """The colours of an iTerm2 file, as "#rrggbb"."""
    plist = plistlib.loads(data)
    keys = plist if isinstance(plist, dict) else ()
    return {key: _from_iterm(plist[key]) for key in keys if _ITERM_COLOUR.fullmatch(str(key))}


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
