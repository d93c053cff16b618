"""A whole animation as a `.frames` file holds it: far smaller and quicker than its cells."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, Self

from ..base.storage.spool import Spool
from ..errors import FrameError
from ..errors.messages import option_name
from ..frames.changes import blank_rows
from ..frames.frame import Frame, Size, checked_size, checked_stream, with_size
from ..frames.style import UNDERLINE_STYLES, Row
from .lines import Line, line_of, row_of

SIGNATURE = "ttt frames"
VERSION = 3
_WORDS_ADDED = {2: ("strike",), 3: (*UNDERLINE_STYLES, "underline_colour", "overline")}
"""The words of styles that each version has added."""

MAX_FRAMES = 100_000
MAX_CELLS = 50_000_000
"""Counted over the rows that change, which are those that cost time and memory."""
MAX_BYTES = 100_000_000

_ROWS_CACHED = 1024


class StoredFrame(NamedTuple):
    """A frame, with lines in place of cells."""

    lines: tuple[Line, ...]
    duration_ms: int
    marker: str | None


@dataclass(frozen=True, repr=False)
class FrameFile:
    size: Size
    stored: list[StoredFrame]

    @classmethod
    def of(cls, frames: Iterable[Frame]) -> Self:
        """Take in a stream of frames. One that is empty or endless is an error."""
        size, frames = with_size(checked_stream(frames))
        return cls(size, list(stored_frames(size, frames)))

    def frames(self) -> Iterator[Frame]:
        shared_row = lru_cache(maxsize=4096)(partial(row_of, columns=self.size[0]))
        for lines, duration_ms, marker in self.stored:
            yield Frame(tuple(map(shared_row, lines)), duration_ms, marker)

    def encode(self) -> bytes:
        return b"".join(file_pieces(self.size, self.stored))


def stored_frames(size: Size, frames: Iterable[Frame]) -> Iterator[StoredFrame]:
    """The lines of each frame. Fails as soon as they are past a limit."""
    cells = characters = 0
    cached_line_of = _cached_line_of()
    before, lines = blank_rows(checked_size(size)), [Line()] * size[1]
    for number, frame in enumerate(frames, 1):
        for y, (old, new) in enumerate(zip(before, frame.rows, strict=True)):
            if old is not new and old != new:
                try:
                    lines[y] = cached_line_of(new)
                except FrameError as error:
                    raise FrameError(f"frame {number}, row {y + 1}: {error}") from None
                cells += len(new)
                characters += sum(map(len, lines[y]))
        before = frame.rows
        characters += len(frame.marker or "")
        _check_limits(number, cells, characters)
        yield StoredFrame(tuple(lines), frame.duration_ms, frame.marker)


def file_pieces(size: Size, stored: Iterable[StoredFrame]) -> Iterator[bytes]:
    """The file. It holds no frame numbers and no running time, so a change stays local.

    Its version is the oldest that can hold these frames, so goldens change only when frames do.
    """
    columns, rows = size
    digits, version, count = len(str(rows)), 1, 0
    before = (Line(),) * rows
    with Spool() as body:
        for lines, duration_ms, marker in stored:
            changed = {y: line for y, line in enumerate(lines, 1) if line != before[y - 1]}
            styles = " ".join([line.styles for line in changed.values()])
            for later, words in _WORDS_ADDED.items():
                if later > version and any(map(styles.__contains__, words)):
                    version = later
            parts = [f"\nframe {duration_ms} ms" + ("" if marker is None else f' "{marker}"')]
            parts += [f"{y:>{digits}}{line}" for y, line in changed.items()]
            body.write("\n".join([*parts, ""]).encode())
            before, count = lines, count + 1
        body.write(f"\nend {count}\n".encode())
        head = f"{SIGNATURE} {version}\nsize {columns}x{rows}\n".encode()
        _check_limits(size=len(head) + body.size)
        yield head
        yield from body.pieces()


def _cached_line_of() -> Callable[[Row], Line]:
    """Rows come back when text scrolls. They are known by identity, as hashing one is slow."""
    known: dict[int, tuple[Row, Line]] = {}  # holding the row keeps its id from being reused

    def cached_line_of(row: Row) -> Line:
        if id(row) not in known:
            if len(known) == _ROWS_CACHED:
                known.clear()
            known[id(row)] = row, line_of(row)
        return known[id(row)][1]

    return cached_line_of


def past_limit(frames: int = 0, cells: int = 0, size: int = 0) -> str | None:
    """Which limit of the format these counts are past, if any. `size` is in bytes."""
    if frames > MAX_FRAMES:
        return f"there are more than {MAX_FRAMES:,} frames"
    if cells > MAX_CELLS:
        return f"the rows that change hold more than {MAX_CELLS:,} cells"
    return f"the frames take more than {MAX_BYTES // 10**6} MB" if size > MAX_BYTES else None


def _check_limits(frames: int = 0, cells: int = 0, size: int = 0) -> None:
    if excess := past_limit(frames, cells, size):
        remedy = (
            f"keep a part with {option_name('clip')}, or fewer frames with {option_name('fps')}"
        )
        raise FrameError(f"{excess}, the limit of a .frames file; {remedy}")
