"""Keeps a stream of frames for a second pass, in bounded memory."""

from collections.abc import Iterable

from ..base.storage.spool import SpooledList
from .frame import Frame, checked_stream, with_size

_CELLS_IN_MEMORY = 500_000


def replayable(frames: Iterable[Frame]) -> Iterable[Frame]:
    """Consumes `frames`. The result can be iterated over any number of times."""
    (columns, rows), frames = with_size(checked_stream(frames))
    return SpooledList(max(_CELLS_IN_MEMORY // (columns * rows), 1), frames)
