"""The single screens that a tape takes down: for its transcript, its screenshots and its golden."""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ...frames.frame import Frame
from ...timeline.footer import Footer
from ...timeline.masks import masked_frames
from ...timeline.masks.rules import Masks
from ..driver.frame_recorder import FrameRecorder

_GOLDEN_MS = 1000


class Reason(Enum):
    COMMAND = auto()
    """The end of one of the tape's commands, for the transcript."""
    SCREENSHOT = auto()
    GOLDEN = auto()


class TakenScreen(NamedTuple):
    reason: Reason
    name: str
    frame: Frame
    scrolled: int = 0
    """How many lines had scrolled away by then."""
    is_optional: bool = False
    """Whether another run might leave it out of the golden."""


class Screens:
    def __init__(self, recorder: FrameRecorder, footer: Footer) -> None:
        self._recorder, self._footer = recorder, footer
        self._screens: list[TakenScreen] = []
        self.all_lines: list[str] = []
        """For a golden: all that has scrolled away, and then the last screen."""

    def take(self, reason: Reason, name: str = "") -> None:
        """Take down the last screen that was not hidden."""
        self.add(TakenScreen(reason, name, self._recorder.display.last_shown()))

    def add(self, screen: TakenScreen) -> None:
        frame = self._footer.beneath_still(screen.frame, self._recorder.events)
        self._screens.append(screen._replace(frame=frame))

    def mask(self, masks: Masks) -> None:
        """All together, so that a secret which is half typed in one is known from a later one."""
        if masks and self._screens:
            from ...timeline.masks.text import masked_output

            masked = masked_frames((screen.frame for screen in self._screens), masks)
            pairs = zip(self._screens, masked, strict=True)
            self._screens = [screen._replace(frame=frame) for screen, frame in pairs]
            self.all_lines = list(masked_output(masks, self.all_lines))

    def transcript(self) -> list[Frame]:
        return [self._bare(screen.frame) for screen in self._taken_for(Reason.COMMAND)]

    def screenshots(self) -> list[tuple[str, Frame]]:
        return [(screen.name, screen.frame) for screen in self._taken_for(Reason.SCREENSHOT)]

    def golden(self, optional: Container[str] | None = None) -> list[Frame]:
        """They have no timing. With `optional`, only those optional screens are kept."""
        frames, start = [], 0
        for _, name, frame, end, is_optional in self._taken_for(Reason.GOLDEN):
            name = name if frame.marker is None else frame.marker
            if optional is None or not is_optional or name in optional:
                text, start = tuple(self.all_lines[start:end]), max(start, end)
                frame = replace(self._bare(frame), duration_ms=_GOLDEN_MS, marker=name)
                frames.append(replace(frame, scrolled_text=text))
        return frames

    def _taken_for(self, reason: Reason) -> list[TakenScreen]:
        return [screen for screen in self._screens if screen.reason is reason]

    def _bare(self, frame: Frame) -> Frame:
        return replace(frame, rows=frame.rows[: len(frame.rows) - self._footer.height])
