"""The game on a whole screen: what each key does, and when each part of the show begins.

The match is always up to date, and the screen plays the part of its show that belongs to the last
move. So a key never waits for an animation: the part that it starts takes over.
"""

from dataclasses import replace

from ..frames.frame import Frame, Size
from ..player.keys import Click, Key
from .cell_input import CellInput
from .commands import Controls, SaveGif
from .live_show import LiveShow
from .match import GameMatch, Lineup, Phase, RefusedError
from .puzzle_match import PuzzleMatch
from .review import Review
from .screen_view import ScreenView

# An Enter this soon after a typed cell belongs to it, and so does a digit after a d.
_ENTER_SECONDS, _DIGIT_SECONDS = 2.0, 1.0
_COLUMN_SECONDS = 1.0  # for which a 2 waits to see whether it is the start of 2b
_DOUBLE_CLICK_SECONDS = 0.4
# How often we look whether a bot has moved, and how long a key that needs its move waits for it.
_POLL_SECONDS, _BOT_WAIT_SECONDS = 0.03, 0.5
_DISMISSING = (" ", "escape", "enter")


class ScreenGame(Controls):
    """An `Activity` for the player's loop."""

    def __init__(self, match: GameMatch, save_gif: SaveGif, show: LiveShow) -> None:
        super().__init__(match, save_gif)
        self._show, self._view = show, ScreenView(match, show)
        self._now, self._saving = 0.0, False
        self._typed_at: float | None = None
        self._last_click: tuple[float, Key] | None = None
        self._lineup_before: tuple[float, Lineup] | None = None
        self._digit_due = 0.0

    @property
    def mode(self) -> Phase:
        if self._view.review:
            return Phase.REVIEW
        is_ending = self._show.in_finale and not self._show.playhead.finished
        return Phase.ENDING if is_ending and self.match.mode is Phase.OVER else self.match.mode

    @property
    def deadline(self) -> float | None:
        deadline = self._picture_deadline
        if self._view.input.has_digit:
            return self._digit_due if deadline is None else min(deadline, self._digit_due)
        return deadline

    @property
    def _picture_deadline(self) -> float | None:
        if self._saving:
            return self._now
        if self._view.review:
            return self._view.review.deadline
        if not self._show.playhead.finished:
            return self._show.playhead.deadline
        return self._now + _POLL_SECONDS if self.match.computer_to_move else None

    def begin(self, now: float) -> None:
        self._now = now
        self.show_board()

    def advance(self, now: float, size: Size) -> None:
        self._view.resize(size)
        self._finish_saving()
        if self._view.input.has_digit and now >= self._digit_due:
            self._now = now
            self._play_digit()
        if self._view.review:
            self._view.review.advance(now)
        self._show.playhead.advance(now)
        while not self.match.bot_is_thinking() and self._start_next_part():
            self._show.playhead.advance(now)
        self._now = now

    def press(self, key: Key, now: float) -> None:
        self._now, view = now, self._view
        self._finish_saving()
        typed_at, self._typed_at = self._typed_at, None
        if view.input.has_digit and self._ends_digit(key):
            self._play_digit()
            if key == "enter":
                return
        if key == "enter" and typed_at is not None and now - typed_at < _ENTER_SECONDS:
            return
        if isinstance(key, Click):
            key = self._key_under(key)
        # Nothing is played unseen.
        if not view.panes.layout.has_board and key != "q":
            return
        was_helping, view.is_helping, view.notice = view.is_helping, False, ""
        if was_helping and (key in ("?", *_DISMISSING) or isinstance(key, Click)):
            return
        try:
            self._dispatch(key)
        except RefusedError as refusal:
            self.say(str(refusal))

    def picture(self) -> Frame:
        return self._view.picture(self.prompt_keys(), self.help_keys())

    def hint(self) -> None:
        if self.match.has_human:
            self._hurry_computer()
        super().hint()

    def strength(self) -> None:
        self._lineup_before = self._now, self.match.lineup
        super().strength()

    def save(self) -> None:
        self._skip_ending()
        self._view.notice, self._saving = self.words.saving, True

    def rematch(self) -> None:
        self._view.review, self._view.input = None, CellInput(self.words)
        super().rematch()

    def review(self) -> None:
        self._skip_ending()
        review = Review(self.match.game, self._show.options.lang, self._now, self._show.speed)
        self._view.review = None if self._view.review else review

    def help(self) -> None:
        self._view.is_helping = True

    def say(self, text: str) -> None:
        self._view.notice = text

    def show_board(self, *, at_rest: bool = False) -> None:
        # Numbered, the moves of a refutation can still be followed when it has ended.
        is_refuting = isinstance(self.match, PuzzleMatch) and self.match.is_refuting
        self._show.options = replace(self._show.options, overlay=["numbers"] * is_refuting)
        self._show.move(self.match.game, self._now, at_rest=at_rest)

    def point_at(self, cell: int) -> None:
        self._view.input.cursor = cell

    def _key_under(self, click: Click) -> Key:
        """The key in the prompt, or else the click. A double click presses no second key."""
        key, last = self._view.key_at(click), self._last_click
        self._last_click = self._now, key
        is_second = last and self._now - last[0] < _DOUBLE_CLICK_SECONDS and last[1] != key
        return click if is_second and last and isinstance(last[1], str) else key

    def _dispatch(self, key: Key) -> None:
        view, mode = self._view, self.mode
        self._undo_mistyped_d(key)
        command = self.find(key) if isinstance(key, str) and len(key) == 1 else None
        if key == "d" and view.input.has_digit:  # the second half of "2d"
            command = None
        # In an ending and a review, a command that does not apply is a key like any other.
        if command and (mode in command.modes or mode not in Phase.ENDING | Phase.REVIEW):
            view.input.typed = ""
            self.carry_out(command)
        elif view.review:
            view.review.press(key)
            view.review = None if key == "escape" else view.review
        elif mode in Phase.PLAYING | Phase.SOLVING:
            self._play(key)
        elif not self._show.playhead.finished:
            # The second half of a double click, or of a move typed ahead, must not skip the ending.
            if self._show.in_finale or key in _DISMISSING:
                self._skip_ending()
        elif mode is Phase.ANSWERED and key in (" ", "enter"):
            self.next()
        else:
            raise self.refusal()

    def _undo_mistyped_d(self, key: Key) -> None:
        """A player who types "d2" has missed the board, and does not want another opponent."""
        before, self._lineup_before = self._lineup_before, None
        is_digit = isinstance(key, str) and key.isdigit()
        if before and is_digit and self._now - before[0] < _DIGIT_SECONDS:
            self.match.lineup, self._view.input.typed = before[1], "d"

    def _play(self, key: Key) -> None:
        panes = self._view.panes
        if not self.match.has_human:
            raise RefusedError(self.words.computers_play)
        if isinstance(key, Click):
            key = Click(key.x, key.y - panes.show_top)
        elif len(key) == 1 and key not in " ,":
            self._typed_at, self._digit_due = self._now, self._now + _COLUMN_SECONDS
        if (cell := self._view.input.press(key, panes.layout)) is not None:
            self._move(cell)

    def _ends_digit(self, key: Key) -> bool:
        """Whether `key` shows that the digit before it stands alone. A letter may be a column."""
        if isinstance(key, str) and len(key) == 1:
            return key.isdigit() or (key != "d" and self.find(key) is not None)
        return key not in ("backspace", "escape")

    def _play_digit(self) -> None:
        try:
            self._move(self._view.input.take_digit())
        except RefusedError as refusal:
            self.say(str(refusal))

    def _move(self, cell: int) -> None:
        self.point_at(cell)
        self._hurry_computer()
        if not self.match.is_over:
            self.match.move(cell)
            self.show_board()

    def _start_next_part(self) -> bool:
        """Begin what follows a part that has ended, if anything does."""
        match, show = self.match, self._show
        if not show.playhead.finished or show.in_finale:
            return False
        self._now = max(self._now, show.playhead.deadline)
        if match.computer_to_move:
            self._hurry_computer()
        elif match.is_over:
            self._view.notice = self._view.input.typed = ""
            show.finale(match.game, match.headline, match.verdict, self._now)
        else:
            return False
        return True

    def _hurry_computer(self) -> None:
        match = self.match
        if match.computer_to_move and not match.bot_is_thinking(_BOT_WAIT_SECONDS):
            match.computer_move()
            self.show_board(at_rest=bool(match.game.forfeit))

    def _skip_ending(self) -> None:
        match = self.match
        while match.computer_to_move:  # the rest of a refutation
            match.computer_move()
        self._show.finale(match.game, match.headline, match.verdict, self._now, at_rest=True)

    def _finish_saving(self) -> None:
        """Write the GIF, now that the word "Saving" has been drawn."""
        if self._saving:
            self._saving = False
            super().save()
