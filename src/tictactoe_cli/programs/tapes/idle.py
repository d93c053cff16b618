"""`--idle`: shortens the wait for a slow command, and keeps the tape's pauses for reading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...frames.frame import Frame
from ...frames.moment import timed


def shortened_waits(
    frames: Iterable[Frame], seconds: float | None, pauses: Sequence[range]
) -> Iterator[Frame]:
    """`pauses` are the tape's own, in milliseconds, at whose end the program waited for a key.

    They fill as the frames are taken. Only the screen on which such a pause ends is there to be
    read: the earlier ones were still waiting for the command.
    """
    if seconds is None:
        yield from frames
        return
    done = 0
    for start, frame in timed(frames):
        end, kept = start + frame.duration_ms, 0
        while done < len(pauses) and (pause := pauses[done]).stop <= end:
            kept, done = kept + pause.stop - max(pause.start, start), done + 1
        waited = min(frame.duration_ms - kept, seconds * 1000)
        yield replace(frame, duration_ms=kept + round(waited))
