"""Takes a terminal's output, however it is cut into writes, and draws it on a screen."""

import codecs
from collections.abc import Callable

from .dispatcher import Dispatcher
from .flood import write_skipping
from .screen import Screen

PIECE_SIZE = 1_000_000
"""A flood is taken in pieces of this size. A larger write is no quicker."""


class Emulator:
    def __init__(
        self, screen: Screen, on_unhandled_control: Callable[[str], None] | None = None
    ) -> None:
        """The handler gets each OSC, and each other control that changes no screen, as a query.

        A string such as an OSC comes with its BEL, but without its ST, which is a control itself.
        """
        self.screen = screen
        self._dispatcher = Dispatcher(screen, on_unhandled_control)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def write(self, output: str | bytes) -> None:
        if isinstance(output, str):
            text = self._decoder.decode(b"", final=bool(output)) + output
        else:
            text = self._decoder.decode(output)
        for start in range(0, len(text), PIECE_SIZE):
            write_skipping(self._dispatcher, text[start : start + PIECE_SIZE])
