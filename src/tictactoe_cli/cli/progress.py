"""A progress bar on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich import progress
from rich.console import Console

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Show a bar, and give the function that advances it. Messages appear above the bar.

    It redraws without a thread, because a batch forks its workers while the bar is up.
    """
    clock = (progress.TimeRemainingColumn(), "left") if total else (progress.TimeElapsedColumn(),)
    columns: list[Any] = [label, progress.BarColumn(), progress.MofNCompleteColumn(), *clock]
    console = Console(stderr=True, soft_wrap=True)
    bar = progress.Progress(
        *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
    )
    task, drawn = bar.add_task("", total=total), 0.0

    def advance(steps: int) -> None:
        nonlocal drawn
        bar.advance(task, steps)
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            bar.refresh()
            drawn = time.monotonic()

    with bar:
        yield advance
