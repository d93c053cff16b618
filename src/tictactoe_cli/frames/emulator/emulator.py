"""Joins the parser to a screen."""

import codecs
from collections.abc import Callable

from .controls import action_of
from .parser import MAX_SEQUENCE_LENGTH, Parser, is_picture
from .printing import print_text
from .screen import Screen

# However much is written at once, the work and what the caches keep come in pieces of this size.
CHUNK_SIZE = 16_384


class Emulator:
    def __init__(
        self, screen: Screen, on_unhandled_control: Callable[[str], None] | None = None
    ) -> None:
        """The handler gets each OSC, and each other control that changes no screen, as a query.

        A string such as an OSC comes with its BEL, but without its ST, which is a control itself.
        """
        self.screen = screen
        self._on_unhandled_control = on_unhandled_control
        self._parser = Parser()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def write(self, output: str | bytes) -> None:
        if isinstance(output, str):
            text = self._decoder.decode(b"", final=bool(output)) + output
        else:
            text = self._decoder.decode(output)
        for start in range(0, len(text), CHUNK_SIZE):
            self._run(text[start : start + CHUNK_SIZE])

    def _run(self, output: str) -> None:
        screen = self.screen
        for text, control in self._parser.feed(output):
            if text:
                print_text(screen, text)
            if not control:
                break
            if len(control) <= MAX_SEQUENCE_LENGTH and (action := action_of(control)):
                action(screen)
                # One OSC can set some colours, and ask about others.
                if self._on_unhandled_control and control.startswith("\x1b]"):
                    self._on_unhandled_control(control)
            elif is_picture(control):
                screen.pictures.run(control)
            elif self._on_unhandled_control and len(control) <= MAX_SEQUENCE_LENGTH:
                self._on_unhandled_control(control)
            screen.last = ""
