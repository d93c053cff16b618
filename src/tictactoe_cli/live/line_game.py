"""The game line by line, for a pipe or a terminal that cannot show frames."""

import re
from collections.abc import Iterable

from ..errors import TttError
from ..game.rules import letter
from ..player.keys import in_latin
from ..records.options import ReadOptions
from ..records.reading import as_game
from ..records.text.notation import to_record
from ..scene import game_text
from .cell_input import parse_cell
from .commands import Controls, SaveGif
from .line_output import Printer
from .match import GameMatch, Phase, RefusedError
from .puzzle_match import PuzzleMatch
from .review import findings
from .scoreboard import players, puzzle_lines, score_line

# A comment, or else a caption, a position with its label, or a word.
_ENTRY = re.compile(r"#.*|(\{[^}\r\n]*\}?|board:\s*[^\s,#{]+|[^\s,\ufeff#{]+)", re.IGNORECASE)
_POSITION = re.compile(r"board:.*|[xo0._-]{3}(/?[xo0._-]{3}){2}", re.IGNORECASE)


class LineGame(Controls):
    def __init__(self, match: GameMatch, save_gif: SaveGif, printer: Printer) -> None:
        super().__init__(match, save_gif)
        self._printer = printer

    def play(self, lines: Iterable[str]) -> None:
        """Play until `lines` end or ask to quit, or until a game ends and they go on with moves."""
        if self.match.has_human:
            if self.mode in Phase.GAME:
                self.say("".join(text for text, _ in players(self.match)))
            self._printer.keys(self.words.typed_move, *self.prompt_keys())
        self.show_board()
        for entry in (entry for line in lines for entry in _ENTRY.findall(line) if entry):
            try:
                self._enter(entry)
            except (RefusedError, TttError) as refusal:
                self.say(str(refusal))
            if self.done:
                return

    def _enter(self, entry: str) -> None:
        match, latin = self.match, in_latin(entry)
        if command := self.find(latin):
            self.carry_out(command)
        elif entry.startswith("{"):
            match.update(
                captions=as_game(f"{to_record(match.game)} {entry}", ReadOptions()).captions
            )
            self._printer.caption(match.game)
        elif self.mode is Phase.OVER:
            self.quit()
        elif self.mode is Phase.ANSWERED:
            raise self.refusal()
        elif _POSITION.fullmatch(entry) and self.mode is Phase.PLAYING:
            record = f"board: {entry.rpartition(':')[2]}"
            match.set_up(as_game(record, ReadOptions(first=match.game.first)).start)
            self.show_board()
        else:
            match.move(parse_cell(latin if len(entry) == 2 else entry, self.words))
            self.show_board()

    def review(self) -> None:
        for finding in findings(self.match.game, self._printer.lang):
            self.say(finding)

    def help(self) -> None:
        for key in (self.words.typed_move, *self.help_keys()):
            self._printer.keys(key)

    def say(self, text: str) -> None:
        self._printer.line(text)

    def show_board(self, *, at_rest: bool = False) -> None:
        """Print it, and again after each move that the computers then make."""
        match = self.match
        if isinstance(match, PuzzleMatch) and not match.game.moves:
            self.say("")
            self.say("".join(text for text, _ in puzzle_lines(match, ascii=True)[0]))
        self._print_turn()
        while match.computer_to_move:
            match.computer_move()
            if not match.game.forfeit:
                self._print_turn()
        for news in filter(None, [game_text.reason(match.game, self._printer.lang), match.verdict]):
            self.say(news)
        if match.mode is Phase.OVER and len(match.games) > 1:
            self.say(score_line(match))
        if match.is_over and match.has_human:
            self._printer.keys(*self.prompt_keys())

    def _print_turn(self) -> None:
        """A log is clearer with marks than with "Your turn", but a name or a task is news."""
        match, state = self.match, self.match.state
        is_named = match.given_name(letter(state.current_mark)) and not match.computer_to_move
        is_news = is_named or self.mode in Phase.PUZZLE
        self._printer.turn(match.game, match.status(state) if is_news else "")
