"""What a tape's settings do to its frames: a blinking cursor, and a loop that starts midway."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..frames.cursor import split_by_cursor_shape, without_cursor
from ..frames.frame import Frame

BLINK_MS = 600


def blinking(frames: Iterable[Frame]) -> Iterator[Frame]:
    """`frames` with the cursor on and off by turns. It is on whenever it moves, and at a marker."""
    cursor, resting_ms = None, 0
    for frame in split_by_cursor_shape(frames):
        if frame.cursor != cursor or frame.marker is not None:
            cursor, resting_ms = frame.cursor, 0
        if not (cursor and frame.duration_ms):
            yield frame
            continue
        phases = frame, without_cursor(frame)
        marker, end_ms = frame.marker, resting_ms + frame.duration_ms
        while resting_ms < end_ms:
            blinks = resting_ms // BLINK_MS
            until_ms = min((blinks + 1) * BLINK_MS, end_ms)
            yield replace(phases[blinks % 2], duration_ms=until_ms - resting_ms, marker=marker)
            marker, resting_ms = None, until_ms


def rotated(frames: Iterable[Frame], per_cent: float) -> Iterator[Frame]:
    """`frames` from this share of their length to the end, and then those before."""
    frames = list(frames)
    left_ms = round(sum(frame.duration_ms for frame in frames) * (per_cent % 100) / 100)
    for index, frame in enumerate(frames):
        if left_ms < frame.duration_ms:
            marker = None if left_ms else frame.marker
            yield replace(frame, duration_ms=frame.duration_ms - left_ms, marker=marker)
            yield from frames[index + 1 :] + frames[:index]
            if left_ms:
                yield replace(frame, duration_ms=left_ms)
            return
        left_ms -= frame.duration_ms
    yield from frames
