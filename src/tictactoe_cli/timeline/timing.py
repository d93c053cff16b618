"""Retiming: functions from a stream of frames to a stream of the same pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from math import ceil
from typing import TYPE_CHECKING

from ..errors import check_range
from ..frames.cursor import joined_cursor, with_shaped_cursor
from ..frames.frame import MAX_DURATION_MS, Frame
from ..frames.moment import POSTER_MARKER
from ..frames.replayable import replayable

if TYPE_CHECKING:
    from .masks.rules import Masks

# Browsers stretch a shorter frame of a GIF to 100 ms.
SHORTEST_FRAME_MS = 20
# What a pause in a cast is cut to, unless its header has a limit of its own.
IDLE_SECONDS = 5


@dataclass(frozen=True, repr=False)
class Timing:
    """How frames from any source are edited and retimed on their way to an output."""

    speed: float = 1.0
    fps: float | None = None
    hold: float | None = None
    """The seconds that the last frame stays."""
    clip: str | None = None
    mask: "Masks" = ()
    max_fps: float | None = None
    """The `fps` of pictures, where none is given. A cast or a `.frames` file keeps every frame."""
    poster: str | None = POSTER_MARKER
    """The marker of the frame that a still shows by default. Without it, the last is shown."""
    is_still: bool = False
    """The source is one picture, marked as the poster, so an SVG of it is not animated."""

    def __post_init__(self) -> None:
        check_range("speed", self.speed, 0.01, 1000)
        if self.fps is not None:
            check_range("fps", self.fps, 0.01, 1000)
        if self.hold is not None:
            check_range("hold", self.hold, 0, 3600)
        if self.clip is not None:
            from .clip import check_clip

            check_clip(self.clip)
        if self.mask != ():
            from .masks.rules import checked_masks

            object.__setattr__(self, "mask", checked_masks(self.mask or ()))

    @property
    def clips_at_a_marker(self) -> bool:
        if self.clip is None:
            return False
        from .clip import names_a_marker

        return names_a_marker(self.clip)

    def apply(self, frames: Iterable[Frame], *, shape_cursor: bool = False) -> Iterable[Frame]:
        """`shape_cursor` is for painters: see `with_shaped_cursor`."""
        if self.mask:
            from .masks import mask

            frames = mask(frames, self.mask)
        if shape_cursor:
            frames = with_shaped_cursor(frames)
        if self.clip is not None:
            from .clip import clip

            frames = clip(frames, self.clip)
        if self.speed != 1:
            frames = at_speed(frames, self.speed)
        if self.fps is not None:
            frames = thinned(frames, 1000 / self.fps)
        if self.hold is not None:
            frames = held(frames, max(round(self.hold * 1000), SHORTEST_FRAME_MS))
        return frames


def at_speed(frames: Iterable[Frame], speed: float) -> Iterator[Frame]:
    """Rounds the running total, not each duration, so that the length does not drift."""
    elapsed = shown = 0
    for frame in frames:
        elapsed += frame.duration_ms
        end = round(elapsed / speed)
        yield replace(frame, duration_ms=min(end - shown, MAX_DURATION_MS))
        shown = end


def thinned(frames: Iterable[Frame], shortest_ms: float) -> Iterator[Frame]:
    """Drop pictures until each lasts `shortest_ms`. The length and the last picture stay.

    Of the frames that merge, the longest gives its picture, so that a moment of rest is never
    lost to the flicker before it. The marker is that frame's, else the latest of the others.
    """
    ready: Frame | None = None
    merging: list[Frame] = []
    length = 0
    for frame in frames:
        merging.append(frame)
        length += frame.duration_ms
        if length >= shortest_ms:
            if ready:
                yield ready
            last = frame
            ready = _merged(merging, max(reversed(merging), key=lambda f: f.duration_ms))
            merging, length = [], 0
    if ready and not merging:
        yield _merged([ready], last)
    elif merging:
        yield from _last_frames(ready, merging, shortest_ms)


def _merged(frames: list[Frame], picture: Frame) -> Frame:
    if frames[0] is picture and len(frames) == 1:
        return picture
    markers = (frame.marker for frame in (picture, *reversed(frames)) if frame.marker is not None)
    duration_ms = min(sum(frame.duration_ms for frame in frames), MAX_DURATION_MS)
    return replace(
        picture,
        duration_ms=duration_ms,
        marker=next(markers, None),
        exit_status=next((frame.exit_status for frame in frames if frame.exit_status), None),
        scrolled_text=tuple(chain.from_iterable(frame.scrolled_text for frame in frames)),
    )


def _last_frames(ready: Frame | None, rest: list[Frame], shortest_ms: float) -> list[Frame]:
    """The last frames are too short together: they borrow time from the one before, or join it."""
    last = _merged(rest, rest[-1])
    if ready is None:
        return [last]
    borrowed = ceil(shortest_ms - last.duration_ms)
    if ready.duration_ms - borrowed < shortest_ms:
        return [_merged([ready, last], last)]
    return [
        replace(ready, duration_ms=ready.duration_ms - borrowed),
        replace(last, duration_ms=last.duration_ms + borrowed),
    ]


def held(frames: Iterable[Frame], last_ms: int) -> Iterator[Frame]:
    """`frames`, with the last one lasting `last_ms`."""
    previous = None
    for frame in frames:
        if previous:
            yield previous
        previous = frame
    if previous:
        yield replace(previous, duration_ms=last_ms)


def rotated(frames: Iterable[Frame], per_cent: float) -> Iterator[Frame]:
    """`frames` from this share of their length to the end, and then those before."""
    from .clip import clip

    frames = replayable(frames)
    length_ms = sum(frame.duration_ms for frame in frames)
    start_ms = round(length_ms * per_cent / 100)
    if not 0 < start_ms < length_ms:
        return iter(frames)
    return chain(clip(frames, start_ms / 1000), clip(frames, end=start_ms / 1000))


def distinct(frames: Iterable[Frame], *, keep_markers: bool = False) -> Iterator[Frame]:
    """Join neighbours that show the same picture, so that a still moment is one long frame."""
    still = None
    for frame in frames:
        if still is None:
            still = frame
        elif (
            frame.rows == still.rows
            and not (keep_markers and frame.marker is not None)
            and not (frame.scrolled_text or still.exit_status)
            and still.duration_ms + frame.duration_ms <= MAX_DURATION_MS
        ):
            cursor = joined_cursor(still.cursor, frame.cursor, still.duration_ms)
            ms, status = still.duration_ms + frame.duration_ms, frame.exit_status
            still = replace(still, duration_ms=ms, cursor=cursor, exit_status=status)
        else:
            yield still
            still = frame
    if still:
        yield still


def at_most(frames: Iterable[Frame], longest_ms: int) -> Iterator[Frame]:
    """Split each frame that lasts longer than a format can say into equal parts."""
    for frame in frames:
        parts = -(-frame.duration_ms // longest_ms)
        if parts <= 1:
            yield frame
            continue
        for part in range(parts):
            yield replace(frame, duration_ms=(frame.duration_ms + part) // parts)
