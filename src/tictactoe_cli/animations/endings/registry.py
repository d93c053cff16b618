"""What runs between the last move and the banner."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ...errors import FrameError, OptionError
from ...frames.frame import Frame, checked_stream
from ...plugins import ENDINGS, load_plugin, plugin_failure, plugin_names
from ...scene.layout import BoardLayout
from ...scene.stage import Stage
from ..fade import FADE_MS, fade
from ..highlight import highlight
from ..options import ShowOptions

Ending = Callable[[GameState, Stage, Random], Iterable[Frame]]
PluginEnding = Callable[[GameState, BoardLayout, Random], Iterable[Frame]]

# The fade stretches or shrinks, to keep the fall and the fade together within these.
_SHORTEST_MS, _LONGEST_MS = 3100, 5000


def _fall(state: GameState, stage: Stage, rng: Random) -> Iterator[Frame]:
    from ..falling import FallingSymbolsAnimation

    elapsed_ms = 0
    for frame in FallingSymbolsAnimation(state, None, stage.layout, rng=rng):
        if not stage.layout.has_board:
            frame = stage.board(state).frame(marker=frame.marker)
        elapsed_ms += frame.duration_ms
        yield frame
    total_ms = min(max(elapsed_ms + FADE_MS, _SHORTEST_MS), _LONGEST_MS)
    yield from fade(frame, max(total_ms - elapsed_ms, FADE_MS // 2))


def _dissolve(state: GameState, stage: Stage, rng: Random) -> Iterator[Frame]:
    from .dissolve import dissolve

    for frame in dissolve(state, stage, rng):
        yield frame
    yield from fade(frame)


BUILT_IN: dict[str, Ending] = {"fall": _fall, "dissolve": _dissolve}
SUMMARIES = {
    "fall": "the marks spin and fall through the board (after a win)",
    "dissolve": "the marks thin out (after a draw, or with --calm)",
}


def ending(state: GameState, stage: Stage, staging: ShowOptions, seed: int) -> Iterator[Frame]:
    """The highlight of a win, then the chosen ending or the one that suits the result."""
    name = staging.ending or ("fall" if state.winner and not staging.calm else "dissolve")
    if state.winner:
        yield from highlight(state, stage, blink=not staging.calm)
    # Seeding with a string does not go through hash().
    yield from find_ending(name)(state, stage, Random(f"{seed}:{name}"))


def check_ending(staging: ShowOptions) -> None:
    """Refuse an unknown or broken ending now, and not once the game is over."""
    if staging.ending is not None:
        find_ending(staging.ending)


def find_ending(name: str) -> Ending:
    if name in BUILT_IN:
        return BUILT_IN[name]
    if plugin := load_plugin(ENDINGS, name):
        return _checked(name, plugin)
    raise OptionError.unknown("ending", name, [*BUILT_IN, *plugin_names(ENDINGS)])


def _checked(name: str, plugin: PluginEnding) -> Ending:
    def run(state: GameState, stage: Stage, rng: Random) -> Iterator[Frame]:
        try:
            for index, frame in enumerate(checked_stream(plugin(state, stage.layout, rng))):
                if frame.size != stage.layout.size:
                    raise FrameError("its frames are not of the size of the layout")
                yield frame if index or frame.marker else replace(frame, marker=name)
        except Exception as error:
            raise plugin_failure(name, error) from error

    return run
