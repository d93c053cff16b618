"""The flags of an export. Each is also a keyword of `export`, and a setting of a tape."""

from ..base.flags import Flag, by_name

RETIMING = by_name(
    Flag(
        "--clip START..END",
        "Keep only this part, in seconds or by markers (named moments). 0..4,20.. keeps two parts, "
        "and `markers` keeps only the marked frames.",
    ),
    Flag("--speed FACTOR", "The playback speed: 2 is twice as fast.", type=float),
    Flag("--fps N", "Keep at most N frames a second.", type=float),
    Flag("--hold SECONDS", "How long the last frame stays.", type=float),
)
PLAYBACK = by_name(
    Flag("--loop/--no-loop", "Repeat the animation, or play it once. [default: loop]"),
    Flag(
        "--at SECONDS|MARKER|end",
        "The moment that a still picture (png, txt or svg) shows.",
    ),
)
COLOURS = by_name(
    Flag(
        "--theme NAME|FILE",
        "A theme name (see `ttt formats`), a theme file, or FILE:NAME for one theme of a file that "
        "has many. [default: dark]",
    ),
    Flag("--dark-theme NAME|FILE", "A second theme for SVG and HTML, used in dark mode."),
    Flag("--bold-is-bright", "Give bold text the bright ANSI colours."),
    Flag("--transparent", "No background, in PNG, SVG, HTML, APNG and WebP."),
)
FONT = by_name(
    Flag("--font-family NAME|FILE", "The main font. [default: JetBrains Mono]"),
    Flag("--font-size PIXELS", "The size of the text. [default: 16]", type=int),
    Flag("--line-height FACTOR", "Multiplies the height of a row. [default: 1]", type=float),
    Flag("--letter-spacing PIXELS", "Added to the width of a character. [default: 0]", type=int),
    Flag(
        "--font FILE",
        "An extra font file, for more characters, icons or emoji. May be repeated.",
        multiple=True,
    ),
)
FRAME = by_name(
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
CAST = by_name(
    Flag("--cast-version 2|3", "The version of the asciicast format. [default: 2]", type=int)
)

LOOK = {**PLAYBACK, **COLOURS, **FONT, **FRAME, **CAST}
