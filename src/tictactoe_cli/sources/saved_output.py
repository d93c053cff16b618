"""Saved output, as from `ls --color=always > ls.ansi`, as a still."""

from dataclasses import replace

from ..base.storage.decoding import encoding_of
from ..base.storage.reading import InputFile
from ..errors import FrameError, warn
from ..frames.emulator.emulator import Emulator
from ..frames.emulator.screen import Screen
from ..frames.emulator.scrolled_rows import ScrolledRows
from ..frames.frame import MAX_SIZE, Frame, Size, checked_size
from ..frames.moment import MAX_SCROLLBACK, lost_rows
from ..frames.rows_above import beneath_scrollback
from ..frames.sampler import LAST_SCREEN_MS
from ..frames.style import BLANK, Row
from ..frames.text import cut
from ..timeline.animation import Animation
from .dos_art import DOS_LOOK, DosScreen, art_and_width

MAX_BYTES = 20_000_000


def read_saved_output(input: InputFile, size: Size | None, scrollback: bool) -> Animation:
    """What a terminal of `size` shows at the end. Without one, the picture fits the text."""
    data = input.stream().read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise FrameError(f"{input.path}: saved output may be {MAX_BYTES // 10**6} MB long at most")
    art = art_and_width(data, input.path.suffix.lower())
    text, columns = art or (data.decode(encoding_of(data), "replace"), MAX_SIZE[0])

    screen = (DosScreen if art else Screen)(*checked_size(size or (columns, MAX_SIZE[1])))
    screen.newline_mode = True  # as the terminal's driver would have seen to
    screen.scrollback = ScrolledRows(MAX_SCROLLBACK)
    Emulator(screen).write(text.removesuffix("\n"))
    view = screen.view()
    kept = [*screen.scrollback][: view.scrolled_off] if scrollback else []
    if lost := view.scrolled_off - len(kept):
        warn(f"{input.path}: {lost_rows(lost)}")
    frame = Frame(view.rows, LAST_SCREEN_MS, wraps=view.wraps, has_picture=view.has_picture)
    frame = beneath_scrollback(kept, screen, frame)
    frame = frame if size else replace(frame, rows=_trimmed(frame.rows))
    return Animation([frame], DOS_LOOK if art else None)


def _trimmed(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    used = [y for y, row in enumerate(rows) if row.count(BLANK) < len(row)]
    rows = rows[: max(used, default=0) + 1]
    columns = max(1, *map(_columns_used, rows))
    return tuple(cut(row, columns, BLANK) for row in rows)


def _columns_used(row: Row) -> int:
    """Erasing colours a row up to the edge, wherever that is, and so asks for no width."""
    edge = row[-1] if row[-1].char == " " else None
    return next((x + 1 for x in reversed(range(len(row))) if row[x] != edge), 0)
