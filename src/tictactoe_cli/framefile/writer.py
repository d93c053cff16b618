"""A whole animation as a `.frames` file holds it: far smaller and quicker than its cells."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, Self

from ..base.storage.spool import Spool
from ..errors import FrameError
from ..errors.messages import option_name
from ..frames.changes import blank_rows
from ..frames.frame import Cursor, Frame, Size, checked_size, checked_stream, with_size
from ..frames.row_cache import cached_by_row
from ..frames.style import UNDERLINE_STYLES, Wraps
from ..frames.text import printable
from .lines import Line, Place, flipped, line_of, lone_reversed_columns, reversed_columns, row_of

SIGNATURE = "ttt frames"
VERSION = 4
_WORDS_ADDED = {2: ("strike",), 3: (*UNDERLINE_STYLES, "underline_colour", "overline")}
"""The words of styles that each version has added."""

MAX_FRAMES = 100_000
MAX_CELLS = 50_000_000
"""Counted over the rows that change, which are those that cost time and memory."""
MAX_BYTES = 100_000_000
MAX_SCROLLED_LINES = 500_000

_LINES_AT_ONCE = 1000
"""Of a flood. To copy all of it several times would take longer than to write it."""


class ScreenNotes(NamedTuple):
    """What the cells of a terminal's screen do not say. A file has it only where it is needed."""

    cursor: Place | None
    wraps: tuple[Place, ...] = ()
    """For each row that goes on in the next, the place just after its text."""
    knows_cursor: bool = True
    """False once a comparison has edited the rows, which may have moved the cursor."""


class StoredFrame(NamedTuple):
    """A frame, with lines in place of cells."""

    lines: tuple[Line, ...]
    duration_ms: int
    marker: str | None
    scrolled_text: tuple[str, ...] = ()
    exit_status: int | None = None
    terminal: ScreenNotes | None = None
    origin: str = ""

    @property
    def compared(self) -> tuple[object, ...]:
        """The fields in which two frames can differ. The others only help to compare them."""
        return self[:5]


@dataclass(frozen=True, repr=False)
class FrameFile:
    size: Size
    stored: list[StoredFrame]
    outputs: dict[str, str] | None = None
    """Of a tape's golden: the name of each output, with its fingerprint."""

    @classmethod
    def of(cls, frames: Iterable[Frame], outputs: dict[str, str] | None = None) -> Self:
        """Take in a stream of frames. One that is empty or endless is an error."""
        size, frames = with_size(checked_stream(frames))
        return cls(size, list(stored_frames(size, frames)), outputs)

    def frames(self) -> Iterator[Frame]:
        shared_row = lru_cache(maxsize=4096)(partial(row_of, columns=self.size[0]))
        for lines, duration_ms, marker, scrolled_text, status, terminal, origin in self.stored:
            ends = {y: x for x, y in terminal.wraps} if terminal else {}
            at = tuple([ends.get(y, 0) for y in range(len(lines))]) if ends else ()
            yield Frame(
                tuple(map(shared_row, lines)),
                duration_ms,
                marker,
                cursor=Cursor(*terminal.cursor) if terminal and terminal.cursor else None,
                wraps=Wraps(at) if terminal else None,
                scrolled_text=scrolled_text,
                exit_status=status,
                origin=origin,
            )

    def encode(self, *, for_ignoring: bool = False) -> bytes:
        return b"".join(self.pieces(for_ignoring=for_ignoring))

    def pieces(self, *, for_ignoring: bool = False) -> Iterator[bytes]:
        """`for_ignoring` adds what it takes to leave out just the cursor, or a wrapped text.

        A tape's golden always has that.
        """
        for_ignoring |= self.outputs is not None
        return file_pieces(self.size, self.stored, self.outputs, for_ignoring)


def stored_frames(size: Size, frames: Iterable[Frame]) -> Iterator[StoredFrame]:
    """The lines of each frame. Fails as soon as they are past a limit."""
    cells = characters = scrolled = 0
    cached_line_of = cached_by_row(line_of)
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
        characters += len(frame.marker or "") + sum(map(len, frame.scrolled_text))
        scrolled += len(frame.scrolled_text)
        _check_limits(number, cells, characters, scrolled)
        yield StoredFrame(
            tuple(lines),
            frame.duration_ms,
            frame.marker,
            _printable_lines(frame.scrolled_text),
            frame.exit_status or None,
            _terminal_of(frame),
            frame.origin,
        )


def _batches(lines: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (lines[start : start + _LINES_AT_ONCE] for start in range(0, len(lines), _LINES_AT_ONCE))


def _printable_lines(lines: tuple[str, ...]) -> tuple[str, ...]:
    return lines if all(map(str.isprintable, lines)) else tuple(map(printable, lines))


def _terminal_of(frame: Frame) -> ScreenNotes | None:
    """None for a frame that was drawn: it does not say where a cursor is."""
    if not (frame.cursor or frame.clock or frame.wraps):
        return None
    if frame.cursor:  # whoever replaces a frame's rows may leave the note behind
        x, y = frame.cursor[:2]
        if not (y < frame.size[1] and x < frame.size[0] and frame.rows[y][x].char):
            return None
    ends = frame.wraps.at[: len(frame.rows) - 1] if frame.wraps else ()
    wraps = tuple([(min(x, frame.size[0]), y) for y, x in enumerate(ends) if x])
    return ScreenNotes(frame.cursor and (frame.cursor.x, frame.cursor.y), wraps)


def file_pieces(
    size: Size,
    stored: Iterable[StoredFrame],
    outputs: Mapping[str, str] | None = None,
    for_ignoring: bool = False,
) -> Iterator[bytes]:
    """The file. It holds no frame numbers and no running time, so a change stays local.

    Its version is the oldest that can hold these frames, so goldens change only when frames do.
    """
    columns, rows = size
    digits, version, count, scrolled = len(str(rows)), 1 if outputs is None else 4, 0, 0
    before = (Line(),) * rows
    with Spool() as body:
        for frame in stored:
            lines, duration_ms, marker = frame[:3]
            changed = {y: line for y, line in enumerate(lines, 1) if line != before[y - 1]}
            styles = " ".join([line.styles for line in changed.values()])
            for later, words in _WORDS_ADDED.items():
                if later > version and any(map(styles.__contains__, words)):
                    version = later
            if (notes := [*_notes(frame, columns, for_ignoring)]) or frame.scrolled_text:
                version = 4
            name = "" if marker is None else f' "{marker}"'
            body.write(f"\nframe {duration_ms} ms{name}\n".encode())
            start = f"{'^':>{digits}}|"
            for batch in _batches(frame.scrolled_text):
                body.write((start + f"|\n{start}".join(batch) + "|\n").encode())
            parts = [f"{y:>{digits}}{line}" for y, line in changed.items()]
            body.write("\n".join([*parts, *notes, ""]).encode())
            before, count, scrolled = lines, count + 1, scrolled + len(frame.scrolled_text)
        body.write(f"\nend {count}\n".encode())
        head = f"{SIGNATURE} {version}\nsize {columns}x{rows}\n{_output_lines(outputs)}".encode()
        _check_limits(size=len(head) + body.size, scrolled=scrolled)
        yield head
        yield from body.pieces()


def _output_lines(outputs: Mapping[str, str] | None) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=not text.isprintable())

    if outputs is None:
        return ""
    return "outputs\n" + "".join(f"{quoted(a)} {quoted(b)}\n" for a, b in outputs.items())


def _notes(frame: StoredFrame, columns: int, for_ignoring: bool) -> Iterator[str]:
    """The lines after the rows. The cursor has one where another cell could be taken for it."""
    if frame.terminal:
        cursor, wraps, _ = frame.terminal
        wraps = wraps if for_ignoring else ()
        rivals = reversed_columns if for_ignoring else lone_reversed_columns
        lines = flipped(frame.lines, cursor, columns)
        if wraps or any(rivals(line, columns) for line in lines if "reverse" in line.styles):
            yield f"cursor {cursor[1] + 1}:{cursor[0] + 1}" if cursor else "cursor none"
        if wraps:
            yield "wrapped " + " ".join([f"{y + 1}:{x}" for x, y in wraps])
    if status := frame.exit_status:
        yield f"exit {status}" if status > 0 else f"signal {-status}"


def past_limit(frames: int = 0, cells: int = 0, size: int = 0, scrolled: int = 0) -> str | None:
    """Which limit of the format these counts are past, if any. `size` is in bytes."""
    if frames > MAX_FRAMES:
        return f"there are more than {MAX_FRAMES:,} frames"
    if cells > MAX_CELLS:
        return f"the rows that change hold more than {MAX_CELLS:,} cells"
    if scrolled > MAX_SCROLLED_LINES:
        return f"more than {MAX_SCROLLED_LINES:,} lines scroll away"
    return f"the frames take more than {MAX_BYTES // 10**6} MB" if size > MAX_BYTES else None


def _check_limits(frames: int = 0, cells: int = 0, size: int = 0, scrolled: int = 0) -> None:
    if excess := past_limit(frames, cells, size, scrolled):
        clip, fps = option_name("clip"), option_name("fps")
        remedy = f"keep a part with {clip}, or fewer frames with {fps}"
        if scrolled:
            remedy = "let the commands print less, as with `| tail`, or run them after Hide"
        raise FrameError(f"{excess}, the limit of a .frames file; {remedy}")
