"""The progress bar of a batch, on standard error."""

import time

from rich.console import Console
from rich.control import Control
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.segment import ControlType

_REDRAW_SECONDS = 0.1
_CLEAR_LINE = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))


class ProgressBar:
    """Does nothing until it is opened. It has no thread, because workers are forked beside it."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._drawn = 0.0

    def open(self, total: int | None) -> None:
        self._progress = Progress(
            "Rendering",
            BarColumn(),
            MofNCompleteColumn(),
            *([TimeRemainingColumn(), "left"] if total else [TimeElapsedColumn()]),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._progress.add_task("", total=total)
        self._progress.start()

    def advance(self) -> None:
        if self._progress:
            self._progress.advance(self._task)
            if time.monotonic() - self._drawn > _REDRAW_SECONDS:
                self._progress.refresh()
                self._drawn = time.monotonic()

    def clear(self) -> None:
        """Clear the bar's line for a message. The next advance draws it again."""
        if self._progress:
            self._progress.console.control(_CLEAR_LINE)

    def close(self) -> None:
        if self._progress:
            self._progress.stop()
