"""The game line by line, for a pipe or a terminal that cannot show frames."""

import re
from collections.abc import Iterable, Iterator

from ..animations.options import ShowOptions
from ..frames.canvas import Canvas
from ..frames.frame import MAX_SIZE, Frame
from ..frames.style import PLAIN, Style
from ..frames.text import width
from ..game.game import Game
from ..game.rules import CELL_NAMES, winning_cells
from ..scene import story
from ..scene.ascii import ascii_text, in_ascii
from ..scene.board import draw_board
from ..scene.layout import BoardLayout
from ..scene.stage import STATUS_STYLE
from ..sinks.terminal.screen import Screen
from .keys import in_latin
from .match import Match, RefusedError
from .spelling import spelled_cell
from .words import WORDS, KeyHelp

_SMALL_BOARD = BoardLayout((16, 8), cell_size=(3, 1), left=3, top=1)
_COMMANDS = {"undo": "u", "hint": "h", "quit": "q", "exit": "q", "rematch": "r"}


class Printer:
    """Prints small boards and remarks as ordinary lines."""

    def __init__(self, screen: Screen, staging: ShowOptions) -> None:
        self._screen, self._staging = screen, staging
        self.words = WORDS[staging.lang]

    def board(self, game: Game) -> None:
        state = game.states[-1]
        self._print(draw_board(state, _SMALL_BOARD, lit=winning_cells(state)).frame())

    def turn(self, game: Game) -> None:
        """The board, and who has won or is to move."""
        self.line("")
        self.board(game)
        self.line(story.status(game.states[-1], self._staging.lang), STATUS_STYLE)

    def summary(self, game: Game) -> None:
        """All that is needed to tell the game, and to play it again."""
        lang = self._staging.lang
        self.line("")
        self.board(game)
        self.line(f"{story.outcome(game, lang)} {story.reason(game, lang)}", STATUS_STYLE)
        if game.x_name or game.o_name:
            self.line(story.title(game, lang))
        if game.moves:
            self.line(" ".join(game.moves), Style(dim=True))

    def keys(self, *keys: KeyHelp) -> None:
        self.line(", ".join(f"{key}: {action}" for key, action in keys))

    def line(self, text: str, style: Style = PLAIN) -> None:
        text = (ascii_text(text) if self._staging.ascii else text).strip()
        if not width(text):
            self._screen.console.line()
            return
        canvas = Canvas((min(width(text), MAX_SIZE[0]), 1))
        canvas.write(0, 0, text, style)
        self._screen.print(canvas.frame())

    def _print(self, frame: Frame) -> None:
        self._screen.print(next(in_ascii([frame])) if self._staging.ascii else frame)


def play_plain(match: Match, lines: Iterable[str], printer: Printer) -> None:
    """Play until `lines` end or ask to quit, or until a game ends and no rematch is asked for."""
    words, entries = printer.words, _entries(lines)
    if match.has_human:
        printer.keys(words.typed_move, words.undo, words.hint, words.quit)
    _print_turns(match, printer)
    for typed in entries:
        entry = in_latin(typed)
        entry = _COMMANDS.get(entry, entry)
        if entry == "q" or (match.state.game_over and entry not in ("r", "u")):
            return
        try:
            if entry == "h":
                printer.line(words.advice.format(cell=CELL_NAMES[match.hint()]))
                continue
            if entry == "u":
                match.undo()
            elif entry == "r":
                match.rematch()
            else:
                match.move(spelled_cell(entry if len(entry) == 2 else typed, words))
        except RefusedError as refusal:
            printer.line(str(refusal))
        else:
            _print_turns(match, printer)


def _entries(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield from re.findall(r"[^\s,\ufeff]+", line.partition("#")[0])


def _print_turns(match: Match, printer: Printer) -> None:
    """The board as it stands, and after each move that the computers then make."""
    printer.turn(match.game)
    while match.computer_to_move:
        match.computer_move()
        printer.turn(match.game)
    if match.state.game_over:
        if len(match.games) > 1:
            printer.line(match.score)
        if match.has_human:
            printer.keys(printer.words.rematch, printer.words.quit)
