"""The single screens that a tape takes down: for its transcript, its screenshots and its golden."""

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


class _Screen(NamedTuple):
    reason: Reason
    name: str
    frame: Frame
    """With the footer, and with `name` as its marker."""


class Screens:
    def __init__(self, recorder: FrameRecorder, footer: Footer) -> None:
        self._recorder, self._footer = recorder, footer
        self._screens: list[_Screen] = []

    def take(self, reason: Reason, name: str = "") -> None:
        """Take down the last screen that was not hidden."""
        recorder = self._recorder
        frame = self._footer.beneath_still(recorder.display.last_shown(), recorder.events)
        self._screens.append(_Screen(reason, name, replace(frame, marker=name)))

    def mask(self, masks: Masks) -> None:
        """All together, so that a secret which is half typed in one is known from a later one."""
        if masks and self._screens:
            masked = masked_frames((screen.frame for screen in self._screens), masks)
            self._screens = [
                screen._replace(frame=frame)
                for screen, frame in zip(self._screens, masked, strict=True)
            ]

    def transcript(self) -> list[Frame]:
        return [self._bare(frame) for reason, _, frame in self._screens if reason is Reason.COMMAND]

    def screenshots(self) -> list[tuple[str, Frame]]:
        return [
            (name, frame) for reason, name, frame in self._screens if reason is Reason.SCREENSHOT
        ]

    def golden(self) -> list[Frame]:
        """Each is named by its marker, and all are equally long: there is no timing to differ."""
        return [
            replace(self._bare(frame), duration_ms=_GOLDEN_MS, clock=None)
            for reason, _, frame in self._screens
            if reason is not Reason.COMMAND
        ]

    def _bare(self, frame: Frame) -> Frame:
        return replace(frame, rows=frame.rows[: len(frame.rows) - self._footer.height])
