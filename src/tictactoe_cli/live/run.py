"""Fits the options of a show to the place where it is played."""

from dataclasses import replace

from ..animations.monochrome import with_win_reversed
from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..frames.frame import Frame, Size
from ..game.game import Game
from ..scene.messages import LANGUAGES
from ..sinks.terminal.abilities import locale_language
from ..sinks.terminal.screen import LiveScreen
from .words import WORDS


def for_screen(staging: ShowOptions, screen: LiveScreen, lang: str | None) -> ShowOptions:
    """In `lang` or else the locale's language, and in ASCII if the output can take no more."""
    lang = lang or locale_language(LANGUAGES)
    ascii = staging.ascii or not screen.can_draw(str(WORDS[lang]))
    return replace(staging, size=screen.frame_size, lang=lang, ascii=ascii)


def show_on(screen: LiveScreen, game: Game, staging: ShowOptions, size: Size) -> list[Frame]:
    """The show of `game` for a replay on `screen`, where a win is plain to see without colours."""
    frames = show_game(game, replace(staging, size=size))
    return list(frames if screen.has_colour else with_win_reversed(frames))
