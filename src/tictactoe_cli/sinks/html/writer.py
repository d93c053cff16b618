"""One page that needs no other file: the SVG, with controls and chapters.

The page's script takes the times and the text from the SVG, so the frames are stored once.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import BinaryIO, cast

from ...base.storage.spool import Spool
from ...base.webpage import webpage
from ...frames.frame import Frame, Size, with_size
from ...frames.moment import timed
from ...frames.text import shortened
from ...picture.look import Look
from ...picture.page import page_for
from ...picture.theme import lightness, to_hex
from ..options import ExportOptions
from ..svg.text import escaped
from ..svg.writer import write_svg

_LONGEST_CHAPTER_NAME = 80
_INDENT_OR_COMMENT = r"(?m)^ *(?://.*\n|/\*\*.*\n|\n)?"
_PICTURE, _CHAPTERS = "<!-- picture -->", "<!-- chapters -->"


def write_html(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(frames)
    page = page_for(size, options)
    markers: dict[int, str] = {}
    colours = _colours(size, options)
    if options.dark_theme:
        dark = _colours(size, replace(options, theme=options.dark_theme))
        colours += f"\n@media (prefers-color-scheme: dark) {{ {dark} }}"
    with Spool() as svg:
        times = write_svg(_noting_markers(frames, markers), cast(BinaryIO, svg), options)
        html = webpage(
            __package__,
            "player",
            title=escaped(options.title or "Terminal", quotes=True),
            colours=colours,
            size=f"--width: {page.width}; --height: {page.height}",
            classes=" ".join(name for name in ("loop", "transparent") if getattr(options, name)),
            grid=f"{page.left} {page.top} {page.cell_width} {page.cell_height}",
            length=str(times.length_ms),
            still=str(times.still_ms),
        )
        html = re.sub(_INDENT_OR_COMMENT, "", html)
        chapters = "".join(f"<option value={ms}>{escaped(name)}" for ms, name in markers.items())
        before, after = html.replace(_CHAPTERS, chapters).split(_PICTURE)
        stream.write(before.encode())
        stream.writelines(svg.pieces())
        stream.write(after.encode())


def _noting_markers(frames: Iterable[Frame], markers: dict[int, str]) -> Iterator[Frame]:
    for start_ms, frame in timed(frames):
        if frame.marker is not None:
            markers[start_ms] = shortened(frame.marker, _LONGEST_CHAPTER_NAME)
        yield frame


def _colours(size: Size, look: Look) -> str:
    paper, ink, page = look.theme.background, look.theme.foreground, page_for(size, look)
    margin = page.colour if page.margin else paper
    return (
        f":root {{ --paper: {to_hex(paper)}; --ink: {to_hex(ink)}; --margin: {to_hex(margin)}; "
        f"--scheme: {'dark' if lightness(paper) < lightness(ink) else 'light'} }}"
    )
