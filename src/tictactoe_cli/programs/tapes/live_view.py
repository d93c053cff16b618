"""Shows a tape in the user's terminal while it runs."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

from ...errors import OptionError, collect_warnings, warn
from ...errors.messages import option_name
from ...frames.frame import Frame
from ...sinks.terminal.screen import LiveScreen
from ...timeline.masks import mask_now
from ...timeline.masks.rules import Masks
from ..driver.frame_recorder import FrameRecorder


@contextmanager
def live_view(masks: Masks) -> Iterator[Callable[[FrameRecorder], None]]:
    """Gives the function that draws the present screen. The last screen stays in the scrollback."""
    screen = LiveScreen(Console(stderr=True))
    if not screen.is_live:
        raise OptionError(f"{option_name('live', True)} needs a terminal", option="live")
    drawn: Frame | None = None
    start = 0.0
    """When the picture would have begun, had none of it been hidden."""

    def draw(recorder: FrameRecorder) -> None:
        nonlocal drawn, start
        frame = recorder.display.last_shown()
        if not recorder.display.is_hidden and (not drawn or frame.rows != drawn.rows):
            # The virtual clock is ahead of the viewer, and hidden time puts the viewer ahead.
            time.sleep(max(start + recorder.shown_ms / 1000 - screen.now(), 0) if drawn else 0)
            start, drawn = screen.now() - recorder.shown_ms / 1000, frame
            screen.draw(mask_now(frame, masks))

    held: list[Warning] = []  # which would be lost with the screen that they were printed on
    try:
        with collect_warnings() as held, screen.taken():
            yield draw
    finally:
        if drawn:
            screen.print(mask_now(drawn, masks))
        for warning in held:
            warn(str(warning), type(warning))
