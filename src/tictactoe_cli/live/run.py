"""Runs a match on whatever terminal there is."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from rich.console import Console

from ..animations.options import ShowOptions
from ..player.keys import stdin_is_terminal
from ..scene.messages import LANGUAGES
from ..sinks.terminal.abilities import locale_language
from ..sinks.terminal.screen import LiveScreen
from .line_game import LineGame
from .live_show import LiveShow
from .match import Match
from .printer import Printer
from .saving import GifSaver
from .screen_game import ScreenGame
from .words import WORDS

_LONGEST_LINE = 10_000


def for_screen(options: ShowOptions, screen: LiveScreen, lang: str | None) -> ShowOptions:
    """In `lang` or else the locale's language, and in ASCII if the output can take no more."""
    lang = lang or locale_language(LANGUAGES)
    ascii = options.ascii or not screen.can_draw(str(WORDS[lang]))
    return replace(options, size=screen.frame_size, lang=lang, ascii=ascii)


def play_match(
    match: Match, screen: LiveScreen, saver: GifSaver, tell: Callable[[str], None]
) -> None:
    """Play on the whole screen, or else line by line. `tell` prints a message afterwards."""
    options = for_screen(saver.show_options, screen, saver.show_options.lang)
    # Characters that the output lacks make for a plain game, unless --ascii asks for the show.
    if not (screen.is_live and options.ascii == saver.show_options.ascii and stdin_is_terminal()):
        plain = Console(file=screen.console.file, color_system=None, force_terminal=True)
        game = LineGame(match, saver.save, Printer(LiveScreen(plain), options))
        game.play(_input_lines() if match.has_human else ())
        return

    from ..player.loop import run

    show = LiveShow(options, saver.export_options.timing.speed, colour=screen.has_colour)
    try:
        # Printed at once, a warning would spoil the picture and vanish with it.
        with warnings.catch_warnings(record=True) as held_back:
            run(ScreenGame(match, saver.save, show), screen, mouse=match.has_human)
    finally:
        with suppress(OSError):  # the terminal may have hung up
            Printer(screen, options).match(match)
            for path in saver.saved.values():
                tell(f"Saved {path}")
            for message in dict.fromkeys(str(warning.message) for warning in held_back):
                tell(f"Warning: {message}")


def _input_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin is not None and (line := sys.stdin.readline(_LONGEST_LINE)):
        yield line
