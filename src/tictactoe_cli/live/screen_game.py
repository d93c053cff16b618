"""The game on a whole screen: what each key does, and what is shown.

The match is always up to date, and the screen plays the part of its show that belongs to the last
move. So a key never waits for an animation: the part that it starts takes over.
"""

from dataclasses import replace

from ..frames.ascii import in_ascii
from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import Style
from ..frames.text_writer import NOTE_STYLE, QUIET_STYLE, STATUS_STYLE, TextWriter
from ..game.rules import free_cells, letter
from ..player.keys import Click, Key
from ..player.prompt import KeyHelp, draw_prompt
from ..scene.marks import POINTER_STYLE, corners, style_of
from .cell_input import CellInput
from .commands import BY_KEY, Mode, SaveGif, Session
from .help_card import draw_help
from .live_show import LiveShow
from .match import Match, RefusedError
from .panes import Panes
from .review import Review
from .scoreboard import draw_scoreboard

# An Enter this soon after a typed cell belongs to it, and so does a digit after a d.
_ENTER_SECONDS, _DIGIT_SECONDS = 2.0, 1.0
_DISMISSING = (" ", "escape", "enter")


class ScreenGame(Session):
    """An `Activity` for the player's loop."""

    def __init__(self, match: Match, save_gif: SaveGif, show: LiveShow) -> None:
        super().__init__(match, save_gif)
        self._show, self._input = show, CellInput(self.words)
        self._lay_out(show.options.size)
        self._review: Review | None = None
        self._now, self._notice = 0.0, ""
        self._helping = self._saving = False
        self._typed_at: float | None = None
        self._players_before: tuple[float, dict[str, str]] | None = None

    @property
    def mode(self) -> Mode:
        if self._review:
            return Mode.REVIEW
        is_ending = self._show.in_finale and not self._show.playhead.finished
        return Mode.ENDING if is_ending else super().mode

    @property
    def deadline(self) -> float | None:
        if self._saving:
            return self._now
        if self._review:
            return self._review.deadline
        playhead = self._show.playhead
        return None if playhead.finished else playhead.deadline

    def begin(self, now: float) -> None:
        self._show.move(self.match.game, now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._panes.size:
            self._lay_out(size)
            self._show.redraw()
        self._finish_saving()
        if self._review:
            self._review.advance(now)
        self._show.playhead.advance(now)
        while self._show.playhead.finished and self._start_next_part():
            self._show.playhead.advance(now)

    def press(self, key: Key, now: float) -> None:
        self._now = now
        self._finish_saving()
        typed_at, self._typed_at = self._typed_at, None
        if key == "enter" and typed_at is not None and now - typed_at < _ENTER_SECONDS:
            return
        self._notice = ""
        was_helping, self._helping = self._helping, False
        if was_helping and (key in ("?", *_DISMISSING) or isinstance(key, Click)):
            return
        try:
            self._dispatch(key)
        except RefusedError as refusal:
            self.say(str(refusal))

    def picture(self) -> Frame:
        panes, options = self._panes, self._show.options
        show = self._review.picture(options) if self._review else self._board()
        writer = TextWriter(panes.around(show), options.ascii)
        if panes.above:
            draw_scoreboard(writer, self.match)
        news = [self._news()]
        if panes.below == 2:
            writer.centre(panes.size[1] - 2, [news.pop()])
        if panes.below:
            draw_prompt(writer, [part for part in news if part[1] != QUIET_STYLE], self._keys())
        if self._helping:
            draw_help(writer, self.words.help_title, [*self.words.ways_to_move, *self.help_keys()])
        return in_ascii(writer.canvas.frame()) if options.ascii else writer.canvas.frame()

    def hint(self) -> None:
        if self.match.has_human:
            self._hurry_computer(self._now)
        super().hint()

    def strength(self) -> None:
        self._players_before = self._now, dict(self.match.players)
        super().strength()

    def save(self) -> None:
        self._skip_ending()
        self._notice, self._saving = self.words.saving, True

    def rematch(self) -> None:
        self._review, self._input = None, CellInput(self.words)
        super().rematch()

    def review(self) -> None:
        self._skip_ending()
        review = Review(self.match.game, self._show.options.lang, self._now, self._show.speed)
        self._review = None if self._review else review

    def help(self) -> None:
        self._helping = True

    def say(self, text: str) -> None:
        self._notice = text

    def show_board(self, *, at_rest: bool = False) -> None:
        self._show.move(self.match.game, self._now, at_rest=at_rest)

    def point_at(self, cell: int) -> None:
        self._input.cursor = cell

    def _dispatch(self, key: Key) -> None:
        self._undo_mistyped_d(key)
        command = BY_KEY.get(key) if isinstance(key, str) else None
        if key == "d" and self._input.typed.isdigit():  # the second half of "2d"
            command = None
        # In an ending and a review, a command that does not apply is a key like any other.
        if command and self.mode in command.modes | Mode.PLAYING | Mode.OVER:
            self._input.typed = ""
            self.obey(command)
        elif self._review:
            self._review.press(key)
            self._review = None if key == "escape" else self._review
        elif self.mode is Mode.PLAYING:
            self._play(key)
        elif self.mode is Mode.OVER and self._show.in_finale:
            raise RefusedError(self.words.over)
        # The second half of a double click, or of a move typed ahead, must not skip the ending.
        elif self.mode is Mode.ENDING or key in _DISMISSING:
            self._skip_ending()

    def _undo_mistyped_d(self, key: Key) -> None:
        """A player who types "d2" has missed the board, and does not want another opponent."""
        before, self._players_before = self._players_before, None
        is_digit = isinstance(key, str) and key.isdigit()
        if before and is_digit and self._now - before[0] < _DIGIT_SECONDS:
            self.match.players, self._input.typed = before[1], "d"

    def _play(self, key: Key) -> None:
        if not self.match.has_human:
            raise RefusedError(self.words.computers_play)
        if isinstance(key, Click):
            key = Click(key.x, key.y - self._panes.above)
        elif len(key) == 1 and key not in " ,":
            self._typed_at = self._now
        if (cell := self._input.press(key, self._panes.layout)) is not None:
            self.point_at(cell)
            self._hurry_computer(self._now)
            if not self.match.is_over:
                self.match.move(cell)
                self.show_board()

    def _lay_out(self, size: Size) -> None:
        self._panes = Panes.for_screen(size)
        self._show.options = replace(self._show.options, size=self._panes.layout.size)

    def _start_next_part(self) -> bool:
        match, start = self.match, self._show.playhead.deadline
        if match.computer_to_move:
            self._hurry_computer(start)
        elif match.is_over and not self._show.in_finale:
            self._notice = self._input.typed = ""
            self._show.finale(match.game, match.verdict, start)
        else:
            return False
        return True

    def _hurry_computer(self, now: float) -> None:
        if self.match.computer_to_move:
            self.match.computer_move()
            self._show.move(self.match.game, now)

    def _skip_ending(self) -> None:
        self._show.finale(self.match.game, self.match.verdict, self._now, at_rest=True)

    def _finish_saving(self) -> None:
        """Write the GIF, now that the word "Saving" has been drawn."""
        if self._saving:
            self._saving = False
            super().save()

    def _board(self) -> Frame:
        """The show's frame, with the cursor and with whose turn it is."""
        match, layout, cursor = self.match, self._panes.layout, self._input.cursor
        canvas = Canvas.over(self._show.playhead.frame)
        if match.has_human and layout.has_board and (free := free_cells(match.state)):
            # Around a mark the corners are small, so as not to touch it.
            lines = corners(layout.cell_size, small=cursor not in free)
            canvas.stamp(*layout.cell_origin(cursor), lines, POINTER_STYLE)
        # While a mark is being drawn, the turn is still its player's.
        shown = match.game.states[-2 if self._show.is_placing else -1]
        if match.you and not shown.game_over:
            mark = letter(shown.current_mark)
            turn = self.words.your_turn, STATUS_STYLE
            if mark != match.you:
                turn = self.words.thinking.format(name=match.name(mark)), QUIET_STYLE
            TextWriter(canvas, self._show.options.ascii).replace_rows(layout.status_row, [turn])
        return canvas.frame()

    def _news(self) -> tuple[str, Style]:
        match, show = self.match, self._show
        if notice := self._notice or self._input.request:
            return notice, NOTE_STYLE
        if self._review:
            return self._review.news, NOTE_STYLE
        if match.verdict and not (show.is_placing or show.at_banner):
            return match.verdict, style_of(match.game.result)
        is_new = match.has_human and len(match.games) == 1 and len(match.game.moves) < 2
        return self.words.how_to_move * is_new, QUIET_STYLE

    def _keys(self) -> list[KeyHelp]:
        words, keys = self.words, self.prompt_keys()
        if self._review:
            return [words.step, *(words.back if key[0] == "v" else key for key in keys)]
        if self.mode is Mode.PLAYING:
            return [words.move] * self.match.has_human + keys
        return keys if self._show.playhead.finished else [words.skip]
