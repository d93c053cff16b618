"""Replaces text that varies from run to run, or that should not be published."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from ...errors import CaptureError, redacting
from ...frames.cursor import reversed_at, without_cursor
from ...frames.frame import Frame, checked_stream
from ...frames.moment import POSTER_MARKER, renamed
from ...frames.style import BLANK, Cell, Row
from ...frames.text import cells, fitted
from ..animation import Animation
from ..timing import distinct
from .rules import (
    AnyMasks,
    Rule,
    Unapplied,
    checked_masks,
    masked_message,
    masked_text,
    rules_of,
)
from .rules import Masks as Masks
from .secret_parts import BLANKS, Line, Screen, Span, add_possible_parts, with_lines

if TYPE_CHECKING:
    from ...picture.look import Look

_Look = TypeVar("_Look", bound="Look")
_LINES_CACHED = 1024
# Stands for a part of a secret while the patterns are applied. No cell holds a control character.
_PART = "\0"

_in_force: ContextVar[Masks] = ContextVar("masks_in_force", default=())


def mask(frames: Iterable[Frame], masks: AnyMasks) -> Animation:
    r"""`frames`, with each match of a pattern in a line replaced, in the style of its first cell.

    Patterns apply in order. A replacement is plain text, but `\1` or `\g<name>` is a group. The
    rest of the line moves left to close the gap. A match is also replaced while it is typed or
    erased, and in the markers, the title, the errors and the warnings of `frames`. A marker is
    still found by its former name. Frames that become equal are merged.
    """
    masks = checked_masks(masks)
    if not masks:
        return Animation.like(frames, distinct(checked_stream(frames), keep_markers=True))
    animation = Animation.like(frames, distinct(mask_each(frames, masks), keep_markers=True))
    animation.look = animation.look and masked_look(animation.look, masks)
    return animation


def masked_look(look: _Look, masks: Masks) -> _Look:
    """`look` with its texts masked. As with a message, it does no harm to do so again."""
    title, description = (t and masked_message(masks, t) for t in (look.title, look.description))
    return replace(look, title=title, description=description)


def masked_marker(marker: str | None, masks: Masks) -> str | None:
    if marker is None or marker == POSTER_MARKER:  # our own word, by which a still is chosen
        return marker
    return renamed(marker, masked_text(masks, marker))


def mask_each(frames: Iterable[Frame], masks: Masks) -> Iterator[Frame]:
    """One masked frame for each of `frames`: none are merged."""
    rules = rules_of(masks)
    masked_line = lru_cache(_LINES_CACHED)(partial(_masked_line, rules))
    screens = with_lines(with_own_masks(checked_stream(frames)), rules)
    while True:
        with masking_messages(masks):  # not around the `yield`, where the caller's code runs
            found = next(screens, None)
        if found is None:
            return
        yield _masked_frame(*found, masked_line, masks)


def with_own_masks(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames`, where those that a test took of a masked program, as `app.screen`, are masked."""
    for masks, run in groupby(frames, lambda f: f.masks if isinstance(f.masks, Unapplied) else ()):
        bare = (replace(frame, masks=()) if masks else frame for frame in run)
        yield from mask_each(bare, tuple(masks)) if masks else bare


def mask_now(frame: Frame, masks: Masks) -> Frame:
    """One frame of a live view, where the next is not known yet.

    So whatever stands before the cursor and could still become a match is masked too.
    """
    rules = rules_of(masks)
    ((_, screen),) = with_lines([frame], rules)
    for placed in screen:
        add_possible_parts(placed, rules)
    return _masked_frame(frame, screen, partial(_masked_line, rules), masks)


@contextmanager
def masking_messages(masks: Masks) -> Iterator[None]:
    """Mask each warning and message within this, and each of our errors that leaves it."""
    token = _in_force.set(_in_force.get() + masks)
    try:
        with redacting(partial(masked_message, masks)):
            yield
    except CaptureError as error:
        if error.frames and not set(masks).issubset(error.frames[0].masks):
            last, error.frames = error.frames[-1], tuple(mask_each(error.frames, masks))
            # Its frames know more than its text does, such as a start that has scrolled away.
            rows = dict(zip(last.lines, error.frames[-1].lines, strict=True))
            error.screen = "\n".join([rows.get(row, row) for row in error.screen.split("\n")])
            error.args = tuple(error.screen if n == 1 else a for n, a in enumerate(error.args))
        raise
    finally:
        _in_force.reset(token)


def masks_in_force() -> Masks:
    """The masks that will be applied to the frames that are being made."""
    return _in_force.get()


def _masked_frame(
    frame: Frame, screen: Screen, masked_line: Callable[..., tuple[Row, int]], masks: Masks
) -> Frame:
    rows, cursor, moved, wraps = [*without_cursor(frame).rows], frame.cursor, None, frame.wraps
    for line, top, start, widths, x, parts, _ in screen:
        if not (line.matches or parts):
            continue
        new, x = masked_line(line, tuple(parts), x)
        if new == line.cells:
            continue
        start += not new[start].char
        if start and wraps:
            wraps = wraps._replace(before=new[:start])
        for y, width in enumerate(widths, top):
            end = start + width
            end -= end < len(new) and not new[end].char  # a wide grapheme stays whole
            rows[y] = fitted(new[start:end], frame.size[0])
            if cursor and x >= 0 and (x >= start or y == top):
                moved = cursor._replace(x=max(min(x, end - 1) - start, 0), y=y)
            start = end
    result = tuple(rows)
    if cursor := moved or cursor:
        cursor = cursor._replace(x=cursor.x - (not result[cursor.y][cursor.x].char))
        result = reversed_at(result, cursor.x, cursor.y)
    marker, masks = masked_marker(frame.marker, masks), frame.masks + masks
    return replace(frame, rows=result, marker=marker, cursor=cursor, wraps=wraps, masks=masks)


def _masked_line(
    rules: Sequence[Rule], line: Line, parts: Sequence[Span], cursor_x: int
) -> tuple[Row, int]:
    """A line as one long row, and the column to which `cursor_x` has moved."""
    row = line.cells

    def put(start: int, end: int, new: Row) -> None:
        nonlocal row, cursor_x
        row = row[:start] + new + row[end:]
        if cursor_x > start:
            cursor_x = start + len(new) + max(cursor_x - end, 0)

    hidden = _joined(parts, line.matches)
    for start, end, replacement in reversed(hidden):
        start, end = line.columns[start], line.columns[end - 1] + 1
        end += end < len(row) and not row[end].char
        if replacement == BLANKS:
            row = (
                row[:start] + tuple([Cell(" ", cell.style) for cell in row[start:end]]) + row[end:]
            )
        else:
            put(start, end, (Cell(_PART, row[start].style),))
    hidden = [part for part in hidden if part.replacement != BLANKS]
    for rule in rules:
        if not (matches := rule.matches("".join([cell.char for cell in row]).rstrip(" "))):
            continue
        columns = [x for x, cell in enumerate(row) for _ in cell.char] + [len(row)]
        limit = len(row)
        for match in reversed(matches):  # from the right, so that the columns before stay true
            if (start := columns[match.start()]) == limit:  # the same grapheme again
                continue
            # A match that ends inside a grapheme takes all of it.
            end = next(x for x in columns[match.end() :] if x > columns[match.end() - 1])
            end, limit = min(end, limit), start
            put(start, end, cells(rule.replacement(match), row[start].style))
    places = [x for x, cell in enumerate(row) if cell.char == _PART] if hidden else []
    for x, part in zip(reversed(places), reversed(hidden), strict=False):
        put(x, x + 1, cells(part.replacement, row[x].style))
    edge = line.cells[-1]
    return fitted(row, len(line.cells), edge if edge.char == " " else BLANK), cursor_x


def _joined(parts: Sequence[Span], matches: Sequence[Span]) -> list[Span]:
    """`parts` from left to right, each joined with the parts and matches that it overlaps."""
    joined: list[tuple[Span, bool]] = []
    for span in sorted([*parts, *matches]):
        is_part = span in parts
        if joined and span.start < joined[-1][0].end:
            last, has_part = joined.pop()
            span, is_part = last._replace(end=max(last.end, span.end)), is_part or has_part
        joined.append((span, is_part))
    return [span for span, has_part in joined if has_part]
