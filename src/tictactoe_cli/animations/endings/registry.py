"""The endings by name, and which one a game gets."""

from importlib import import_module
from random import Random

from ...base.plugins import ENDINGS, load_plugin, plugin_names
from ...errors import warn
from ...game.game import Game
from ..options import ShowOptions
from .contract import Ending, EndingFunction

# Each is the function of its name, in the module of its name.
BUILT_IN = {
    "tumble": "the marks spring out, and bounce down over pegs (the first win of `ttt play`)",
    "fall": "the marks spin and fall through the board (after a win)",
    "shatter": "the board cracks, and bursts into shards",
    "fireworks": "the winning marks rise as rockets, and burst",
    "burn": "fire spreads from the last move, and leaves ash",
    "sand": "the marks crumble, pile up and drain away",
    "vortex": "everything spirals into the winning line",
    "dissolve": "the marks slowly disappear (after a draw, and in calm mode)",
}
RANDOM, NONE = "random", "none"
SUMMARIES = {
    **BUILT_IN,
    RANDOM: "fall, shatter, fireworks, burn, sand or vortex, chosen by the seed",
    NONE: "stop at the last board, with the winning line highlighted",
}
# A plug-in may replace any other ending.
RESERVED = ("fall", "dissolve")
_CALM = "dissolve"
# A seed must keep giving the same frames, so this stays as it is when an ending is added.
_RANDOM_POOL = ("fall", "shatter", "fireworks", "burn", "sand", "vortex")


def rematch_endings() -> list[str]:
    """The endings for a match to take turns with. That of its first win comes first."""
    return [name for name in BUILT_IN if name != _CALM]


def chosen_ending(game: Game, options: ShowOptions) -> Ending | None:
    """The one that was asked for, else the record's, else the one that suits the result."""
    usual = _CALM if game.result == "draw" or options.calm else "fall"
    choice = options.ending or _from_record(game.ending, options.calm) or usual
    return find_ending(choice, game.seed or 0, calm=options.calm)


def check_ending(options: ShowOptions) -> None:
    """Refuse an unknown or broken ending now, and not once the game is over."""
    if options.ending is not None:
        find_ending(options.ending)


def find_ending(
    choice: str | EndingFunction, seed: int = 0, *, calm: bool = False
) -> Ending | None:
    """The ending for a name, a function or `file.py:function`. For `none` there is none."""
    if isinstance(choice, str):
        if choice not in RESERVED and (plugin := load_plugin(ENDINGS, choice)):
            return Ending(choice, plugin)
        if choice in BUILT_IN:
            return Ending(choice, getattr(import_module(f".{choice}", __package__), choice))
        if choice == RANDOM:
            return find_ending(_CALM if calm else Random(f"{seed}:{RANDOM}").choice(_RANDOM_POOL))
        if choice == NONE:
            return None

    from .user_endings import user_ending

    return user_ending(choice, known=[*dict.fromkeys([*SUMMARIES, *plugin_names(ENDINGS)])])


def _from_record(name: str | None, calm: bool) -> str | None:
    """A record may come from anybody, so it can only name what is installed, and never a file."""
    if name is None:
        return None
    if name not in SUMMARIES and name not in plugin_names(ENDINGS):
        warn(f"the record's ending {name!r} is not installed, so the usual one is shown")
        return None
    return None if calm and name != NONE else name
