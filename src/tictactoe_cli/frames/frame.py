"""The frame. An animation is an iterator of these, and nothing more."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..base.notebook import ShownInNotebook
from ..errors import FrameError, OptionError
from .row_cache import text_of
from .style import Row, Wraps
from .text import printable

if TYPE_CHECKING:
    import re

    from rich.console import RenderableType

    from .search import Match

Size = tuple[int, int]

MAX_SIZE = (500, 200)
TICK_MS = 50
MAX_DURATION_MS = 24 * 60 * 60 * 1000


class Cursor(NamedTuple):
    """The cell that a frame shows reversed because a terminal's cursor is on it."""

    x: int
    y: int
    shape: str = "block"
    """Or "underline", or "bar". Only pictures draw it."""
    later_shapes: tuple[tuple[int, str], ...] = ()
    """Each shape that it changes to within the frame, after the milliseconds at which it does."""


@dataclass(frozen=True, slots=True, repr=False)
class Frame(ShownInNotebook):
    """A screen of styled cells, how long it stays, and perhaps a label for the moment.

    Make one with `from_ansi`, `from_rich` or a `Canvas`.
    """

    rows: tuple[Row, ...]
    duration_ms: int = TICK_MS
    marker: str | None = None
    cursor: Cursor | None = field(default=None, compare=False, kw_only=True)
    """This and the fields below are notes, which `==` ignores."""
    scrolled_off: int = field(default=0, compare=False, kw_only=True)
    """How many rows of output have scrolled off the top."""
    wraps: Wraps | None = field(default=None, compare=False, kw_only=True)
    """Of a terminal's screen: where lines wrapped, and what has just scrolled off."""
    clock: str | None = field(default=None, compare=False, kw_only=True)
    """Of a running program: "real", "virtual", or "mixed" if virtual time ran at real speed."""
    masks: tuple[bytes, ...] = field(default=(), compare=False, kw_only=True)
    """Random keys, by which timeline/masks/ knows its masks. Those cover its outputs too."""
    has_picture: bool = field(default=False, compare=False, kw_only=True)
    """Whether the terminal has drawn an inline picture, which the rows hold as half blocks."""
    exit_status: int | None = field(default=None, compare=False, kw_only=True)
    """On the last frame of a program that failed by itself: negative for the number of a signal."""
    scrolled_text: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    """In a tape's golden: the lines that scrolled away between the frame before and this one."""
    origin: str = field(default="", compare=False, kw_only=True)
    """Where it was taken, such as "demo.tape, line 12". A failed golden names that."""

    def __post_init__(self) -> None:
        duration = self.duration_ms
        if not isinstance(duration, (int, float)) or not 0 <= duration <= MAX_DURATION_MS:
            raise FrameError(
                f"a frame's duration is from 0 to {MAX_DURATION_MS} ms (a day), not {duration!r}"
            )
        if type(duration) is not int:
            object.__setattr__(self, "duration_ms", round(duration))
        if self.marker is not None:
            object.__setattr__(self, "marker", printable(self.marker))
        if {type(self.rows), *map(type, self.rows)} != {tuple}:  # a list could be changed later
            object.__setattr__(self, "rows", tuple(map(tuple, self.rows)))
        if len(set(map(len, self.rows))) != 1 or not self.rows[0]:
            raise FrameError("a frame needs at least one cell, and rows of equal length")

    @property
    def size(self) -> Size:
        """Columns and rows."""
        return len(self.rows[0]), len(self.rows)

    @property
    def text(self) -> str:
        """The rows without their styles, joined by newlines."""
        return "\n".join(map(text_of, self.rows))

    @property
    def lines(self) -> list[str]:
        """The text of each row, without the spaces at its end."""
        return [line.rstrip(" ") for line in self.text.split("\n")]

    def find(self, pattern: str | re.Pattern[str]) -> Match | None:
        """The first place that shows some plain text, or that matches a compiled pattern.

        The text may go on across a wrapped row. `^` and `$` hold for each row.
        """
        from .search import matches

        return next(matches(self, pattern), None)

    def find_all(self, pattern: str | re.Pattern[str]) -> list[Match]:
        """Each such place, from the top left."""
        from .search import matches

        return list(matches(self, pattern))

    def __contains__(self, pattern: str | re.Pattern[str]) -> bool:
        return self.find(pattern) is not None

    def region(self, x: int, y: int, columns: int, rows: int) -> Frame:
        """A rectangle of this frame, as a frame. `x` and `y` are its first cell, counted from 0."""
        from .region import checked_region, cut_out

        return cut_out(self, checked_region((x, y, columns, rows), self.size))

    def __repr__(self) -> str:
        columns, rows = self.size
        return f"<Frame {columns}x{rows}, {self.duration_ms} ms, marker {self.marker!r}>"

    @classmethod
    def from_ansi(
        cls,
        text: str,
        size: Size = (80, 24),
        duration_ms: int = TICK_MS,
        marker: str | None = None,
    ) -> Frame:
        """What a terminal of `size` shows of `text`, if nothing wraps or scrolls."""
        from .from_ansi import rows_of

        return cls(rows_of(text, checked_size(size)), duration_ms, marker)

    @classmethod
    def from_rich(
        cls,
        renderable: RenderableType,
        size: Size = (80, 24),
        duration_ms: int = TICK_MS,
        marker: str | None = None,
        *,
        seconds: float = 0.0,
    ) -> Frame:
        """Anything that rich can print, as a true-colour terminal of `size` would show it.

        What moves by itself, such as a spinner, is drawn as it is after `seconds`.
        """
        from .from_rich import render_rows

        return cls(render_rows(renderable, checked_size(size), seconds), duration_ms, marker)


def checked_size(size: Size) -> Size:
    match size:
        case (int(columns), int(rows)) if 0 < columns <= MAX_SIZE[0] and 0 < rows <= MAX_SIZE[1]:
            return columns, rows
        case (columns, rows):
            form, given = "", f"{columns!r}x{rows!r}"
        case _:
            form, given = "a tuple of columns and rows, such as (80, 24), ", repr(size)
    raise OptionError(
        f"the size is {form}from 1x1 to {MAX_SIZE[0]}x{MAX_SIZE[1]} cells, not {given}"
    )


def checked_stream(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames`, failing as soon as they prove to be no animation."""
    size = None
    for number, frame in enumerate([frames] if isinstance(frames, Frame) else frames, 1):
        if not isinstance(frame, Frame):
            raise FrameError(
                f"item {number} is a {type(frame).__name__}, not a Frame; "
                "make frames with Frame.from_ansi or Frame.from_rich"
            )
        size = size or frame.size
        if frame.size != size:
            raise FrameError(
                "frame {} is {}x{}, but those before it are {}x{}; give all frames one size".format(
                    number, *frame.size, *size
                )
            )
        yield frame
    if size is None:
        raise FrameError("there are no frames; was the iterator already used up?")


def with_size(frames: Iterable[Frame]) -> tuple[Size, Iterator[Frame]]:
    """The size of a stream that has been checked, and all of its frames."""
    frames = iter(frames)
    first = next(frames)
    return first.size, chain([first], frames)
