"""The gallery's colours: those of the theme, adjusted until small text has enough contrast."""

from ..frames.style import ANSI_NAMES
from ..picture.theme import Rgb, Theme, blend, to_hex

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# What WCAG asks of small text.
_LEAST_CONTRAST = 4.5


def css_colours(theme: Theme) -> str:
    paper, ansi = theme.background, dict(zip(ANSI_NAMES, theme.palette, strict=True))
    pole = max(_BLACK, _WHITE, key=lambda pole: _contrast(pole, paper))
    card = blend(paper, pole, 0.045)

    def legible(colour: Rgb) -> Rgb:
        shades = (blend(colour, pole, step / 50) for step in range(50))
        return next((shade for shade in shades if _contrast(shade, card) >= _LEAST_CONTRAST), pole)

    colours = {
        "paper": paper,
        "card": card,
        "rule": blend(paper, pole, 0.14),
        "ink": legible(theme.foreground),
        "faint": legible(blend(paper, theme.foreground, 0.66)),
        "x": legible(ansi["red"]),
        "o": legible(ansi["blue"]),
        "win": legible(ansi["green"]),
        "blunder": legible(ansi["yellow"]),
    }
    variables = (f"--{name}: {to_hex(rgb)};" for name, rgb in colours.items())
    return " ".join((f"color-scheme: {'dark' if pole == _WHITE else 'light'};", *variables))


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Rgb) -> float:
    levels = (value / 255 for value in colour)
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
