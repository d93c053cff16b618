"""The flags that say how an export looks."""

import click

from ..sinks.options import export_options
from .options import option_group, switch
from .timing import TIMING

LOOK = {
    "theme": click.option(
        "--theme", metavar="NAME|FILE", help="Colours: see `ttt formats`. [default: dark]"
    ),
    "bold_is_bright": switch("--bold-is-bright", "Give bold text the bright ANSI colours."),
    "transparent": switch("--transparent", "No background, in PNG, SVG, APNG and WebP."),
    "crop": switch("--crop", "Trim the rows and columns that stay blank throughout."),
    "window": switch("--window", "Add a title bar and a rounded frame."),
    "title": click.option("--title", metavar="TEXT", help="The title of the window and the file."),
    "padding": click.option("--padding", type=int, metavar="PIXELS", help="[default: 10]"),
    "font_size": click.option("--font-size", type=int, metavar="PIXELS", help="[default: 16]"),
    "font": click.option(
        "--font",
        type=click.Path(),
        multiple=True,
        callback=lambda context, option, paths: paths or None,
        help="A font for more characters, icons or colour emoji. May be repeated.",
    ),
    "loop": switch("--loop/--no-loop", "Play for ever, or once. [default: loop]"),
    "at": click.option(
        "--at",
        metavar="SECONDS|MARKER|end",
        help='The moment that a still shows. "after move 3" is the board at rest.',
    ),
    "cast_version": click.option("--cast-version", type=int, metavar="2|3", help="[default: 2]"),
}

with_export_options = option_group("exporting", export_options, {**TIMING, **LOOK})
