"""Colour ramps.

An ending cannot know the colour of the paper. So its colours are strong ones, which show on dark
and on light and never become black or white in 16 colours, and it fades with `dim`.
"""

from itertools import pairwise

from ....frames.style import Style
from .sketch import EPSILON

# The colour of text, which stands out on any paper.
BRIGHTEST = Style(bold=True)


class Ramp:
    """A gradient through `stops`, in few enough shades for a GIF's palette.

    Its last `fading` shades are dim.
    """

    def __init__(self, stops: str, *, between: int = 1, fading: int = 0) -> None:
        colours = [bytes.fromhex(stop) for stop in stops.split()]
        steps = between + 1
        shades = [
            bytes(a + (b - a) * step // steps for a, b in zip(start, end, strict=True))
            for start, end in pairwise(colours)
            for step in range(steps)
        ] + colours[-1:]
        self.styles = [
            Style(f"#{shade.hex()}", dim=index >= len(shades) - fading)
            for index, shade in enumerate(shades)
        ]

    def __call__(self, share: float) -> Style:
        index = int(share * len(self.styles) + EPSILON)
        return self.styles[0 if index < 0 else index if index < len(self.styles) else -1]


# Shades of the three colours that a mark can have, from light to dark.
SHADES = {
    "red": Ramp("ff8f7a ff5c6c e03c5a a82450"),
    "blue": Ramp("5cc4ff 4aa0ff 3c74e8 3848b8"),
    "green": Ramp("7cec5c 40d874 1fb070 14806a"),
}
