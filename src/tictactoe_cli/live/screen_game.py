"""The game on a whole screen: what each key does, and what is shown.

The match is always up to date, and the screen plays the part of its show that belongs to the last
move. So a key never waits for an animation: the part that it starts takes over.
"""

from dataclasses import replace

from ..animations.options import ShowOptions
from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.style import Style
from ..frames.text_writer import Scribe
from ..game.rules import CELL_NAMES, free_cells, letter
from ..player.keys import Click, Stroke
from ..player.prompt import draw_help, draw_prompt
from ..scene.marks import style_of
from ..scene.stage import NOTE_STYLE, QUIET_STYLE, STATUS_STYLE
from .cell_input import CENTRE, Picker
from .live_show import LiveShow
from .match import Match, RefusedError
from .panes import Panes
from .review import Review
from .saving import Keeper, saved
from .scoreboard import draw_scoreboard
from .words import WORDS, KeyHelp

# An Enter this soon after a typed cell belongs to it, and so does a digit after a d.
_ENTER_SECONDS, _DIGIT_SECONDS = 2.0, 1.0
# Time for the word "Saving" to reach the screen, before the work begins.
_SAVING_SECONDS = 0.02
_COMMANDS = ("q", "r", "u", "h", "v", "s", "?")
_CLOSING = ("?", " ", "escape", "enter")


class LiveGame:
    """An `Activity` for the loop. `keep` saves a game as a GIF."""

    def __init__(
        self, match: Match, staging: ShowOptions, speed: float, keep: Keeper, *, colour: bool = True
    ) -> None:
        self._match, self._keep, self._speed = match, keep, speed
        self._words, self._ascii = WORDS[staging.lang], staging.ascii
        self._panes = Panes.for_screen(staging.size)
        self._show = LiveShow(replace(staging, size=self._panes.layout.size), speed, colour=colour)
        self._picker = Picker(self._words)
        self._review: Review | None = None
        self._notice = ""
        self._typed_at: float | None = None
        self._players_before: tuple[float, dict[str, str]] | None = None
        self._save_at: float | None = None
        self._helping = self.done = False

    @property
    def deadline(self) -> float | None:
        if self._save_at is not None:
            return self._save_at
        if self._review:
            return self._review.deadline
        playhead = self._show.playhead
        return None if playhead.finished else playhead.deadline

    def begin(self, now: float) -> None:
        self._show.move(self._match.game, now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._panes.size:
            self._resize(size)
        if self._save_at is not None and now >= self._save_at:
            self._save()
        if self._review:
            self._review.advance(now)
        self._show.playhead.advance(now)
        while self._show.playhead.finished and self._start_next_part():
            self._show.playhead.advance(now)

    def press(self, key: Stroke, now: float) -> None:
        if self._save_at is not None:
            self._save()
        typed_at, self._typed_at = self._typed_at, None
        if key == "enter" and typed_at is not None and now - typed_at < _ENTER_SECONDS:
            return
        self._notice = ""
        was_helping, self._helping = self._helping, False
        if was_helping and (key in _CLOSING or isinstance(key, Click)):
            return
        try:
            self._obey(key, now)
        except RefusedError as refusal:
            self._notice = str(refusal)

    def picture(self) -> Frame:
        panes = self._panes
        show = self._review.picture(self._show.staging) if self._review else self._board()
        pen = Scribe(panes.around(show), self._ascii)
        if panes.above:
            draw_scoreboard(pen, self._match, self._words)
        news = [self._news()]
        if panes.below == 2:
            pen.centre(panes.size[1] - 2, [news.pop()])
        if panes.below:
            draw_prompt(pen, [part for part in news if part[1] != QUIET_STYLE], self._keys())
        if self._helping:
            draw_help(pen, self._words)
        return pen.canvas.frame()

    def _resize(self, size: Size) -> None:
        show, start, at_rest = self._show, self._show.playhead.start, self._show.playhead.finished
        self._panes = Panes.for_screen(size)
        show.staging = replace(show.staging, size=self._panes.layout.size)
        if show.in_finale:
            show.finale(self._match.game, self._match.verdict, start, at_rest=at_rest)
        else:
            show.move(self._match.game, start, at_rest=at_rest)

    def _start_next_part(self) -> bool:
        match, start = self._match, self._show.playhead.deadline
        if match.computer_to_move:
            self._hurry_computer(start)
        elif match.state.game_over and not self._show.in_finale:
            self._notice = self._picker.speller.half = ""
            self._show.finale(match.game, match.verdict, start)
        else:
            return False
        return True

    def _obey(self, key: Stroke, now: float) -> None:
        match, show, speller = self._match, self._show, self._picker.speller
        self._mend_slip(key, now)
        if key in _COMMANDS:
            speller.half = ""
        if key == "q":
            self.done = True
        elif key == "?":
            self._helping = True
        elif key == "d" and not speller.half.isdigit():
            speller.half, self._players_before = "", (now, dict(match.players))
            self._notice = match.change_strength()
        elif key == "r":
            match.rematch()
            self._review, self._picker.cursor = None, CENTRE
            show.move(match.game, now)
        elif key == "s":
            self._skip_ending(now)
            self._notice, self._save_at = self._words.saving, now + _SAVING_SECONDS
        elif self._review:
            self._review.press(key)
            self._review = None if key in ("v", "escape") else self._review
        elif key == "v":
            self._skip_ending(now)
            self._review = Review(match.game, show.staging.lang, now, self._speed)
        elif show.in_finale and not show.playhead.finished:
            self._skip_ending(now)
        elif key == "u":
            self._picker.cursor = match.undo()
            show.move(match.game, now, at_rest=True)
        elif show.in_finale:
            raise RefusedError(self._words.over)
        elif not match.state.game_over:
            self._play(key, now)
        # The second half of a double click, or of a move typed ahead, must not skip the ending.
        elif key in (" ", "escape", "enter"):
            self._skip_ending(now)

    def _mend_slip(self, key: Stroke, now: float) -> None:
        """Who types "d2" has missed the board, and does not want another opponent."""
        before, self._players_before = self._players_before, None
        if before and now - before[0] < _DIGIT_SECONDS and isinstance(key, str) and key.isdigit():
            self._match.players, self._picker.speller.half = before[1], "d"

    def _play(self, key: Stroke, now: float) -> None:
        match, picker = self._match, self._picker
        if not match.has_human:
            raise RefusedError(self._words.computers_play)
        if key == "h":
            self._hurry_computer(now)
            picker.cursor = match.hint()
            self._notice = self._words.advice.format(cell=CELL_NAMES[picker.cursor])
            return
        if isinstance(key, Click):
            key = Click(key.x, key.y - self._panes.above)
        elif len(key) == 1 and key not in " ,":
            self._typed_at = now
        if (cell := picker.press(key, self._panes.layout)) is not None:
            picker.cursor = cell
            self._hurry_computer(now)
            if not match.state.game_over:
                match.move(cell)
                self._show.move(match.game, now)

    def _hurry_computer(self, now: float) -> None:
        if self._match.computer_to_move:
            self._match.computer_move()
            self._show.move(self._match.game, now)

    def _skip_ending(self, now: float) -> None:
        self._match.check_over()
        self._show.finale(self._match.game, self._match.verdict, now, at_rest=True)

    def _save(self) -> None:
        self._save_at = None
        self._notice = saved(self._match.game, self._keep, self._words)

    def _board(self) -> Frame:
        """The show's frame, with the cursor and with whose turn it is."""
        match, frame, layout = self._match, self._show.playhead.frame, self._panes.layout
        pen = Scribe(Canvas.over(frame), self._ascii)
        if match.has_human and (free := free_cells(match.state)):
            self._picker.draw_cursor(pen, layout, free)
        # While a mark is being drawn, the turn is still its player's.
        shown = match.game.states[-2 if self._show.is_placing else -1]
        if match.you and not shown.game_over:
            mark = letter(shown.current_mark)
            turn = self._words.your_turn, STATUS_STYLE
            if mark != match.you:
                turn = self._words.thinking.format(name=match.name(mark)), QUIET_STYLE
            pen.centre(layout.status_row, [turn])
        return pen.canvas.frame()

    def _news(self) -> tuple[str, Style]:
        match, show = self._match, self._show
        if notice := self._notice or self._picker.speller.request:
            return notice, NOTE_STYLE
        if self._review:
            return self._review.news, NOTE_STYLE
        if match.verdict and not (show.is_placing or show.at_banner):
            return match.verdict, style_of(match.game.result)
        is_new = match.has_human and len(match.games) == 1 and len(match.game.moves) < 2
        return self._words.how_to_move * is_new, QUIET_STYLE

    def _keys(self) -> list[KeyHelp]:
        words, match = self._words, self._match
        strength = [words.strength] * match.has_computer
        if self._review:
            keys = [words.save, words.rematch, words.back, words.step]
        elif not self._show.in_finale:
            keys = [words.move, words.undo, words.hint] * match.has_human + strength
        elif self._show.playhead.finished:
            keys = [words.undo] * match.has_human + strength
            keys += [words.save, words.review, words.rematch]
        else:
            return [words.skip]
        return [*keys, words.help, words.quit]
