"""An animation of your own, from text with ANSI styles."""

import colorsys
import math

from tictactoe_cli import Frame, export

COLUMNS, STEPS = 48, 48


def wave(step):
    for x in range(COLUMNS):
        turn = x / COLUMNS + step / STEPS
        red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(turn % 1, 0.6, 1))
        bar = "▁▂▃▄▅▆▇█"[round(3.5 + 3.5 * math.sin(turn * 2 * math.tau))]
        yield f"\x1b[38;2;{red};{green};{blue}m{bar}"


frames = (
    Frame.from_ansi("".join(wave(step)), size=(COLUMNS, 1), duration_ms=40) for step in range(STEPS)
)
export(frames, "wave.gif")
