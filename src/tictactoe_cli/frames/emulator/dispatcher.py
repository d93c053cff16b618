"""Joins the parser to a screen: each letter becomes a cell, and each control is carried out."""

from collections.abc import Callable

from .controls import action_of
from .parser import MAX_SEQUENCE_LENGTH, Parser, is_picture
from .printing import print_text
from .screen import Screen

# However much is written at once, the work and what the caches keep come in pieces of this size.
CHUNK_SIZE = 16_384


class Dispatcher:
    def __init__(
        self, screen: Screen, on_unhandled_control: Callable[[str], None] | None = None
    ) -> None:
        self.screen, self.parser = screen, Parser()
        self._on_unhandled_control = on_unhandled_control

    def write(self, text: str) -> None:
        for start in range(0, len(text), CHUNK_SIZE):
            self._run(text[start : start + CHUNK_SIZE])

    def _run(self, output: str) -> None:
        screen = self.screen
        for text, control in self.parser.feed(output):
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
