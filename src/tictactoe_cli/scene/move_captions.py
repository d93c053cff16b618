"""Captions: the cells that they name, their lines, and the room that those take."""

import re
from dataclasses import replace

from ..frames.canvas import Canvas
from ..frames.frame import Frame
from ..frames.style import PLAIN
from ..frames.text import width
from ..frames.text_writer import StyledText, TextWriter
from ..frames.wrapping import balanced, wrapped
from ..game.name_matching import latin
from ..game.rules import CELL_NAMES
from .layout import LEAST_ROWS, BoardLayout
from .marks import POINTER_STYLE
from .stage import Stage

# A Ukrainian keyboard gives the Cyrillic look-alikes, as it does in moves.
_CELL = r"\b([ABCabcАВСавс][123])\b"
_ASCII_PUNCTUATION = str.maketrans("‐‑–—−‘’ʼ“”„«»", '-----\'\'\'"""""')
_LONGEST_LINE = 76


def named_cells(caption: str) -> list[int]:
    return [CELL_NAMES.index(latin(name).upper()) for name in re.findall(_CELL, caption)]


def styled(line: str) -> StyledText:
    """The names of cells look like their pointers on the board."""
    return [
        (part, POINTER_STYLE if n % 2 else PLAIN) for n, part in enumerate(re.split(_CELL, line))
    ]


def spelled(caption: str, stage: Stage) -> str:
    """As the stage writes it, with the names of cells in Latin letters: В2 is not to become V2."""
    text = re.sub(_CELL, lambda name: latin(name[0]), caption)
    return stage.spelled(text.translate(_ASCII_PUNCTUATION) if stage.ascii else text)


def with_caption_room(stage: Stage) -> Stage:
    """`stage` with its board moved up, or made smaller, until the longest caption fits beneath."""
    size = columns, rows = stage.layout.size
    texts = (spelled(caption, stage) for _, caption in stage.game.captions)
    lines, names = max(len(wrapped(text, _line_width(columns))) for text in texts), stage.has_names

    def above(spare_rows: int) -> BoardLayout:
        kept = max(rows - spare_rows, min(rows, LEAST_ROWS))
        return replace(BoardLayout.for_screen(columns, kept), size=size)

    # A blank row sets the caption apart, but is not worth a smaller board.
    tight, airy = above(names + lines), above(names + 1 + lines)
    gap = airy.cell_size == tight.cell_size and airy.status_row + names + 1 + lines < rows
    layout = airy if gap else tight
    row = layout.status_row + 1 + names + gap
    # Where no row is left, the caption takes that of the names, or else that of the status.
    return replace(stage, layout=layout, caption_row=min(row, rows - 1))


def pages(caption: str, stage: Stage) -> list[list[str]]:
    """The lines of a caption: all on one page, unless the screen is too small for that."""
    columns, rows = stage.layout.size
    text, room = spelled(caption, stage), rows - stage.caption_row
    lines = balanced(text, _line_width(columns))
    if len(lines) <= room:
        return [lines]
    ellipsis = stage.spelled("…")
    more = ellipsis if columns > 4 * width(ellipsis) else ""
    lines = wrapped(text, min(_line_width(columns), columns - width(more)))
    split = [lines[start : start + room] for start in range(0, len(lines), room)]
    for page in split[:-1]:
        page[-1] += more
    return split


def with_page(frame: Frame, page: list[str], stage: Stage) -> Frame:
    canvas = Canvas.over(frame)
    TextWriter(canvas, stage.ascii).replace_rows(stage.caption_row, *map(styled, page))
    return canvas.frame(frame.duration_ms, frame.marker)


def _line_width(columns: int) -> int:
    return min(columns - 2 if columns > 30 else columns, _LONGEST_LINE)
