"""Renders anything that rich can print into rows of cells."""

import io

from rich.console import Console, RenderableType

from .ansi import parse_rows
from .frame import Size
from .style import Row


def render_rows(renderable: RenderableType, size: Size) -> tuple[Row, ...]:
    printed = io.StringIO()
    # Everything is stated, so that rich asks neither the environment nor the clock.
    console = Console(
        file=printed,
        width=size[0],
        height=size[1],
        color_system="truecolor",
        force_terminal=True,
        force_jupyter=False,
        legacy_windows=False,
        no_color=False,
        get_time=lambda: 0.0,
        _environ={},
    )
    console.print(renderable)
    return parse_rows(printed.getvalue(), size)
