"""Picks the one frame that a still shows."""

from collections.abc import Iterable

from ..errors import OptionError
from .frame import Frame

POSTER_MARKER = "board"
"""The marker of the default still, unless the source of the frames names another."""
_AFTER = "after "
MOST_MARKERS_LISTED = 30


def has_marker(frame: Frame, name: str) -> bool:
    """A marker may be named without what follows its colon: "move 3" finds "move 3: X C3"."""
    return frame.marker is not None and name in (frame.marker, frame.marker.partition(":")[0])


def frame_at(
    frames: Iterable[Frame], at: float | str | None = None, poster: str | None = POSTER_MARKER
) -> Frame:
    """The frame at a time in seconds, at a marker, "after" a marker, or at "end".

    By default it is the one marked `poster`, else the last. After a marker means when all that it
    began has come to rest: the last frame before the next marker.
    """
    at_ms = milliseconds(at)
    wanted = (poster or "") if at is None else str(at)
    begun = wanted.removeprefix(_AFTER).strip() if wanted.startswith(_AFTER) else None
    at_rest: Frame | None = None
    settling = False
    markers: dict[str, None] = {}
    elapsed_ms = 0
    for frame in frames:
        elapsed_ms += frame.duration_ms
        if at_ms is not None and at_ms < elapsed_ms:
            return frame
        if frame.marker is not None:
            # Even with a frame at rest in hand, for a marker may itself begin with "after".
            if at_ms is None and wanted and has_marker(frame, wanted):
                return frame
            markers[repr(frame.marker)] = None
            if at_rest is None:
                settling = begun is not None and has_marker(frame, begun)
            elif frame.marker != poster:  # which begins nothing: it is the rest itself
                settling = False
        if settling:
            at_rest = frame
    if at_rest:
        return at_rest
    if at in (None, "end") or at_ms == elapsed_ms:
        return frame
    if at_ms is not None:
        raise OptionError(
            f"there is no frame at {at_ms / 1000:g} s; the last ends at {elapsed_ms / 1000:g} s"
        )
    known = list(markers)[:MOST_MARKERS_LISTED]
    if begun is not None:
        raise OptionError.unknown("marker", begun, known)
    raise OptionError.unknown("marker", at, [*known, "'end'", "or a time in seconds"])


def milliseconds(moment: float | str | None) -> int | None:
    """Of a moment in seconds. None for any other, such as a marker."""
    try:
        seconds = float("" if moment is None else moment)
    except ValueError:
        return None
    if not 0 <= seconds < 1e12:
        raise OptionError(f"a time is 0 seconds or more, not {moment}")
    return round(seconds * 1000)
