"""The marks spin and fall through the board, and what is left fades."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...frames.frame import Frame
from ...scene.layout import BoardLayout
from .. import falling
from ..fade import FADE_MS, fade

# The fade stretches or shrinks, to keep the fall and the fade together within these.
_SHORTEST_MS, _LONGEST_MS = 3100, 5000


def fall(state: GameState, layout: BoardLayout, rng: Random, board: Frame) -> Iterator[Frame]:
    elapsed_ms = 0
    for frame in falling.FallingSymbolsAnimation(state, None, layout, rng=rng):
        if not layout.has_board:
            frame = replace(board, marker=frame.marker)
        elapsed_ms += frame.duration_ms
        yield frame
    total_ms = min(max(elapsed_ms + FADE_MS, _SHORTEST_MS), _LONGEST_MS)
    yield from fade(frame, max(total_ms - elapsed_ms, FADE_MS // 2))
