"""Games as ordinary lines: for a pipe, a poor terminal, and the scrollback."""

from dataclasses import replace

from ..animations.monochrome import win_reversed
from ..animations.options import ShowOptions
from ..frames.ascii import in_ascii
from ..frames.canvas import Canvas
from ..frames.frame import MAX_SIZE
from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..frames.text_writer import STATUS_STYLE, spelled
from ..game.game import Game
from ..game.rules import winning_cells
from ..player.prompt import KeyHelp
from ..scene import game_text
from ..scene.board import draw_board
from ..scene.layout import LETTER_CELL, BoardLayout
from ..scene.translations import LANGUAGES
from ..sinks.terminal.capabilities import locale_language
from ..sinks.terminal.screen import LiveScreen
from .match import GameMatch
from .puzzle_match import PuzzleMatch
from .scoreboard import score_line
from .translations import WORDS

_SMALL_BOARD = BoardLayout((16, 8), LETTER_CELL, left=3, top=1)


def for_screen(options: ShowOptions, screen: LiveScreen, lang: str | None) -> ShowOptions:
    """In `lang` or else the locale's language, and in ASCII if the output can take no more."""
    lang = lang or locale_language(LANGUAGES)
    ascii = options.ascii or not screen.can_draw(str(WORDS[lang]))
    return replace(options, size=screen.frame_size, lang=lang, ascii=ascii)


class Printer:
    """Prints small boards and remarks as ordinary lines."""

    def __init__(self, screen: LiveScreen, options: ShowOptions) -> None:
        self._screen, self._ascii, self.lang = screen, options.ascii, options.lang

    def _board(self, game: Game) -> None:
        self.line("")
        state = game.states[-1]
        frame = draw_board(state, _SMALL_BOARD, lit=winning_cells(state)).frame()
        frame = frame if self._screen.has_colour else win_reversed(frame)
        self._screen.print(in_ascii(frame) if self._ascii else frame)

    def caption(self, game: Game) -> None:
        """What is said after the last move, if anything."""
        if text := dict(game.captions).get(len(game.moves)):
            self.line(text)

    def turn(self, game: Game, status: str = "") -> None:
        """The board, and `status` or else who has won or is to move."""
        self._board(game)
        self.line(status or game_text.status(game.states[-1], self.lang), STATUS_STYLE)
        self.caption(game)

    def turns(self, game: Game) -> None:
        """Each board but the last. An empty one is worth its lines only for a caption."""
        opens = game.start or 0 in dict(game.captions)
        for count in range(0 if opens else 1, len(game.moves)):
            self.turn(replace(game, moves=game.moves[:count]))

    def summary(self, game: Game, outcome: str | None = None) -> None:
        """All that is needed to tell the game, and to play it again."""
        self._board(game)
        outcome = outcome or game_text.outcome(game, self.lang)
        self.line(f"{outcome} {game_text.reason(game, self.lang)}", STATUS_STYLE)
        self.caption(game)
        if game.x_name or game.o_name:
            self.line(game_text.title(game, self.lang))
        if game.start:
            self.line(f"board: {game.start}", Style(dim=True))
        if game.moves:
            self.line(" ".join(game.moves), Style(dim=True))

    def match_summary(self, match: GameMatch) -> None:
        if isinstance(match, PuzzleMatch):
            solved, count, streak = sum(match.results), len(match.results), match.best_streak
            self.line(match.words.puzzle_summary.format(solved=solved, count=count, streak=streak))
            self.line(f"ttt play --puzzle --seed {match.seed}", Style(dim=True))
            return
        for game in match.played:
            name = {"X": game.x_name, "O": game.o_name}.get(game.result)
            self.summary(game, name and match.words.name_wins.format(name=name))
        if len(match.played) > 1:
            self.line("")
            self.line(score_line(match))

    def keys(self, *keys: KeyHelp) -> None:
        self.line(", ".join(f"{key}: {action}" for key, action in keys))

    def line(self, text: str, style: Style = PLAIN) -> None:
        text = spelled(text.replace("—", "-") if self._ascii else text, self._ascii).strip()
        if not width(text):
            self._screen.console.line()
            return
        canvas = Canvas((min(width(text), MAX_SIZE[0]), 1))
        canvas.write(0, 0, text, style)
        self._screen.print(canvas.frame())
