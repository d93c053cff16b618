"""Makes an animation that we did not write: an effect of terminaltexteffects, as JSON.

python benchmarks/foreign.py beams frames.json
"""

import importlib
import json
import random
import sys
from pathlib import Path

SIZE = (80, 24)
WORDS = "frames in, pictures out: a terminal animation is only text and time. "
TEXT = "\n".join((WORDS * 2)[row : row + 64] for row in range(12))


def effect_frames(name, text=TEXT, size=SIZE):
    """The frames of an effect as ANSI text, the same each time."""
    random.seed(0)
    module = importlib.import_module(f"terminaltexteffects.effects.effect_{name}")
    effect = module.get_effect_resources()[1](text)
    config = effect.terminal_config
    config.canvas_width, config.canvas_height = size
    config.anchor_text = "c"
    config.frame_rate = 0
    config.ignore_terminal_dimensions = True
    return list(effect)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(effect_frames(sys.argv[1])))
