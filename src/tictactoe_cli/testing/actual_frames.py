"""The frames that a test gives, with the notes on them that a `.frames` file does not keep."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from ..timeline.masks import masked_frames, masks_in_force


@dataclass
class Notes:
    clocks: set[str] = field(default_factory=set)
    masks: tuple[Any, ...] = ()
    rows_never_shown: int = 0
    """At least so many rows came and scrolled off between one frame and the next."""
    _scrolled_off: int = 0
    _rows_shown: int = 0
    _columns: int = 0

    def take(self, frame: Frame) -> Frame:
        lost = frame.scrolled_off
        # The screen of a live program, unlike a picture with its scrollback, says so only here.
        if frame.clock and frame.wraps and frame.wraps.above:
            lost = frame.wraps.scrolled
        columns = frame.wraps.columns if frame.wraps else 0
        if self._columns in (0, columns):  # a resize wraps the old rows anew, and so adds to them
            self.rows_never_shown += max(lost - self._scrolled_off - self._rows_shown, 0)
        self._scrolled_off, self._rows_shown, self._columns = lost, len(frame.rows), columns
        if frame.clock:
            self.clocks.add(frame.clock)
        self.masks += tuple([mask for mask in masks_in_force(frame) if mask not in self.masks])
        return frame


def with_notes(frames: Iterable[Frame]) -> tuple[FrameFile, Notes]:
    notes = Notes()
    return FrameFile.of(map(notes.take, masked_frames(frames))), notes
