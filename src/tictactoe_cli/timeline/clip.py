"""A part of an animation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..errors import OptionError
from ..frames.cursor import split_at
from ..frames.frame import Frame
from ..frames.moment import has_marker, milliseconds, quoted_markers, timed
from .animation import Animation

Moment = float | str | None
_Timed = Iterator[tuple[int, Frame]]

MARKERS = "markers"
_MARKED_MS = 1000


def clip(frames: Iterable[Frame], start: Moment = None, end: Moment = None) -> Iterator[Frame]:
    """`frames` from one moment up to another. Each is in seconds, a marker, or None for no bound.

    The flag's words work too: "2..banner", and "markers" for the marked frames, a second each.
    """
    if start == MARKERS and end is None:
        return Animation.like(frames, _marked(frames))
    if isinstance(start, str) and ".." in start and end is None:
        start, end = parse_range(start)
    start_ms, end_ms = milliseconds(start), milliseconds(end)
    if end_ms is not None and end_ms <= (start_ms or 0):
        raise OptionError(f"a clip cannot end at {end} s, which is not after its start")
    rest = timed(frames)
    if start is not None:
        rest = _from(rest, str(start) if start_ms is None else start_ms)
    if end in (None, "end"):
        return Animation.like(frames, (frame for _, frame in rest))
    return Animation.like(frames, _until(rest, str(end) if end_ms is None else end_ms))


def parse_range(text: str) -> tuple[Moment, Moment]:
    start, dots, end = text.partition("..")
    if not dots:
        raise OptionError(f"a clip is START..END, such as 2..10, or {MARKERS}; not {text!r}")
    return start.strip() or None, end.strip() or None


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
        raise OptionError.unknown("marker", start, [*quoted_markers(markers), "a time in seconds"])
    raise OptionError(f"the clip starts after the last frame, which ends at {end_ms / 1000:g} s")


def _until(rest: _Timed, end: int | str) -> Iterator[Frame]:
    markers: dict[str | None, None] = {}
    for now_ms, frame in rest:
        if isinstance(end, str):
            if markers and has_marker(frame, end):
                return
        elif end <= now_ms:
            raise OptionError(f"the clip starts at {now_ms / 1000:g} s, not before its end")
        elif end <= now_ms + frame.duration_ms:
            yield replace(frame, duration_ms=end - now_ms)
            return
        markers[frame.marker] = None
        yield frame
    if isinstance(end, str):
        later = ", ".join(quoted_markers(list(markers)[1:])) or "none"
        raise OptionError(f"no marker {end!r} follows the clip's start; these do: {later}")


def _marked(frames: Iterable[Frame]) -> Iterator[Frame]:
    marked = None
    for frame in frames:
        if frame.marker is not None:
            yield (marked := replace(frame, duration_ms=_MARKED_MS))
    if marked is None:
        raise OptionError("no frame has a marker, so there is nothing to clip to")
