"""Picks the one frame that a still shows."""

from collections.abc import Iterable

from ..errors import OptionError
from .frame import Frame

POSTER_MARKER = "board"
_MOST_MARKERS_LISTED = 30


def frame_at(frames: Iterable[Frame], at: float | str | None = None) -> Frame:
    """The frame at a time in seconds, at a marker, or at "end".

    By default it is the one marked `board`, else the last. A marker may be given without what
    follows its colon: "move 3" finds "move 3: X C3".
    """
    seconds = _seconds(at)
    wanted = POSTER_MARKER if at is None else at
    markers: dict[str, None] = {}
    elapsed_ms = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        if seconds is not None and round(seconds * 1000) < elapsed_ms:
            return frame
        if frame.marker is not None:
            if seconds is None and wanted in (frame.marker, frame.marker.partition(":")[0]):
                return frame
            markers[repr(frame.marker)] = None
    if at in (None, "end") or (seconds is not None and round(seconds * 1000) == elapsed_ms):
        return frame
    if seconds is not None:
        raise OptionError(
            f"there is no frame at {seconds:g} s; the last ends at {elapsed_ms / 1000:g} s"
        )
    known = [*list(markers)[:_MOST_MARKERS_LISTED], "'end'", "or a time in seconds"]
    raise OptionError.unknown("marker", at, known)


def _seconds(at: float | str | None) -> float | None:
    if at is None:
        return None
    try:
        seconds = float(at)
    except ValueError:
        return None
    if not 0 <= seconds < 1e12:
        raise OptionError(f"a still's time is 0 seconds or more, not {at}")
    return seconds
