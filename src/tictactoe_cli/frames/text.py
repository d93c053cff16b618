"""Turns anybody's text into cells. Control characters stop here, so no sink ever sees one."""

import re
from functools import lru_cache

from .style import BLANK, PLAIN, Cell, Row, Style

# Fixed, because rich would otherwise read it from the environment. Stored .frames files are
# checked against these widths, so a later version must not refuse what this one allows.
_UNICODE_VERSION = "17.0.0"

# Controls, line breaks, changes of direction, lone surrogates, and what XML forbids.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
# Latin, Cyrillic, punctuation, boxes, blocks and braille take one column each, and never join
# what is before them. So they need no width tables, which take 8 ms to load.
ALWAYS_NARROW = (
    " -~\xa0-\xa8\xaa-\xac\xaf-\u02ff\u0400-\u045f\u2010-\u2027\u2500-\u259f\u2800-\u28ff"
)
_NARROW = re.compile(f"[{ALWAYS_NARROW}]*")

_EMOJI = "\u2194\u2195\u2600-\u27bf\u2b1b\U0001f300-\U0001faff"
# Where rich would split or measure wrongly, it is shown a stand-in of the same length.
_STAND_INS = {
    "[\U0001f1e6-\U0001f1ff]{2}": "\U0001f3f4\u200c",  # a flag is one emoji, not two letters
    f"(?<![{_EMOJI}\ufe0f])\u200d|\u200d(?![{_EMOJI}])": "\u200c",  # a joiner joins only emoji
    "[☰-☷]\ufe0e": "x\u200c",  # marked as text, a trigram is as narrow as before Unicode 16
}

# Longer than any real grapheme, and a bound on a pile of combining marks.
MAX_GRAPHEME_LENGTH = 32


def printable(text: str) -> str:
    """`text` on one line, without control characters."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda unsafe: " " if unsafe[0] in "\t\n\r" else "", text)


def graphemes(text: str) -> list[str]:
    """What stands in each column: a grapheme, or "" in the second column of a wide one."""
    if _NARROW.fullmatch(text):
        return list(text)

    from rich.cells import split_graphemes

    text = measured = printable(text)
    for pattern, stand_in in _STAND_INS.items():
        measured = re.sub(pattern, stand_in, measured)
    columns = []
    for start, end, width in split_graphemes(measured, _UNICODE_VERSION)[0]:
        if end - start > MAX_GRAPHEME_LENGTH:
            columns += graphemes(text[start])
        elif width:
            columns += [text[start:end], ""][:width]
    return columns


@lru_cache(maxsize=16384)
def cell_columns(char: str) -> int:
    """How many columns a cell with `char` takes: 1 or 2, or 0 if no cell can hold it.

    Stored files have cells in which a joiner ties any two characters, so these count as one too.
    """
    columns = graphemes(char)
    if columns[:1] == [char]:
        return len(columns)
    if "\u200d" not in char or len(char) > MAX_GRAPHEME_LENGTH or char != printable(char):
        return 0

    from rich.cells import split_graphemes

    spans, width = split_graphemes(char, _UNICODE_VERSION)
    return min(width, 2) if len(spans) == 1 else 0


@lru_cache(maxsize=4096)
def cells(text: str, style: Style = PLAIN) -> Row:
    return tuple([Cell(char, style) for char in graphemes(text)])


def width(text: str) -> int:
    return len(graphemes(text))


def shortened(text: str, columns: int, ellipsis: str = "…") -> str:
    """`text`, made printable and cut to at most `columns` columns."""
    shown = graphemes(text[: (columns + 1) * MAX_GRAPHEME_LENGTH])
    if len(shown) <= columns:
        return "".join(shown)
    if columns <= len(ellipsis):
        ellipsis = ""
    end = max(columns - len(ellipsis), 0)
    if shown[end] == "":
        end -= 1
    return "".join(shown[:end]) + ellipsis


def cut(row: Row, end: int, filler: Cell | None = None) -> Row:
    """`row[:end]`. Half of a wide grapheme becomes a space, in its style or that of `filler`."""
    if 0 < end < len(row) and not row[end].char:
        return (*row[: end - 1], Cell(" ", (filler or row[end]).style))
    return row[:end]


def cut_from(row: Row, start: int, filler: Cell | None = None) -> Row:
    """`row[start:]`, likewise."""
    if start < len(row) and not row[start].char:
        return (Cell(" ", (filler or row[start]).style), *row[start + 1 :])
    return row[start:]


def fitted(row: Row, columns: int, padding: Cell = BLANK) -> Row:
    """`row`, cut or padded to `columns`."""
    return cut(row, columns, padding) + (padding,) * (columns - len(row))
