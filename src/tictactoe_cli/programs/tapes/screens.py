"""The single screens that a tape takes down: for its transcript, its screenshots and its golden."""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from ...frames.frame import Frame
from ...frames.rows_above import still_with_scrollback
from ...frames.sampler import padded
from ...frames.style import Style
from ...timeline.footer import Footer
from ...timeline.masks import masked_frames
from ...timeline.masks.rules import Masks
from ..driver.frame_recorder import FrameRecorder

_GOLDEN_MS = 1000


class Reason(Enum):
    COMMAND = auto()
    """The end of one of the tape's commands, for the transcript."""
    SCREENSHOT = auto()
    END = auto()
    """With its scrollback, for the outputs that want that."""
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
        self.pauses: list[range] = []
        """For `shortened_waits`."""
        self.styles_above: dict[str, list[Style]] = {}
        """For each still with scrollback, by its name: those of the text in it, in their order."""

    def take(self, reason: Reason, name: str = "") -> None:
        """Take down the last screen that was not hidden."""
        self.add(TakenScreen(reason, name, self._recorder.display.last_shown()))

    def take_with_scrollback(self, reason: Reason, name: str, prompt: str | None) -> None:
        """It ends above a `prompt` at which nothing is typed, as that is no part of the output."""
        display = self._recorder.display
        shown = replace(display.last_shown(), scrolled_off=display.screen.view().scrolled_off)
        (frame,) = still_with_scrollback([shown], display.screen)
        if (cursor := frame.cursor) and cursor.y and "".join(frame.lines[cursor.y :]) == prompt:
            frame = replace(_top(frame, cursor.y), cursor=None)
        self.add(TakenScreen(reason, name, frame))
        cells = (cell for row, _ in display.screen.scrollback for cell in row if cell.char.strip())
        self.styles_above[name] = [style for style, _ in groupby(cell.style for cell in cells)]

    def add(self, screen: TakenScreen) -> None:
        frame = self._footer.beneath_still(screen.frame, self._recorder.events)
        self._screens.append(screen._replace(frame=frame))

    def mask(self, masks: Masks) -> None:
        """All together, so that a secret which is half typed in one is known from a later one."""
        if masks and self._screens:
            from ...timeline.masks.text import masked_output

            # Those with their scrollback are taller, and frames are masked in one size.
            masked = masked_frames(padded(screen.frame for screen in self._screens), masks)
            self._screens = [
                screen._replace(frame=_top(frame, len(screen.frame.rows)))
                for screen, frame in zip(self._screens, masked, strict=True)
            ]
            self.all_lines = list(masked_output(masks, self.all_lines))

    def transcript(self) -> list[Frame]:
        return [self._bare(screen.frame) for screen in self._taken_for(Reason.COMMAND)]

    def screenshots(self) -> list[tuple[str, Frame]]:
        return [(screen.name, screen.frame) for screen in self._taken_for(Reason.SCREENSHOT)]

    def end(self) -> Frame:
        return self._taken_for(Reason.END)[-1].frame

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


def _top(frame: Frame, rows: int) -> Frame:
    wraps = frame.wraps and frame.wraps._replace(at=frame.wraps.at[:rows])
    return replace(frame, rows=frame.rows[:rows], wraps=wraps)
