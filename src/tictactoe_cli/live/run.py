"""Runs a match on whatever terminal there is."""

import io
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from ..animations.options import ShowOptions
from ..game.bots import Bot, is_bot
from ..player.keys import stdin_is_terminal
from ..scene.messages import LANGUAGES
from ..sinks.terminal.abilities import locale_language
from ..sinks.terminal.screen import LiveScreen
from .background_bot import BackgroundBot
from .line_game import LineGame
from .live_show import LiveShow
from .match import Match
from .printer import Printer
from .saving import Export, GifSaver, Tell, saving_afterwards
from .screen_game import ScreenGame
from .words import WORDS

_LONGEST_LINE = 10_000


def for_screen(options: ShowOptions, screen: LiveScreen, lang: str | None) -> ShowOptions:
    """In `lang` or else the locale's language, and in ASCII if the output can take no more."""
    lang = lang or locale_language(LANGUAGES)
    ascii = options.ascii or not screen.can_draw(str(WORDS[lang]))
    return replace(options, size=screen.frame_size, lang=lang, ascii=ascii)


def play_match(
    match: Match,
    screen: LiveScreen,
    saver: GifSaver,
    record: Path | None,
    export: Export,
    tell: Tell,
) -> None:
    """Play on the whole screen, or else line by line. Then write `record`, and `export` games."""
    options = for_screen(saver.show_options, screen, saver.show_options.lang)
    # Characters that the output lacks make for a plain game, unless --ascii asks for the show.
    is_live = screen.is_live and options.ascii == saver.show_options.ascii and stdin_is_terminal()
    with ExitStack() as stack:
        for mark, player in match.players.items():
            if is_bot(player):
                prints = subprocess.DEVNULL if is_live else None
                bot = Bot(player, f"{match.game.seed}:{mark}", prints)
                match.bots[mark] = stack.enter_context(closing(BackgroundBot(bot)))
        stack.enter_context(saving_afterwards(match, record, export, tell))
        if is_live:
            _play_on_screen(match, screen, options, saver, tell)
        else:
            plain = Console(file=screen.console.file, color_system=None, force_terminal=True)
            game = LineGame(match, saver.save, Printer(LiveScreen(plain), options))
            game.play(_input_lines() if match.has_human else ())


def _play_on_screen(
    match: Match, screen: LiveScreen, options: ShowOptions, saver: GifSaver, tell: Tell
) -> None:
    from ..player.loop import run

    show = LiveShow(options, saver.export_options.timing.speed, colour=screen.has_colour)
    try:
        # Printed at once, a warning would spoil the picture and vanish with it.
        with warnings.catch_warnings(record=True) as held_back:
            run(ScreenGame(match, saver.save, show), screen, mouse=True)
    finally:
        with suppress(OSError):  # the terminal may have hung up
            Printer(screen, options).match(match)
            for path in saver.saved.values():
                tell(match.words.saved_files.format(path))
            for message in dict.fromkeys(str(warning.message) for warning in held_back):
                tell(f"Warning: {message}")


def _input_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin is not None and (line := sys.stdin.readline(_LONGEST_LINE)):
        yield line
