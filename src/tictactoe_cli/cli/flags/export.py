"""The flags of an export: one for each field of `Timing` and `ExportOptions` that users set."""

import click

from ...sinks.options import export_options
from .groups import Decorator, option_group, switch
from .outputs import OUTPUTS

TIMING = {
    "clip": click.option(
        "--clip",
        metavar="START..END",
        help="Only this part, in seconds or markers. Or `markers`: the marked frames alone.",
    ),
    "mask": click.option(
        "--mask",
        nargs=2,
        multiple=True,
        metavar="PATTERN TEXT",
        help="Show TEXT for each match of a regular expression. May be repeated.",
    ),
    "speed": click.option("--speed", type=float, metavar="FACTOR", help="2 is twice as fast."),
    "fps": click.option("--fps", type=float, metavar="N", help="At most N frames a second."),
    "hold": click.option(
        "--hold", type=float, metavar="SECONDS", help="How long the last frame stays."
    ),
}


def _pixels(flag: str, help: str) -> Decorator:
    return click.option(flag, type=int, metavar="PIXELS", help=help)


_PLAYBACK = {
    "loop": switch("--loop/--no-loop", "Play for ever, or once. [default: loop]"),
    "at": click.option(
        "--at",
        metavar="SECONDS|MARKER|end",
        help='The moment that a still shows. "after move 3" is the board at rest.',
    ),
}
_COLOURS = {
    "theme": click.option(
        "--theme", metavar="NAME|FILE", help="Names: see `ttt formats`. [default: dark]"
    ),
    "dark_theme": click.option(
        "--dark-theme", metavar="NAME|FILE", help="What an SVG turns to in the reader's dark mode."
    ),
    "bold_is_bright": switch("--bold-is-bright", "Give bold text the bright ANSI colours."),
    "transparent": switch("--transparent", "No background, in PNG, SVG, APNG and WebP."),
}
_FONT = {
    "font_family": click.option(
        "--font-family", metavar="NAME|FILE", help="The main font. [default: JetBrains Mono]"
    ),
    "font_size": _pixels("--font-size", "[default: 16]"),
    "line_height": click.option("--line-height", type=float, metavar="FACTOR", help="[default: 1]"),
    "letter_spacing": _pixels("--letter-spacing", "[default: 0]"),
    "font": click.option(
        "--font",
        type=click.Path(),
        multiple=True,
        help="A font for more characters, icons or colour emoji. May be repeated.",
    ),
}
_FRAME = {
    "crop": switch("--crop", "Trim the rows and columns that stay blank throughout."),
    "padding": _pixels("--padding", "Room around the text. [default: 10]"),
    "margin": _pixels("--margin", "Room around the terminal."),
    "margin_fill": click.option("--margin-fill", metavar="COLOUR", help="Such as '#6b50ff'."),
    "border_radius": _pixels("--border-radius", "Round the terminal's corners."),
    "shadow": switch("--shadow", "Drop a shadow: with --transparent, on any page."),
    "window": switch("--window", "Add a title bar and a rounded frame."),
    "title": click.option("--title", metavar="TEXT", help="The title of the window and the file."),
}
_CAST_VERSION = click.option("--cast-version", type=int, metavar="2|3", help="[default: 2]")

LOOK = {**_PLAYBACK, **_COLOURS, **_FONT, **_FRAME, "cast_version": _CAST_VERSION}
EXPORT_SECTIONS = {
    "Outputs": [*OUTPUTS, "cast_version", "verify"],
    "Timing": [*TIMING, *_PLAYBACK],
    "Colours": [*_COLOURS],
    "The font": [*_FONT],
    "The frame": [*_FRAME],
}
"""The sections of the help that every command which exports has."""

with_export_options = option_group("export_options", export_options, {**TIMING, **LOOK})
