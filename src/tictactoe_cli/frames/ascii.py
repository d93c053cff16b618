"""Text and frames in ASCII characters only."""

import unicodedata
from dataclasses import replace
from functools import lru_cache

from .frame import Frame
from .style import Cell, Row

_DRAWING = {
    **dict(zip("█▀▄▓▒░═║─│━·←→↑↓", '#"o%:.=|-|--<>^v', strict=True)),
    **dict.fromkeys("╔╦╗╠╬╣╚╩╝┌┬┐├┼┤└┴┘┏┓┗┛", "+"),
}
_UKRAINIAN = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
_ROMANISED = "a,b,v,h,g,d,e,ie,zh,z,y,i,i,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,iu,ia"
_LATIN = {
    **dict(zip(_UKRAINIAN, _ROMANISED.split(","), strict=True)),
    **dict(zip(_UKRAINIAN.upper(), _ROMANISED.title().split(","), strict=True)),
    **_DRAWING,
}


def ascii_text(text: str) -> str:
    """Ukrainian is romanised, accents are dropped, and what remains becomes a question mark."""
    latin = "".join(_LATIN.get(char, char) for char in unicodedata.normalize("NFC", text))
    bare = (
        char for char in unicodedata.normalize("NFKD", latin) if not unicodedata.combining(char)
    )
    return "".join(bare).encode("ascii", "replace").decode()


def in_ascii(frame: Frame) -> Frame:
    return replace(frame, rows=tuple(map(_ascii_row, frame.rows)))


@lru_cache(maxsize=512)
def _ascii_row(row: Row) -> Row:
    return tuple(map(_ascii_cell, row))


@lru_cache(maxsize=512)
def _ascii_cell(cell: Cell) -> Cell:
    return Cell(ascii_text(cell.char)[:1] or " ", cell.style)
