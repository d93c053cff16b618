"""Parts of an animation."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from ..errors import OptionError
from ..frames.cursor import split_at
from ..frames.frame import Frame
from ..frames.moment import (
    has_marker,
    marker_hint,
    milliseconds,
    quoted_markers,
    timed,
    unknown_marker,
)
from .animation import Animation

Moment = float | str | None
_Timed = Iterator[tuple[int, Frame]]
_Part = tuple[int | str | None, int | str | None]
"""A start and an end, each in milliseconds, a marker, or None for no bound."""

MARKERS = "markers"
_MARKED_MS = 1000
_clip_error = partial(OptionError, option="clip")


def clip(frames: Iterable[Frame], start: Moment = None, end: Moment = None) -> Animation:
    """`frames` from one moment up to another. Each is in seconds, a marker, or None for no bound.

    `start` alone may also be a text: "2..banner", several parts as in "0..4,20..", or "markers" for
    the marked frames, a second each.
    """
    if start == MARKERS and end is None:
        return Animation.like(frames, _marked(frames))
    is_text = isinstance(start, str) and ".." in start and end is None
    parts = _parse(str(start)) if is_text else [_part(start, end)]
    cut = _cut(timed(frames), parts)
    # Of a stream, the end is not read: that would keep its program running.
    if isinstance(frames, Sequence) and frames and (status := frames[-1].exit_status):
        *before, last = cut
        cut = iter([*before, replace(last, exit_status=status)])
    return Animation.like(frames, cut)


def check_clip(text: str) -> None:
    if text != MARKERS:
        _parse(str(text))


def names_a_marker(text: str) -> bool:
    return text != MARKERS and any(isinstance(each, str) for each in chain(*_parse(str(text))))


def _parse(text: str) -> list[_Part]:
    ranges = [""]
    for piece in text.split(","):  # a marker may have a comma too
        if ".." in piece and ".." in ranges[-1]:
            ranges.append("")
        ranges[-1] += f",{piece}" if ranges[-1] else piece
    if ".." not in text:
        raise _clip_error(
            f"a clip is START..END, such as 2..10 or 0..4,20.., or {MARKERS}; not {text!r}"
        )
    bounds = (each.partition("..")[::2] for each in ranges)
    parts = [_part(start.strip() or None, end.strip() or None) for start, end in bounds]
    for (_, end), (start, _) in pairwise(parts):
        if None in (end, start) or (
            isinstance(end, int) and isinstance(start, int) and start < end
        ):
            raise _out_of_order()
    return parts


def _part(start: Moment, end: Moment) -> _Part:
    start_ms, end_ms = milliseconds(start), milliseconds(end)
    if end_ms is not None and end_ms <= (start_ms or 0):
        raise _clip_error(f"a clip cannot end at {end} s, which is not after its start")
    return (
        str(start) if start_ms is None and start is not None else start_ms,
        str(end) if end_ms is None and end not in (None, "end") else end_ms,
    )


def _out_of_order() -> OptionError:
    return _clip_error("each part of a clip must start where the one before it ends, or later")


def _cut(rest: _Timed, parts: Sequence[_Part]) -> Iterator[Frame]:
    """The frames are read once, and no further than the last part reaches."""
    unfinished: list[tuple[int, Frame]] = []
    for start, end in parts:
        if unfinished and isinstance(start, int) and start < unfinished[0][0]:
            raise _out_of_order()
        part: _Timed = chain(unfinished, rest)
        part = part if start is None else _from(part, start)
        if end is None:
            yield from (frame for _, frame in part)
        else:
            unfinished = yield from _until(part, end)


def _from(rest: _Timed, start: int | str) -> _Timed:
    markers: dict[str | None, None] = {}
    end_ms = 0
    for now_ms, frame in rest:
        end_ms = now_ms + frame.duration_ms
        if (
            has_marker(frame, start)
            if isinstance(start, str)
            else start < end_ms or start == now_ms
        ):
            if isinstance(start, int) and start > now_ms:
                _, frame = split_at(frame, [start - now_ms])
            yield end_ms - frame.duration_ms, frame
            yield from rest
            return
        markers[frame.marker] = None
    if isinstance(start, str):
        raise unknown_marker(start, markers, ["or a time in seconds"], "clip")
    its_end = f", which ends at {end_ms / 1000:g} s" if markers else ""
    raise _clip_error(f"the clip starts after the last frame{its_end}")


def _until(rest: _Timed, end: int | str) -> Generator[Frame, None, list[tuple[int, Frame]]]:
    """Returns what is left of the last frame that it has read."""
    markers: dict[str | None, None] = {}
    for now_ms, frame in rest:
        if isinstance(end, str):
            if markers and has_marker(frame, end):
                return [(now_ms, frame)]
        elif end <= now_ms:
            raise _clip_error(f"the clip starts at {now_ms / 1000:g} s, not before its end")
        elif end <= now_ms + frame.duration_ms:
            yield replace(frame, duration_ms=end - now_ms)
            _, left = split_at(frame, [end - now_ms])
            return [(end, left)] if left.duration_ms else []
        markers[frame.marker] = None
        yield frame
    if isinstance(end, str):
        later = ", ".join(quoted_markers(list(markers)[1:])) or "none"
        hint = marker_hint(end, list(markers)[1:])
        raise _clip_error(f"no marker {end!r} follows the clip's start; these do: {later}{hint}")
    return []


def _marked(frames: Iterable[Frame]) -> Iterator[Frame]:
    """If a program fails after a marker, that marker's frame gets its exit status."""
    marked = status = None
    for frame in frames:
        if frame.marker is not None:
            if marked:
                yield replace(marked, exit_status=status)
                status = None
            marked = replace(frame, duration_ms=_MARKED_MS)
        status = status or frame.exit_status
    if marked is None:
        raise _clip_error("no frame has a marker, so there is nothing to clip to")
    yield replace(marked, exit_status=status)
