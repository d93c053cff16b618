"""SVG, animated by CSS alone. Each cell is written once, for as long as it stays the same."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice, pairwise
from string import ascii_letters
from typing import BinaryIO, NamedTuple

from ...base.storage.spool import Spool, SpooledList
from ...frames.frame import Frame, Size, with_size
from ...picture.look import Look
from ...picture.page import Page, page_for
from ...picture.theme import to_hex
from ..options import ExportOptions
from .backdrop import backdrop, padding, shadow_filters
from .shapes import Paint, Shapes
from .spans import Span, SpanTracker
from .stylesheet import SCOPE, Interval, Stylesheet, decimal
from .symbols import Symbols
from .text import escaped

_FONTS = "'JetBrains Mono',Menlo,Consolas,'DejaVu Sans Mono',monospace"
# Inline, the text would take the page's manner. And a font would join "-" to a ">" far from it.
_PLAIN_TEXT = (
    "font-weight:400;font-style:normal;font-variant:none;text-transform:none;letter-spacing:0;"
    "word-spacing:0;direction:ltr"
)
# A picture for light mode and one for dark. A viewer without CSS shows the first.
# Chromium copies the text in a hidden group, unless that is hidden too.
_LIGHT_MODE = (
    "<style>@media(prefers-color-scheme:light){.@-dark text{display:none}}"
    "@media(prefers-color-scheme:dark){.@-light,.@-light text{display:none}.@-dark{display:inline}}"
    '</style>\n<g class="@-light">'
).replace("@-", f"{SCOPE}-")
_DARK_MODE = f'</g><g class="{SCOPE}-dark" display="none">'
_NAME_LENGTH = 5
_PART_BYTES, _INTERVAL_BYTES = 1_000_000, 16
_SPANS_IN_MEMORY = 1000

_Drawings = dict[tuple[bool, tuple[str, ...]], list[Interval]]
"""When each shows, by whether it is in the still, and its elements."""


class Times(NamedTuple):
    length_ms: int
    still_ms: int


def write_svg(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> Times:
    size, frames = with_size(frames)
    page = page_for(size, options)
    symbols, sheet = Symbols(page, options), Stylesheet(options.loop)
    tracker = SpanTracker(size, options.timing.poster)
    coming = tracker.spans(frames)
    first = list(islice(coming, 2))
    is_still = [(span.start_ms, span.end_ms) for span in first] == [(0, tracker.elapsed_ms)]
    spans: Iterable[Span] = chain(first, coming)

    def drawn(look: Look) -> Iterator[str]:
        page = page_for(size, look)
        shapes = Shapes(page, look, symbols, in_rows=is_still)
        drawings = SpooledList(1, _drawings(spans, shapes, sheet))
        title = _with_paint(shapes.elements((0, x, cell) for x, cell in enumerate(page.title)))
        yield backdrop(page, look) + _text_group(page, look)
        yield from _animated([_paddings(tracker, page, size, look)], sheet, tracker.elapsed_ms)
        yield from _in_cell_units(page, page.title_corner, title)
        cells = _animated(drawings, sheet, tracker.elapsed_ms)
        yield from _in_cell_units(page, (page.left, page.top), cells)
        yield "</g>"

    parts: Iterable[str] = drawn(options)
    if options.dark_theme:
        spans = SpooledList(_SPANS_IN_MEMORY, spans)
        dark = drawn(replace(options, theme=options.dark_theme))
        parts = chain([_LIGHT_MODE], parts, [_DARK_MODE], dark, ["</g>"])
    # The style sheet and the symbols stand first, but are known only after the body.
    with Spool() as body, Spool() as head:
        body.writelines(map(str.encode, chain(parts, ["</svg>\n"])))
        head.write(_head(page, options).encode())
        head.writelines(sheet.element(tracker.elapsed_ms))
        head.write((symbols.element() + shadow_filters(page)).encode())
        stream.writelines(_with_unique_scope(head, body))
    symbols.fonts.report()
    return Times(tracker.elapsed_ms, tracker.still_ms or 0)


def _drawings(spans: Iterable[Span], shapes: Shapes, sheet: Stylesheet) -> Iterator[_Drawings]:
    """Each drawing with all the times that it comes back, as a blinking cursor does.

    A long animation is taken a part at a time, so that memory does not grow with it.
    """
    drawings: _Drawings = defaultdict(list)
    size = 0
    for cells, start_ms, end_ms, in_still in spans:
        # The still is painted, and the rest hidden, by attributes: so it needs no CSS.
        elements = shapes.elements(cells, in_still)
        if painted := _with_paint(elements, None if in_still else sheet):
            intervals = drawings[in_still, painted]
            size += _INTERVAL_BYTES if intervals else sum(map(len, painted))
            intervals.append((start_ms, end_ms))
        if size > _PART_BYTES:
            yield drawings
            drawings, size = defaultdict(list), 0
    yield drawings


def _paddings(tracker: SpanTracker, page: Page, size: Size, look: Look) -> _Drawings:
    drawings: _Drawings = defaultdict(list)
    for (background, start_ms), (_, end_ms) in pairwise(tracker.backgrounds):
        if elements := padding(page, size, look, background):
            in_still = start_ms <= (tracker.still_ms or 0) < end_ms
            drawings[in_still, elements].append((start_ms, end_ms))
    return drawings


def _animated(parts: Iterable[_Drawings], sheet: Stylesheet, total_ms: int) -> Iterator[str]:
    still: list[str] = []
    for number, drawings in enumerate(parts):
        if number:
            sheet.forget_rhythms()
        rest: list[str] = []
        for (in_still, painted), intervals in drawings.items():
            timing = sheet.timing_for(intervals, total_ms)
            (still if in_still else rest).append(_with_attributes(timing, painted))
        if rest:
            yield f'<g visibility="hidden">{"".join(rest)}</g>\n'
    yield from still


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


def _in_cell_units(page: Page, corner: tuple[int, int], content: Iterable[str]) -> Iterator[str]:
    unit, (left, top) = page.cell_width, corner
    transform = f"matrix({unit} 0 0 {unit} {left + unit / 2:g} {top + page.baseline})"
    if first := next(content := iter(content), ""):
        yield from chain([f'<g transform="{transform}">', first], content, ["</g>\n"])


def _with_unique_scope(head: Spool, body: Spool) -> Iterator[bytes]:
    """Pictures that differ get different names, and the same picture always the same."""
    digest = sha256()
    for piece in chain(head.pieces(), body.pieces()):
        digest.update(piece)
    name = "".join(ascii_letters[n % len(ascii_letters)] for n in digest.digest()[:_NAME_LENGTH])
    for piece in chain(head.pieces(), body.pieces()):
        yield piece.replace(SCOPE.encode(), name.encode())


def _head(page: Page, options: ExportOptions) -> str:
    title = escaped(options.title or "Terminal", quotes=True)
    description = escaped(options.description or "", quotes=True)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.width}" height="{page.height}" '
        f'viewBox="0 0 {page.width} {page.height}" role="img">\n'
        f"<title>{title}</title>{description and f'<desc>{description}</desc>'}\n"
    )


def _text_group(page: Page, look: Look) -> str:
    """Opens a group. On the root, a page's own class or style would take the place of these."""
    return (
        f'<g class="{SCOPE}" fill="{to_hex(look.theme.foreground)}" text-anchor="middle" '
        f'font-family="{_FONTS}" font-size="{decimal(look.font_size / page.cell_width)}" '
        f'style="{_PLAIN_TEXT}">'
    )
