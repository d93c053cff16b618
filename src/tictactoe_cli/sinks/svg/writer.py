"""SVG, animated by CSS alone. Each cell is written once, for as long as it stays the same."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from string import ascii_letters
from typing import BinaryIO

from ...frames.frame import Frame, with_size
from ...picture.look import Look
from ...picture.page import Page, page_for
from ...picture.theme import to_hex
from ..options import ExportOptions
from .backdrop import backdrop, shadow_filters
from .shapes import Paint, Shapes
from .spans import Span, SpanTracker
from .stylesheet import SCOPE, Interval, Stylesheet, decimal
from .symbols import Symbols

_FONTS = "'JetBrains Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace"
# Inline, the text would take the page's manner. And a font would join "-" to a ">" far from it.
_PLAIN_TEXT = (
    "font-weight:400;font-style:normal;font-variant:none;text-transform:none;letter-spacing:0;"
    "word-spacing:0;direction:ltr"
)
# A picture for light mode and one for dark. A viewer without CSS shows the first.
_BY_MODE = (
    "<style>@media(prefers-color-scheme:dark){{.@-light{{display:none}}.@-dark{{display:inline}}}}"
    '</style>\n<g class="@-light">{}</g><g class="@-dark" display="none">{}</g>'
).replace("@-", f"{SCOPE}-")
_NAME_LENGTH = 5


def write_svg(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(frames)
    page = page_for(size, options)
    symbols, sheet = Symbols(page, options), Stylesheet(options.loop)
    tracker = SpanTracker(size, options.poster)
    spans: Iterable[Span] = tracker.spans(frames)

    def drawn(look: Look) -> str:
        page = page_for(size, look)
        shapes = Shapes(page, look, symbols)
        cells = _animated(spans, tracker, shapes, sheet)
        title = _with_paint(shapes.elements((0, x, cell) for x, cell in enumerate(page.title)))
        return (
            backdrop(page, look)
            + _text_group(page, look)
            + _in_cell_units(page, page.title_corner, "".join(title))
            + _in_cell_units(page, (page.left, page.top), cells)
            + "</g>"
        )

    if options.dark_theme:
        spans = list(spans)
        body = _BY_MODE.format(drawn(options), drawn(replace(options, theme=options.dark_theme)))
    else:
        body = drawn(options)
    head = _head(page, options) + sheet.element(tracker.elapsed_ms) + symbols.element()
    stream.write(_with_unique_scope(f"{head}{shadow_filters(page)}{body}</svg>\n").encode())
    symbols.fonts.warn_of_missing_glyphs()


def _animated(
    spans: Iterable[Span], tracker: SpanTracker, shapes: Shapes, sheet: Stylesheet
) -> str:
    # A drawing that comes back, as a blinking cursor does, is written once with all its times.
    drawings: dict[tuple[bool, tuple[str, ...]], list[Interval]] = defaultdict(list)
    for cells, start_ms, end_ms, in_still in spans:
        # The still is painted, and the rest hidden, by attributes: so it needs no CSS.
        elements = shapes.elements(cells, in_still)
        if painted := _with_paint(elements, None if in_still else sheet):
            drawings[in_still, painted].append((start_ms, end_ms))
    still: list[str] = []
    rest: list[str] = []
    for (in_still, painted), intervals in drawings.items():
        timing = sheet.timing_for(intervals, tracker.elapsed_ms)
        (still if in_still else rest).append(_with_attributes(timing, painted))
    hidden = f'<g visibility="hidden">{"".join(rest)}</g>\n' if rest else ""
    return hidden + "".join(still)


def _with_paint(
    elements: list[tuple[Paint, list[str]]], sheet: Stylesheet | None = None
) -> tuple[str, ...]:
    """By the classes of `sheet`, which are shorter, or else by attributes."""
    painted = []
    for paint, group in elements:
        if paint.properties:
            attributes = sheet.class_for(paint.declarations) if sheet else paint.attributes
            painted.append(_with_attributes(attributes, group))
        else:
            painted += group
    return tuple(painted)


def _with_attributes(attributes: str, elements: Sequence[str]) -> str:
    """One element takes the attributes itself, and several get a group."""
    if len(elements) == 1:
        return re.sub("(?=[ >])", attributes, elements[0], count=1)
    return f"<g{attributes}>{''.join(elements)}</g>"


def _in_cell_units(page: Page, corner: tuple[int, int], content: str) -> str:
    unit, (left, top) = page.cell_width, corner
    transform = f"matrix({unit} 0 0 {unit} {left + unit / 2:g} {top + page.baseline})"
    return content and f'<g transform="{transform}">{content}</g>\n'


def _with_unique_scope(svg: str) -> str:
    """Pictures that differ get different names, and the same picture always the same."""
    digest = sha256(svg.encode()).digest()[:_NAME_LENGTH]
    return svg.replace(SCOPE, "".join(ascii_letters[n % len(ascii_letters)] for n in digest))


def _head(page: Page, options: ExportOptions) -> str:
    description = f"<desc>{html.escape(options.description)}</desc>" if options.description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.width}" height="{page.height}" '
        f'viewBox="0 0 {page.width} {page.height}" role="img">\n'
        f"<title>{html.escape(options.title or 'Terminal')}</title>{description}\n"
    )


def _text_group(page: Page, look: Look) -> str:
    """Opens a group. On the root, a page's own class or style would take the place of these."""
    return (
        f'<g class="{SCOPE}" fill="{to_hex(look.theme.foreground)}" text-anchor="middle" '
        f'font-family="{_FONTS}" font-size="{decimal(look.font_size / page.cell_width)}" '
        f'style="{_PLAIN_TEXT}">'
    )
