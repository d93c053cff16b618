"""The flags of an export: one for each field of `Timing` and `ExportOptions` that users set."""

from functools import partial

import click

from ...messages import add_redactor
from ...sinks.options import export_options
from .groups import Flag, by_name, option_group
from .outputs import OUTPUTS


def _mask_messages(
    ctx: click.Context, param: click.Parameter, masks: tuple[tuple[str, str], ...]
) -> object:
    """From here on, no message of the command shows what is masked."""
    if masks and not ctx.resilient_parsing:
        from ...timeline.mask_rules import checked_masks, masked_message

        add_redactor(partial(masked_message, checked_masks(masks)))
    return masks


TIMING = by_name(
    Flag(
        "--clip START..END",
        "Keep only this part, in seconds or by markers (named moments). 0..4,20.. keeps two parts, "
        "and `markers` keeps only the marked frames.",
    ),
    Flag(
        "--mask PATTERN TEXT",
        "Show TEXT for each match of a regular expression. May be repeated.",
        nargs=2,
        multiple=True,
        callback=_mask_messages,
    ),
    Flag("--speed FACTOR", "2 is twice as fast.", type=float),
    Flag("--fps N", "At most N frames a second.", type=float),
    Flag("--hold SECONDS", "How long the last frame stays.", type=float),
)
_PLAYBACK = by_name(
    Flag("--loop/--no-loop", "Play for ever, or once. [default: loop]"),
    Flag(
        "--at SECONDS|MARKER|end",
        'The moment that a still shows. "after move 3" is the board at rest.',
    ),
)
_COLOURS = by_name(
    Flag(
        "--theme NAME|FILE",
        "A theme name (see `ttt formats`), a theme file, or FILE:NAME for one theme of a file that "
        "has many. [default: dark]",
    ),
    Flag("--dark-theme NAME|FILE", "What an SVG turns to in the reader's dark mode."),
    Flag("--bold-is-bright", "Give bold text the bright ANSI colours."),
    Flag("--transparent", "No background, in PNG, SVG, APNG and WebP."),
)
_FONT = by_name(
    Flag("--font-family NAME|FILE", "The main font. [default: JetBrains Mono]"),
    Flag("--font-size PIXELS", "[default: 16]", type=int),
    Flag("--line-height FACTOR", "[default: 1]", type=float),
    Flag("--letter-spacing PIXELS", "[default: 0]", type=int),
    Flag(
        "--font",
        "A font for more characters, icons or colour emoji. May be repeated.",
        type=click.Path(),
        multiple=True,
    ),
)
_FRAME = by_name(
    Flag("--crop", "Trim the rows and columns that stay blank throughout."),
    Flag("--width PIXELS", "The picture's exact width. The text is centred in it.", type=int),
    Flag("--height PIXELS", "The picture's exact height.", type=int),
    Flag("--padding PIXELS", "Room around the text. [default: 10]", type=int),
    Flag("--margin PIXELS", "Room around the terminal.", type=int),
    Flag("--margin-fill COLOUR|FILE", "Such as '#6b50ff', or an image."),
    Flag("--border-radius PIXELS", "Round the terminal's corners.", type=int),
    Flag("--shadow", "Drop a shadow: with --transparent, on any page."),
    Flag("--window", "Add a title bar and a rounded frame."),
    Flag("--title TEXT", "The title of the window and the file."),
)
_CAST = by_name(Flag("--cast-version 2|3", "[default: 2]", type=int))

LOOK = {**_PLAYBACK, **_COLOURS, **_FONT, **_FRAME, **_CAST}
EXPORT_SECTIONS = {
    "Outputs": [*OUTPUTS, *_CAST, "verify", "report"],
    "Timing": [*TIMING, *_PLAYBACK],
    "Colours": [*_COLOURS],
    "The font": [*_FONT],
    "The frame": [*_FRAME],
}
"""The sections of the help that every command which exports has."""

with_export_options = option_group("export_options", export_options, {**TIMING, **LOOK})
