"""Finds a moment of an animation, by its time or by a marker."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ..errors import OptionError, warn
from ..errors.messages import option_name
from ..errors.wording import counted, nearest
from .crop import is_blank
from .frame import Frame
from .text import printable

POSTER_MARKER = "board"
"""The marker of the default still, unless the source of the frames names another."""
_AFTER = "after "
_MAX_MARKERS_LISTED = 30
MAX_SCROLLBACK = 2000


class _Renamed(str):
    """A marker's new name. Its former names may be secret, so it keeps only their hashes."""

    former: frozenset[int]


def renamed(marker: str, name: str) -> str:
    """`name`, as a marker that is still found wherever `marker` was."""
    if name == marker:
        return marker
    new = _Renamed(printable(name))
    new.former = frozenset(map(hash, _names(marker))).union(getattr(marker, "former", ()))
    return new


def has_marker(frame: Frame, name: str) -> bool:
    if (marker := frame.marker) is None:
        return False
    return name in _names(marker) or hash(name) in getattr(marker, "former", ())


def _names(marker: str) -> tuple[str, str]:
    """A marker may be named without what follows its colon: "move 3" finds "move 3: X C3"."""
    return marker, marker.partition(":")[0]


def frame_at(
    frames: Iterable[Frame], at: float | str | None = None, poster: str | None = POSTER_MARKER
) -> Frame:
    """The frame at a time in seconds, at a marker, "after" a marker, or at "end".

    By default it is the one marked `poster`, else the last that is not blank. After a marker means
    when all that it began has come to rest: the last frame before the next marker.
    """
    at_ms = milliseconds(at)
    frame = _frame_at_marker(frames, at, poster) if at_ms is None else _frame_at_time(frames, at_ms)
    if frame.scrolled_off:
        warn(lost_rows(frame.scrolled_off))
    return frame


def _frame_at_marker(frames: Iterable[Frame], at: float | str | None, poster: str | None) -> Frame:
    wanted = (poster or "") if at is None else str(at)
    after = wanted.removeprefix(_AFTER).strip() if wanted.startswith(_AFTER) else None
    at_rest: Frame | None = None
    last_shown: Frame | None = None
    settling = False
    markers: dict[str, None] = {}
    for frame in frames:
        if frame.marker is not None:
            # Even with a frame at rest in hand, for a marker may itself begin with "after".
            if wanted and has_marker(frame, wanted):
                return frame
            markers[frame.marker] = None
            if at_rest is None:
                settling = after is not None and has_marker(frame, after)
            elif frame.marker != poster:  # which begins nothing: it is the rest itself
                settling = False
        if settling:
            at_rest = frame
        if at is None and not is_blank(frame):
            last_shown = frame
    if at_rest or at in (None, "end"):
        return at_rest or last_shown or frame
    others = ["'end'", "or a time in seconds"] if after is None else []
    raise unknown_marker(str(after or at), markers, others, "at")


def _frame_at_time(frames: Iterable[Frame], at_ms: int) -> Frame:
    for start_ms, frame in timed(frames):
        if at_ms < (end_ms := start_ms + frame.duration_ms):
            break
    if at_ms > end_ms:
        raise OptionError(
            f"there is no frame at {at_ms / 1000:g} s; the last ends at {end_ms / 1000:g} s",
            option="at",
        )
    return frame


def lost_rows(count: int) -> str:
    """The warning for a still that lacks the top of its output."""
    remedy = f"{option_name('scrollback', True)} keeps up to {MAX_SCROLLBACK:,}"
    return f"the picture lacks {counted(count, 'row')} that scrolled off the top; {remedy}"


def timed(frames: Iterable[Frame]) -> Iterator[tuple[int, Frame]]:
    """Each frame, after the milliseconds at which it begins."""
    now_ms = 0
    for frame in frames:
        yield now_ms, frame
        now_ms += frame.duration_ms


def unknown_marker(
    name: str, markers: Collection[str | None], others: Sequence[str], option: str
) -> OptionError:
    """`others` are the other things that `option` takes."""
    error = OptionError.unknown("marker", name, [*quoted_markers(markers), *others])
    return OptionError(f"{error}{marker_hint(name, markers)}", option=option)


def marker_hint(name: str, markers: Iterable[str | None]) -> str:
    """A line to end a message with, if one of `markers` may have been meant."""
    near = nearest(name, filter(None, markers))
    return f"\nDid you mean {near!r}?" if near else ""


def quoted_markers(markers: Iterable[str | None]) -> list[str]:
    return [repr(name) for name in markers if name is not None][:_MAX_MARKERS_LISTED]


def milliseconds(moment: float | str | None) -> int | None:
    """Of a moment in seconds. None for any other, such as a marker."""
    try:
        seconds = float("" if moment is None else moment)
    except ValueError:
        return None
    if not 0 <= seconds < 1e12:
        raise OptionError(f"a time is 0 seconds or more, not {moment}")
    return round(seconds * 1000)
