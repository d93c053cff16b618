"""The colours that a program has redefined, by OSC 4, 10, 11 and 12."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ..style import INDEXED_COLOURS, Cell, Row

FOREGROUND, BACKGROUND, CURSOR = "foreground", "background", "cursor"
_DEFAULTS = {"10": [FOREGROUND, BACKGROUND, CURSOR], "11": [BACKGROUND, CURSOR], "12": [CURSOR]}
_BY_NUMBER = {str(number): name for number, name in enumerate(INDEXED_COLOURS)}
_HEX = "([0-9a-f]{1,4})"


class Palette:
    """Cells keep the names of their colours, so a change shows in what is already on the screen."""

    def __init__(self, changed: Mapping[str, str] | None = None) -> None:
        self.changed = changed or {}
        """The new colours as `#rrggbb`, by the names of the old ones."""
        self._shows = bool(self.changed.keys() - {CURSOR})
        self.background = self.changed.get(BACKGROUND)
        self._recoloured = lru_cache(maxsize=512)(self._recolour)

    def after(self, command: str, arguments: list[str]) -> "Palette":
        """The palette after an OSC that sets colours (4, 10 to 12) or resets them (100 more)."""
        changed = dict(self.changed)
        if command in ("104", "110", "111", "112"):
            numbered = [_BY_NUMBER.get(number, "") for number in arguments if number]
            for name in _DEFAULTS.get(command[1:], [])[:1] or numbered or INDEXED_COLOURS:
                changed.pop(name, None)
            return Palette(changed)
        names: Iterable[str | None] = _DEFAULTS.get(command, ())
        if command == "4":
            names, arguments = map(_BY_NUMBER.get, arguments[::2]), arguments[1::2]
        colours = zip(names, map(_parse_colour, arguments), strict=False)
        return Palette(changed | {name: colour for name, colour in colours if name and colour})

    def applied(self, rows: list[Row]) -> tuple[Row, ...]:
        return tuple(map(self._recoloured, rows) if self._shows else rows)

    def _recolour(self, row: Row) -> Row:
        cells = {}
        for cell in set(row):
            fg = self.changed.get(cell.style.fg or FOREGROUND, cell.style.fg)
            bg = self.changed.get(cell.style.bg or BACKGROUND, cell.style.bg)
            line = self.changed.get(cell.style.underline_colour or "", cell.style.underline_colour)
            cells[cell] = Cell(cell.char, cell.style._replace(fg=fg, bg=bg, underline_colour=line))
        return tuple(map(cells.__getitem__, row))


def _parse_colour(text: str) -> str | None:
    """X11's numeric forms: `rgb:` with fractions of full strength, and `#` with leading digits."""
    if parts := re.fullmatch(f"rgb:{_HEX}/{_HEX}/{_HEX}", text.lower()):
        levels = [round(255 * int(part, 16) / (16 ** len(part) - 1)) for part in parts.groups()]
        return "#" + bytes(levels).hex()
    if re.fullmatch("#(?:[0-9a-f]{3}){1,4}", text.lower()):
        channels = re.findall("." * (len(text) // 3), text[1:].lower())
        return "#" + "".join(f"{channel}0"[:2] for channel in channels)
    return None
