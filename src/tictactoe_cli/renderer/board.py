"""`RichRenderer`: the show, for a game that the library's own engine runs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from rich.console import Console
from tic_tac_toe_3x3.game.renderers import Renderer
from tic_tac_toe_3x3.logic.models import GameState

from ..animations.monochrome import win_reversed, with_win_reversed
from ..animations.options import ShowOptions
from ..animations.show import parts
from ..frames.ascii import in_ascii
from ..frames.frame import MAX_SIZE, Frame, Size
from ..game.game import Game
from ..game.rules import CELL_NAMES, letter, marks_on
from ..scene.layout import BoardLayout
from ..scene.stage import Stage
from ..scene.translations import LANGUAGES
from ..sinks.terminal.capabilities import locale_language
from ..sinks.terminal.play import animate
from ..sinks.terminal.screen import LiveScreen
from ..timeline.timing import held


class RichRenderer(Renderer):
    """Draws each state on `console`. On a terminal it animates what is new since the last one.

    `lang` is "en" or "uk", and by default that of the locale.
    """

    def __init__(self, console: Console | None = None, lang: str | None = None) -> None:
        self._screen = LiveScreen(console)
        lang = locale_language(LANGUAGES) if lang is None else lang
        options = ShowOptions(lang=lang)
        self._options = replace(options, ascii=not self._screen.can_draw(LANGUAGES[lang].game))
        self._last: GameState | None = None

    def render(self, game_state: GameState) -> None:
        screen, last = self._screen, self._last
        self._last = game_state
        if not screen.is_live:
            # Printed lines have a width, but no height to keep to.
            size = min(screen.console.width, MAX_SIZE[0]), self._options.size[1]
            screen.print(self._still(game_state, size))
            return

        def frames() -> Iterator[Frame]:
            # The last frame stays on the screen, so there is no need to wait for it.
            news = held(self._news(last, game_state, _with_spare_row(screen.frame_size)), 0)
            return news if screen.has_colour else with_win_reversed(news)

        with screen.taken(alternate=False):
            animate(frames(), screen, resized=frames)

    def _news(self, last: GameState | None, state: GameState, size: Size) -> Iterator[Frame]:
        known = marks_on(last) if last else {}
        game = _game_of(state, known_cells=set(known))
        if state == last or not game:
            return iter([self._still(state, size)])
        *turns, finale = parts(game, replace(self._options, size=size))
        if last in game.states:
            return chain(*turns[len(known) + 1 :], finale)
        return chain(list(turns[-1])[-1:], finale)

    def _still(self, state: GameState, size: Size) -> Frame:
        layout = BoardLayout.for_screen(*size)
        stage = Stage(layout, lang=self._options.lang, ascii=self._options.ascii)
        frame = stage.board(state, lit=True).frame()
        frame = frame if self._screen.has_colour else win_reversed(frame)
        return in_ascii(frame) if stage.ascii else frame


def _with_spare_row(size: Size) -> Size:
    """A player's own prompt needs a row beneath the status line."""
    columns, rows = size
    is_full = BoardLayout.for_screen(columns, rows).status_row == rows - 1
    return (columns, rows - 1) if is_full and rows > 1 else size


def _game_of(state: GameState, known_cells: set[int]) -> Game | None:
    """A game that leads to `state`, with `known_cells` played first, if the rules allow one."""
    marks, first = marks_on(state), state.starting_mark
    if not marks:
        return Game(first=letter(first))
    # Only some marks can have been the last: a game does not go on after a win.
    for last in sorted(marks, key=known_cells.__contains__):
        cells = sorted(marks, key=lambda cell: (cell == last, cell not in known_cells))
        turns = zip_longest(*([c for c in cells if marks[c] == m] for m in (first, first.other)))
        moves = [CELL_NAMES[cell] for turn in turns for cell in turn if cell is not None]
        game = Game(tuple(moves), letter(first))
        try:
            if game.states[-1] == state:
                return game
        except ValueError:
            continue
    return None
