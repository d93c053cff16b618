"""Renders anything that rich can print into rows of cells, as it looks at a stated moment."""

import io
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar

import rich.cells
import rich.style
from rich._unicode_data import load as load_widths
from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderableType
from rich.progress_bar import ProgressBar
from rich.protocol import rich_cast
from rich.segment import Segment
from rich.spinner import Spinner

from ..errors import OptionError
from .canvas import Canvas
from .frame import Size
from .style import ATTRIBUTES, INDEXED_COLOURS, PLAIN, Row, Style
from .text import width

if TYPE_CHECKING:
    from rich.progress import Progress, Task

T = TypeVar("T")


def render_rows(renderable: RenderableType, size: Size, seconds: float = 0.0) -> tuple[Row, ...]:
    if not (isinstance(seconds, int | float) and 0 <= seconds < float("inf")):
        raise OptionError(f"seconds is a number from 0 up, not {seconds!r}")
    # Everything is stated, so that rich asks neither the environment nor the clock.
    console = _StillConsole(
        file=io.StringIO(),
        width=size[0],
        height=size[1],
        color_system="truecolor",
        force_terminal=True,
        force_jupyter=False,
        legacy_windows=False,
        no_color=False,
        get_time=lambda: seconds,
        _environ={},
    )
    canvas = Canvas(size)
    with _latest_widths():
        # From segments, not printed text: a style remembers the codes it was first printed with.
        lines = Segment.split_lines(console.render(renderable))
        for y, line in zip(range(size[1]), lines, strict=False):
            x = 0
            for text, style, control in line:
                if not control:
                    hidden = style is not None and style.conceal
                    canvas.write(x, y, " " * width(text) if hidden else text, _style_of(style))
                    x += width(text)
    return canvas.frame().rows


class _StillConsole(Console):
    """Draws what moves as if it had started at second 0, however deeply it is nested."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        # Importing rich.progress is slow, and whoever made a Progress has done it.
        if (module := sys.modules.get("rich.progress")) and isinstance(renderable, module.Progress):
            renderable = _progress_at(renderable, self.get_time())
        match renderable := rich_cast(renderable):
            case Spinner():
                renderable = _with(renderable, start_time=0.0)
            case ProgressBar(animation_time=None):
                renderable = _with(renderable, animation_time=self.get_time())
        return super().render(renderable, options)


def _progress_at(progress: "Progress", seconds: float) -> "Progress":
    if progress.get_time is not time.monotonic:  # it has a clock of the caller's
        return progress
    columns: list[Any] = []
    for column in progress.columns:
        if not isinstance(column, str):
            column = _with(column, _renderable_cache={})
            if isinstance(spinner := getattr(column, "spinner", None), Spinner):
                column = _with(column, spinner=_with(spinner, start_time=0.0))
        columns.append(column)
    tasks = {task.id: _task_at(task, seconds) for task in progress.tasks}
    return _with(progress, columns=columns, _tasks=tasks)


def _task_at(task: "Task", seconds: float) -> "Task":
    """`task`, having come as far as it has at an even pace."""
    from rich.progress import ProgressSample

    return _with(
        task,
        _get_time=lambda: seconds,
        _progress=deque([ProgressSample(0.0, 0), ProgressSample(seconds, task.completed)]),
        start_time=0.0 if task.started else None,
        stop_time=None,
        finished_time=seconds if task.finished else None,
        finished_speed=None,
    )


def _with(original: T, **attributes: object) -> T:
    changed = copy(original)
    vars(changed).update(attributes)
    return changed


@contextmanager
def _latest_widths() -> Iterator[None]:
    """Overrule UNICODE_VERSION, from which rich takes its widths without asking the console."""
    latest = load_widths("latest")
    if load_widths("auto") is latest:
        yield
        return

    def measure_with(load: object) -> None:
        vars(rich.cells)["load_cell_table"] = load
        rich.cells.get_character_cell_size.cache_clear()
        rich.cells.cached_cell_len.cache_clear()
        Segment._split_cells.cache_clear()

    measure_with(lambda version: latest if version == "auto" else load_widths(version))
    try:
        yield
    finally:
        measure_with(load_widths)


def _style_of(style: rich.style.Style | None) -> Style:
    if style is None:
        return PLAIN
    attributes = (bool(getattr(style, name)) for name in ATTRIBUTES)
    return Style(_name_of(style.color), _name_of(style.bgcolor), *attributes)


def _name_of(colour: Color | None) -> str | None:
    if colour is None or colour.is_default:
        return None
    return colour.get_truecolor().hex if colour.number is None else INDEXED_COLOURS[colour.number]
