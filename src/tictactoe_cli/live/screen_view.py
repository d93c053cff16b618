"""What the whole screen shows: the scoreboard, the board, a notice and the prompt."""

from dataclasses import replace

from ..frames.ascii import in_ascii
from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import Style
from ..frames.text_writer import NOTE_STYLE, QUIET_STYLE, STATUS_STYLE, TextWriter, spelled
from ..frames.wrapping import wrapped
from ..game.rules import CELL_NAMES, free_cells
from ..player.keys import Click, Key
from ..player.prompt import KeyHelp, draw_help, draw_prompt
from ..scene import game_text
from ..scene.board import colour_walls
from ..scene.layout import LEAST_COLUMNS, LEAST_ROWS
from ..scene.marks import POINTER_STYLE, WINNING_STYLE, corners, style_of
from .cell_input import CellInput
from .live_show import LiveShow
from .match import HUMAN, GameMatch, Phase
from .panes import Panes
from .puzzle_match import PuzzleMatch
from .review import Review
from .scoreboard import draw_scoreboard

_ARROW_NAMES = {"←": "left", "→": "right"}


class ScreenView:
    def __init__(self, match: GameMatch, show: LiveShow) -> None:
        self._match, self._words, self._show = match, match.words, show
        self.input = CellInput(match.words)
        self.review: Review | None = None
        self.notice, self.is_helping = "", False
        self._clickable: dict[Click, str] = {}
        self._lay_out(show.options.size)

    def resize(self, size: Size) -> None:
        if size != self.panes.size:
            self._lay_out(size)
            self._show.redraw()

    def key_at(self, click: Click) -> Key:
        """The key that the prompt last showed there, or else the click itself."""
        key = self._clickable.get(click, "")
        return _ARROW_NAMES.get(key, key) if len(key) == 1 else click

    def picture(self, commands: list[KeyHelp], every_command: list[KeyHelp]) -> Frame:
        """`commands` are those of the moment, and `every_command` is for the help."""
        panes, options, words = self.panes, self._show.options, self._words
        if not panes.layout.has_board:
            return self._too_small()
        show = self.review.picture(options) if self.review else self._board()
        writer = TextWriter(panes.around(show), options.ascii)
        if panes.above:
            draw_scoreboard(writer, panes.margin, self._match)
        news, self._clickable = [self._news()], {}
        if panes.below == 2:
            writer.centre(panes.prompt_row - 1, [news.pop()])
        if panes.below:
            news = [part for part in news if part[1] != QUIET_STYLE]
            self._clickable = draw_prompt(writer, panes.prompt_row, news, self._keys(commands))
        if self.is_helping:
            title = words.help_title if self._match.mode in Phase.GAME else words.puzzle_help_title
            draw_help(writer, title, [*words.ways_to_move, *every_command])
        return in_ascii(writer.canvas.frame()) if options.ascii else writer.canvas.frame()

    def _lay_out(self, size: Size) -> None:
        self.panes = Panes.for_screen(size)
        self._show.options = replace(self._show.options, size=self.panes.layout.size)

    def _too_small(self) -> Frame:
        (columns, rows), ascii = self.panes.size, self._show.options.ascii
        lines = wrapped(
            spelled(self._words.too_small.format(LEAST_COLUMNS, LEAST_ROWS), ascii), columns
        )
        writer = TextWriter(Canvas((columns, rows)), ascii)
        writer.replace_rows(max(rows - len(lines), 0) // 2, *([(x, NOTE_STYLE)] for x in lines))
        return writer.canvas.frame()

    def _board(self) -> Frame:
        """The show's frame, with the cursor, the computer's last move and whose turn it is."""
        match, show, layout = self._match, self._show, self.panes.layout
        canvas = Canvas.over(show.playhead.frame)
        if match.has_human and match.mode in Phase.PLAYING | Phase.SOLVING:
            # Around a mark the corners are small, so as not to touch it.
            is_taken = self.input.cursor not in free_cells(match.state)
            lines = corners(layout.cell_size, small=is_taken)
            canvas.stamp(*layout.cell_origin(self.input.cursor), lines, POINTER_STYLE)
        if mark := self._computer_that_moved():
            colour_walls(canvas, layout, CELL_NAMES.index(match.game.moves[-1]), style_of(mark))
        # While a mark is being drawn, the turn is still its player's.
        shown = match.game.states[-2 if show.is_placing else -1]
        if not match.game.forfeit and (status := match.status(shown)):
            is_thinking = match.mode is Phase.PLAYING and match.player_of(shown) != HUMAN
            line = [(status, QUIET_STYLE if is_thinking else STATUS_STYLE)]
            TextWriter(canvas, show.options.ascii).replace_rows(layout.status_row, line)
        return canvas.frame()

    def _computer_that_moved(self) -> str | None:
        """Its mark, if a human is now to answer its move."""
        match, moves = self._match, self._match.game.moves
        is_answering = moves and match.you and not (match.is_over or match.computer_to_move)
        return match.game.mover(len(moves) - 1) if is_answering else None

    def _news(self) -> tuple[str, Style]:
        match, show, words = self._match, self._show, self._words
        if notice := self.notice or self.input.request:
            return notice, NOTE_STYLE
        if self.review:
            return self.review.news, NOTE_STYLE
        reason = game_text.reason(match.game, show.options.lang)
        if reason and reason.partition(":")[0] not in show.playhead.frame.text:
            return reason, NOTE_STYLE  # a banner leaves out one that is too long
        if match.verdict and not show.at_banner:
            if isinstance(match, PuzzleMatch):
                return match.verdict, NOTE_STYLE if match.is_refuting else WINNING_STYLE
            if not show.is_placing:
                return match.verdict, style_of(match.game.result)
        if len(match.games) == 1 and match.has_human and not (match.human_has_moved or reason):
            return words.how_to_move, QUIET_STYLE
        if mark := self._computer_that_moved():
            name = match.name(mark) if match.mode is Phase.PLAYING else mark
            return words.played.format(name=name, cell=match.game.moves[-1]), QUIET_STYLE
        return "", QUIET_STYLE

    def _keys(self, commands: list[KeyHelp]) -> list[KeyHelp]:
        match, words = self._match, self._words
        if self.review:
            return [*words.steps, *(words.back if key[0] == "v" else key for key in commands)]
        if match.mode in Phase.PLAYING | Phase.SOLVING:
            return [words.move] * match.has_human + commands
        is_ending = match.mode is Phase.OVER and not self._show.playhead.finished
        return [words.skip] if is_ending else commands
