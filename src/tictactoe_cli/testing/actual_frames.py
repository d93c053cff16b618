"""The frames that a test gives, with the notes on them that a `.frames` file does not keep."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from ..timeline.masks import masked_frames, masks_in_force
from .stored_cursor import Place


@dataclass
class Notes:
    cursors: list[Place | None] = field(default_factory=list)
    """One for each frame."""
    clocks: set[str] = field(default_factory=set)
    masks: tuple[Any, ...] = ()
    rows_never_shown: int = 0
    """At least so many rows came and scrolled off between one frame and the next."""
    _scrolled_off: int = 0

    def take(self, frame: Frame) -> Frame:
        rows_before = len(frame.rows) if self.cursors else 0
        self.rows_never_shown += max(frame.scrolled_off - self._scrolled_off - rows_before, 0)
        self._scrolled_off = frame.scrolled_off
        self.cursors.append(frame.cursor and (frame.cursor.x, frame.cursor.y))
        if frame.clock:
            self.clocks.add(frame.clock)
        self.masks += tuple([mask for mask in masks_in_force(frame) if mask not in self.masks])
        return frame

    @property
    def knows_cursor(self) -> bool:
        """Frames that were drawn, or read from a file, do not say where a cursor is."""
        return bool(self.clocks) or any(self.cursors)


def with_notes(frames: Iterable[Frame]) -> tuple[FrameFile, Notes]:
    notes = Notes()
    return FrameFile.of(map(notes.take, masked_frames(frames))), notes
