"""Renders anything that rich can print into rows of cells, as it looks at a stated moment."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

import rich.cells
import rich.style
from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderableType
from rich.progress_bar import ProgressBar
from rich.protocol import rich_cast
from rich.segment import Segment
from rich.spinner import Spinner

from ..errors import OptionError
from .canvas import Canvas
from .frame import Size
from .style import INDEXED_COLOURS, PLAIN, SWITCHES, Row, Style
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
        force_interactive=True,
        force_jupyter=False,
        legacy_windows=False,
        no_color=False,
        get_time=lambda: seconds,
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

    is_dumb_terminal = False

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        # Importing rich.progress is slow, and whoever made a Progress has done it.
        if (module := sys.modules.get("rich.progress")) and isinstance(renderable, module.Progress):
            renderable = _progress_at(renderable, self.get_time())
        match renderable := rich_cast(renderable):
            case Spinner():
                renderable = _copy_with(renderable, start_time=0.0)
            case ProgressBar(animation_time=None):
                renderable = _copy_with(renderable, animation_time=self.get_time())
        return super().render(renderable, options)


def _progress_at(progress: "Progress", seconds: float) -> "Progress":
    if progress.get_time is not time.monotonic:  # it has a clock of the caller's
        return progress
    columns: list[Any] = []
    for column in progress.columns:
        if not isinstance(column, str):
            column = _copy_with(column, max_refresh=None)
            if isinstance(spinner := getattr(column, "spinner", None), Spinner):
                column = _copy_with(column, spinner=_copy_with(spinner, start_time=0.0))
        columns.append(column)
    tasks = [_task_at(task, seconds) for task in progress.tasks]
    return _copy_with(progress, columns=columns, tasks=tasks)


def _task_at(task: "Task", seconds: float) -> "Task":
    """`task`, having come as far as it has at an even pace."""
    return _copy_with(
        task,
        get_time=lambda: seconds,
        speed=task.completed / seconds if task.started and seconds else None,
        start_time=0.0 if task.started else None,
        stop_time=None,
        finished_time=seconds if task.finished else None,
        finished_speed=None,
    )


def _copy_with(original: T, **attributes: object) -> T:
    """A copy with other values for public attributes, even those that are properties."""
    changed = copy(original)
    changed.__class__ = _subclass_shadowing(type(original), *attributes)  # type: ignore[arg-type]
    vars(changed).update(attributes)
    return changed


@lru_cache(maxsize=256)
def _subclass_shadowing(base: type, *names: str) -> type:
    return type(base.__name__, (base,), dict.fromkeys(names))


@contextmanager
def _latest_widths() -> Iterator[None]:
    """Overrule UNICODE_VERSION, from which rich takes its widths without asking the console.

    No public name of rich's does that. Where the private one is missing, rich's widths stand.
    """
    load = getattr(rich.cells, "load_cell_table", None)
    if load is None or load("auto") is load("latest"):
        yield
        return
    _load_widths_with(lambda version: load("latest" if version == "auto" else version))
    try:
        yield
    finally:
        _load_widths_with(load)


def _load_widths_with(load: object) -> None:
    vars(rich.cells)["load_cell_table"] = load
    for function in (*vars(rich.cells).values(), getattr(Segment, "_split_cells", None)):
        if hasattr(function, "cache_clear"):
            function.cache_clear()  # type: ignore[union-attr]


@lru_cache(maxsize=1024)
def _style_of(style: rich.style.Style | None) -> Style:
    if style is None:
        return PLAIN
    switches: dict[str, Any] = {name: bool(getattr(style, name)) for name in SWITCHES}
    line = "double" if style.underline2 else None
    return Style(_name_of(style.color), _name_of(style.bgcolor), underline_style=line, **switches)


def _name_of(colour: Color | None) -> str | None:
    if colour is None or colour.is_default:
        return None
    return colour.get_truecolor().hex if colour.number is None else INDEXED_COLOURS[colour.number]
