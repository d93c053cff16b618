"""What an ending is given and what it must give, whether it is ours or somebody else's.

    def ending(state, layout, rng, *, board, last_move, ascii, calm): ...

The first three arguments are always passed. Of the others it gets those that it asks for.
`board` is the picture before the ending, with its status and the winning line lit. `last_move` is a
cell from 0 to 8, or None if the game was over in the position that it started from.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from inspect import signature
from random import Random
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from ...base.plugins import plugin_failure
from ...errors import FrameError
from ...frames.frame import Frame, Size
from ...scene.layout import BoardLayout

EndingFunction = Callable[..., Iterable[Frame] | None]


class Ending(NamedTuple):
    name: str
    function: EndingFunction

    def frames(
        self, state: GameState, layout: BoardLayout, seed: int, **extras: object
    ) -> Iterator[Frame]:
        """What the function gives, checked, and with a marker on the first."""
        name, function = self
        rng = Random(f"{seed}:{name}")  # seeding with a string does not go through hash()
        try:
            frames = function(state, layout, rng, **_requested(function, extras)) or ()
            for index, frame in enumerate([frames] if isinstance(frames, Frame) else frames):
                _check(frame, index + 1, layout.size)
                yield frame if index or frame.marker else replace(frame, marker=name)
        except (Exception, SystemExit) as error:
            if isinstance(error, SystemExit) and error.code:  # a failure already, as after a signal
                raise
            raise plugin_failure(name, error, function) from error


def _requested(function: EndingFunction, extras: dict[str, object]) -> dict[str, object]:
    """A parameter with a default is the function's own business, whatever its name."""
    return {
        name: extras[name]
        for index, (name, parameter) in enumerate(signature(function).parameters.items())
        if name in extras
        and parameter.default is parameter.empty
        and (index >= 3 or parameter.kind is parameter.KEYWORD_ONLY)
    }


def _check(frame: object, number: int, size: Size) -> None:
    if not isinstance(frame, Frame):
        raise FrameError(f"item {number} is a {type(frame).__name__}; yield canvas.frame()")
    if frame.size != size:
        raise FrameError(
            "frame {} is {}x{}, but the layout's size is {}x{}".format(number, *frame.size, *size)
        )
