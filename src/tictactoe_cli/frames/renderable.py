"""Renders anything that rich can print into rows of cells."""

import io

from rich.color import Color
from rich.console import Console, RenderableType
from rich.segment import Segment

from .canvas import Canvas
from .frame import Size
from .style import ATTRIBUTES, INDEXED_COLOURS, PLAIN, Row, Style
from .text import width


def render_rows(renderable: RenderableType, size: Size) -> tuple[Row, ...]:
    # Everything is stated, so that rich asks neither the environment nor the clock.
    console = Console(
        file=io.StringIO(),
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
    # From segments, not printed text: a style remembers the codes that it was first printed with.
    lines = Segment.split_lines(console.render(renderable))
    canvas = Canvas(size)
    for y, line in zip(range(size[1]), lines, strict=False):
        x = 0
        for segment in line:
            if not segment.control:
                canvas.write(x, y, segment.text, _style_of(segment))
                x += width(segment.text)
    return canvas.frame().rows


def _style_of(segment: Segment) -> Style:
    if (style := segment.style) is None:
        return PLAIN
    attributes = (bool(getattr(style, name)) for name in ATTRIBUTES)
    return Style(_name_of(style.color), _name_of(style.bgcolor), *attributes)


def _name_of(colour: Color | None) -> str | None:
    if colour is None or colour.is_default:
        return None
    return colour.get_truecolor().hex if colour.number is None else INDEXED_COLOURS[colour.number]
