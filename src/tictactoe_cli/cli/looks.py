"""The flags that say how an export looks."""

import click

from ..sinks.options import export_options
from .options import option_group
from .timing import TIMING

LOOK = {
    "theme": click.option(
        "--theme", metavar="NAME|FILE", help="Colours: see `ttt formats`. [default: dark]"
    ),
    "window": click.option("--window", is_flag=True, help="Add a title bar and a rounded frame."),
    "title": click.option("--title", metavar="TEXT", help="The title of the window and the file."),
    "padding": click.option("--padding", type=int, metavar="PIXELS", help="[default: 10]"),
    "font_size": click.option("--font-size", type=int, metavar="PIXELS", help="[default: 16]"),
    "font": click.option(
        "--font",
        type=click.Path(),
        multiple=True,
        help="A font for characters that the embedded one lacks. May be repeated.",
    ),
    "loop": click.option("--loop/--no-loop", default=True, help="Play for ever, or once."),
    "at": click.option(
        "--at", metavar="SECONDS|MARKER|end", help="The moment that a PNG, SVG or text still shows."
    ),
    "cast_version": click.option("--cast-version", type=int, metavar="2|3", help="[default: 2]"),
}

with_export_options = option_group("exporting", export_options, {**TIMING, **LOOK})
