"""Reads text with ANSI styles into rows of cells.

rich has a decoder too, but it lets the text of some escape sequences through, knows no colours
written with colons, and builds objects for every run that would then be taken apart again.
"""

import re
from functools import lru_cache

from .canvas import cut, cut_from
from .frame import Size
from .style import BLANK, INDEXED_COLOURS, PLAIN, Cell, Row, Style
from .text import LONGEST_GRAPHEME, cells

_TAB = 8
# A progress line is redrawn with these. The sign that stands for them is itself never shown.
_ERASE = "\x18"
_LINE_ERASERS = {"\x1b[K": _ERASE, "\x1b[0K": _ERASE, "\x1b[2K": f"\r{_ERASE}"}
_EIGHT_BIT_ESCAPES = "\x90\x98\x9b\x9c\x9d\x9e\x9f"
_NOT_A_STYLE = re.compile(
    r"""
    \x1b (?! \[ [0-9;:]* m )
    (?: [\]PX^_] [^\x07\x1b]* \x07?      # a string, such as a title or a link
      | \[ [0-?]* [ -/]* [@-~]?          # a control sequence
      | [ -/]* [0-~]?                    # any other escape
    )
    """,
    re.VERBOSE,
)
_SWITCHES: dict[int, dict[str, bool]] = {
    1: {"bold": True},
    2: {"dim": True},
    3: {"italic": True},
    4: {"underline": True},
    7: {"reverse": True},
    21: {"underline": True},
    22: {"bold": False, "dim": False},
    23: {"italic": False},
    24: {"underline": False},
    27: {"reverse": False},
}


def parse_rows(text: str, size: Size) -> tuple[Row, ...]:
    columns, height = size
    for escape in _EIGHT_BIT_ESCAPES:
        text = text.replace(escape, "\x1b" + chr(ord(escape) - 0x40))
    text = text.replace(_ERASE, "")
    for escape, meaning in _LINE_ERASERS.items():
        text = text.replace(escape, meaning)
    style = PLAIN
    rows = []
    for line in _NOT_A_STYLE.sub("", text).split("\n", height)[:height]:
        row, style = _parse_line(line, style, columns)
        rows.append(row)
    return (*rows, *[(BLANK,) * columns] * (height - len(rows)))


# Remembering lines is what lets one frame share its unchanged rows with the next.
@lru_cache(maxsize=512)
def _parse_line(line: str, style: Style, columns: int) -> tuple[Row, Style]:
    row = blank = (BLANK,) * columns
    for stroke in line.split("\r"):  # after a carriage return, text overwrites the line
        written, style = _parse_stroke(stroke, style, columns)
        row = written + cut_from(blank if _ERASE in stroke else row, len(written))
    return row, style


def _parse_stroke(stroke: str, style: Style, columns: int) -> tuple[Row, Style]:
    written: list[Cell] = []
    for number, field in enumerate(stroke.split("\t")):
        if number and len(written) <= columns:
            written += [BLANK] * (_TAB - len(written) % _TAB)
        unstyled, *pieces = field.split("\x1b[")
        written += cells(unstyled[: columns * LONGEST_GRAPHEME], style)
        for piece in pieces:
            run, style = _parse_piece(piece[: (columns + 8) * LONGEST_GRAPHEME], style)
            written += run
    return cut(tuple(written), columns), style


@lru_cache(maxsize=8192)
def _parse_piece(piece: str, style: Style) -> tuple[Row, Style]:
    """One change of style, and the text up to the next."""
    parameters, _, text = piece.partition("m")
    style = _restyled(style, parameters)
    return cells(text, style), style


@lru_cache(maxsize=8192)
def _restyled(style: Style, parameters: str) -> Style:
    groups = iter([[int(n[-9:] or 0) for n in group.split(":")] for group in parameters.split(";")])
    for code, *details in groups:
        if code in (38, 48, 58):
            if not details:
                details = next(groups, [0])[:1]
                wanted = {2: 3, 5: 1}.get(details[0], 0)
                details += [group[0] for _, group in zip(range(wanted), groups, strict=False)]
            if code != 58 and (colour := _extended_colour(details)):  # 58 colours the underline
                style = style._replace(fg=colour) if code == 38 else style._replace(bg=colour)
        else:
            style = _switched(style, 24 if (code, details) == (4, [0]) else code)
    return style


def _extended_colour(details: list[int]) -> str | None:
    match details:
        case [5, number] if number < 256:
            return INDEXED_COLOURS[number]
        case [2, red, green, blue] | [2, _, red, green, blue] if max(red, green, blue) < 256:
            return f"#{red:02x}{green:02x}{blue:02x}"
    return None


def _switched(style: Style, code: int) -> Style:
    if code == 0:
        return PLAIN
    tens, hue = divmod(code, 10)
    if tens in (3, 4, 9, 10) and (hue < 8 or code in (39, 49)):
        colour = None if hue == 9 else INDEXED_COLOURS[hue + 8 * (tens >= 9)]
        return style._replace(fg=colour) if tens in (3, 9) else style._replace(bg=colour)
    return style._replace(**_SWITCHES.get(code, {}))  # type: ignore[arg-type]
