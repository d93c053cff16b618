"""The flags of an export: one for each field of `Timing` and `ExportOptions` that users set."""

import click

from ...errors.messages import add_redactor
from ...sinks.options import export_options
from .groups import Flag, by_name, option_group
from .outputs import OUTPUTS


def _mask_messages(
    ctx: click.Context, param: click.Parameter, masks: tuple[tuple[str, str], ...]
) -> object:
    """From here on, no message of the command shows what is masked."""
    if masks and not ctx.resilient_parsing:
        from ...timeline.masks import Redactor
        from ...timeline.masks.rules import checked_masks

        add_redactor(Redactor(checked_masks(masks)))
    return masks


TIMING = by_name(
    Flag(
        "--clip START..END",
        "Keep only this part, in seconds or by markers (named moments). 0..4,20.. keeps two parts, "
        "and `markers` keeps only the marked frames.",
    ),
    Flag(
        "--mask PATTERN TEXT",
        "Replace each match of a regular expression with TEXT, in frames and messages. May be "
        "repeated.",
        nargs=2,
        multiple=True,
        callback=_mask_messages,
    ),
    Flag("--speed FACTOR", "The playback speed: 2 is twice as fast.", type=float),
    Flag("--fps N", "Keep at most N frames a second.", type=float),
    Flag("--hold SECONDS", "How long the last frame stays.", type=float),
)
_PLAYBACK = by_name(
    Flag("--loop/--no-loop", "Repeat the animation, or play it once. [default: loop]"),
    Flag(
        "--at SECONDS|MARKER|end",
        "The moment that a still picture (png, txt or svg) shows.",
    ),
)
_COLOURS = by_name(
    Flag(
        "--theme NAME|FILE",
        "A theme name (see `ttt formats`), a theme file, or FILE:NAME for one theme of a file that "
        "has many. [default: dark]",
    ),
    Flag("--dark-theme NAME|FILE", "A second theme for an SVG, used in dark mode."),
    Flag("--bold-is-bright", "Give bold text the bright ANSI colours."),
    Flag("--transparent", "No background, in PNG, SVG, APNG and WebP."),
)
_FONT = by_name(
    Flag("--font-family NAME|FILE", "The main font. [default: JetBrains Mono]"),
    Flag("--font-size PIXELS", "The size of the text. [default: 16]", type=int),
    Flag("--line-height FACTOR", "Multiplies the height of a row. [default: 1]", type=float),
    Flag("--letter-spacing PIXELS", "Added to the width of a character. [default: 0]", type=int),
    Flag(
        "--font",
        "An extra font file, for more characters, icons or emoji. May be repeated.",
        type=click.Path(),
        multiple=True,
    ),
)
_FRAME = by_name(
    Flag("--crop", "Remove the outer rows and columns that are always blank."),
    Flag("--width PIXELS", "The picture's exact width. The text is centred in it.", type=int),
    Flag("--height PIXELS", "The picture's exact height.", type=int),
    Flag("--padding PIXELS", "Space around the text. [default: 10]", type=int),
    Flag("--margin PIXELS", "Space around the terminal.", type=int),
    Flag("--margin-fill COLOUR|FILE", "The margin's colour, such as '#6b50ff', or an image."),
    Flag("--border-radius PIXELS", "Round the terminal's corners.", type=int),
    Flag("--shadow", "Draw a shadow under the terminal."),
    Flag("--window", "Add a title bar and a rounded frame."),
    Flag("--title TEXT", "The title of the window and the file."),
)
_CAST = by_name(
    Flag("--cast-version 2|3", "The version of the asciicast format. [default: 2]", type=int)
)

LOOK = {**_PLAYBACK, **_COLOURS, **_FONT, **_FRAME, **_CAST}
EXPORT_SECTIONS = {
    "Outputs": [*OUTPUTS, *_CAST, "verify", "report"],
    "Timing": [*TIMING, *_PLAYBACK],
    "Colours": [*_COLOURS],
    "Font": [*_FONT],
    "Size and border": [*_FRAME],
}
"""The sections of the help that every command which exports has."""

with_export_options = option_group("export_options", export_options, {**TIMING, **LOOK})
