"""Select Graphic Rendition: the pen that text is written with, and how a sequence changes it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ..style import INDEXED_COLOURS, PLAIN, UNDERLINE_STYLES, Cell, Row, Style
from .parser import SGR

_STYLE_CHANGES: dict[int, dict[str, Any]] = {
    0: PLAIN._asdict(),
    1: {"bold": True},
    2: {"dim": True},
    3: {"italic": True},
    4: {"underline": True, "underline_style": None},
    7: {"reverse": True},
    9: {"strike": True},
    21: {"underline": True, "underline_style": "double"},
    22: {"bold": False, "dim": False},
    23: {"italic": False},
    24: {"underline": False, "underline_style": None},
    27: {"reverse": False},
    29: {"strike": False},
    39: {"fg": None},
    49: {"bg": None},
    53: {"overline": True},
    55: {"overline": False},
    59: {"underline_colour": None},
    **{30 + hue: {"fg": INDEXED_COLOURS[hue]} for hue in range(8)},
    **{40 + hue: {"bg": INDEXED_COLOURS[hue]} for hue in range(8)},
    **{90 + hue: {"fg": INDEXED_COLOURS[8 + hue]} for hue in range(8)},
    **{100 + hue: {"bg": INDEXED_COLOURS[8 + hue]} for hue in range(8)},
}
_RESET = "\x1b[0m"
_HIDES = {0: False, 8: True, 28: False}
_COLOUR_FIELDS = {38: "fg", 48: "bg", 58: "underline_colour"}
_UNDERLINE_STYLES = dict(enumerate(UNDERLINE_STYLES, 2))
"""By the number after `4:`."""


class Pen(NamedTuple):
    style: Style = PLAIN
    hidden: bool = False

    def cell(self, char: str) -> Cell:
        return _cells_in(self.style)[" " if self.hidden else char]

    @property
    def erased(self) -> Cell:
        """What erasing and scrolling leave: the background, and nothing else of the style."""
        return _blank_on(self.style.bg)


class _Cells(dict[str, Cell]):
    """Equal cells are one object, so rows compare by identity and share their memory."""

    def __init__(self, style: Style) -> None:
        # The pen keeps the colour for a later underline. A cell has only what shows.
        is_unseen = style.underline_colour and not style.underline
        self._style = style._replace(underline_colour=None) if is_unseen else style

    def __missing__(self, char: str) -> Cell:
        cell = self[char] = Cell(char, self._style)
        return cell


_cells_in = lru_cache(maxsize=4096)(_Cells)


@lru_cache(maxsize=256)
def _blank_on(background: str | None) -> Cell:
    return _cells_in(PLAIN._replace(bg=background))[" "]


@lru_cache(maxsize=512)
def styled_cells(text: str, pen: Pen, charset: str | None) -> tuple[Row, Pen, str]:
    """The cells of narrow `text` with changes of style in it, the pen after it, and its last
    character if no change follows that. A `charset` holds what stands for each ASCII character.
    """
    if charset or _RESET not in text:
        return _styled_cells(text, pen, charset)
    first, *middle, last = text.split(_RESET)
    start, _, _ = _styled_cells(first, pen, None)
    end, pen, letter = _styled_cells(last, Pen(), None)
    return (*start, *chain.from_iterable(map(_between_resets, middle)), *end), pen, letter


def pen_after(text: str, pen: Pen) -> Pen:
    """Of equal changes of style only the last one counts, since each sets fixed values."""
    changes = re.findall(SGR, text[max(text.rfind(_RESET), 0) :])
    for change in reversed(dict.fromkeys(reversed(changes))):
        pen = _restyled(pen, change[2:-1])
    return pen


def hides(control: str) -> bool:
    """Whether a control sequence is a change of style after which letters are hidden."""
    return control.endswith("m") and _restyled(Pen(), control[2:-1]).hidden


@lru_cache(maxsize=8192)
def _between_resets(text: str) -> Row:
    """Text between two resets depends on no earlier style, so it is cached by itself."""
    return _styled_cells(text, Pen(), None)[0]


def _styled_cells(text: str, pen: Pen, charset: str | None) -> tuple[Row, Pen, str]:
    letters, *pieces = text.split("\x1b[")
    cells = list(_run(letters, pen, charset))
    for piece in pieces:
        run, pen, letters = _restyled_run(piece, pen, charset)
        cells += run
    return tuple(cells), pen, letters[-1:].translate(charset or "")


@lru_cache(maxsize=4096)
def _restyled_run(piece: str, pen: Pen, charset: str | None) -> tuple[Row, Pen, str]:
    parameters, _, letters = piece.partition("m")
    pen = _restyled(pen, parameters)
    return _run(letters, pen, charset), pen, letters


def _run(letters: str, pen: Pen, charset: str | None) -> Row:
    if pen.hidden:
        letters = " " * len(letters)
    elif charset:
        letters = letters.translate(charset)
    return tuple(map(_cells_in(pen.style).__getitem__, letters))


@lru_cache(maxsize=4096)
def _restyled(pen: Pen, parameters: str) -> Pen:
    style, hidden = pen
    changes: dict[str, Any] = {}
    groups = iter([[int(n or 0) for n in group.split(":")] for group in parameters.split(";")])
    for code, *details in groups:
        if code in _COLOUR_FIELDS:
            if colour := _colour(details or _details_after(groups)):
                changes[_COLOUR_FIELDS[code]] = colour
        elif code == 4 and details:
            line = _UNDERLINE_STYLES.get(details[0])
            changes.update(underline=details[0] != 0, underline_style=line)
        else:
            changes.update(_STYLE_CHANGES.get(code, ()))
            hidden = _HIDES.get(code, hidden)
    return Pen(style._replace(**changes), hidden)


def _details_after(groups: Iterator[list[int]]) -> list[int]:
    """Without colons, a colour takes up the parameters that follow it."""
    kind = next(groups, [0])[0]
    wanted = range({2: 3, 5: 1}.get(kind, 0))
    return [kind, *(group[0] for _, group in zip(wanted, groups, strict=False))]


def _colour(details: list[int]) -> str | None:
    match details:
        case [5, number, *_] if number < 256:
            return INDEXED_COLOURS[number]
        case [2, red, green, blue] | [2, _, red, green, blue, *_] if max(red, green, blue) < 256:
            return f"#{red:02x}{green:02x}{blue:02x}"
    return None
