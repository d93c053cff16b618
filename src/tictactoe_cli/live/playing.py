"""The game on a whole screen.

The match is always up to date, and the screen plays the part of its show that belongs to the last
move. So a key never waits for an animation: the part that it starts takes over.
"""

from dataclasses import replace

from ..animations.options import ShowOptions
from ..animations.placing import rest_ms
from ..animations.show import parts
from ..frames.canvas import Canvas
from ..frames.frame import Frame, Size
from ..frames.timing import at_speed, held
from ..game.rules import CELL_NAMES, free_cells
from ..scene import story
from ..scene.layout import BoardLayout
from ..scene.stage import NOTE_STYLE, STATUS_STYLE, Stage
from ..sinks.terminal.playhead import Playhead
from .keys import ARROWS, Click, Key
from .match import Match, RefusedError
from .overlay import Span, cell_at, draw_aside, draw_cursor, draw_prompt
from .spelling import Speller
from .words import WORDS, KeyHelp

_CENTRE = 4
# An Enter this soon after a typed cell belongs to it.
_ENTER_SECONDS = 2.0


class LiveGame:
    """An `Activity` for the loop."""

    def __init__(self, match: Match, staging: ShowOptions, speed: float) -> None:
        self._match, self._staging, self._speed = match, staging, speed
        self._words = WORDS[staging.lang]
        self._speller = Speller(self._words)
        self._cursor = _CENTRE
        self._notice = ""
        self._typed_at: float | None = None
        self.done = False

    @property
    def deadline(self) -> float | None:
        return None if self._playhead.finished else self._playhead.deadline

    def begin(self, now: float) -> None:
        self._play(now)

    def advance(self, now: float, size: Size) -> None:
        if size != self._staging.size:
            self._staging = replace(self._staging, size=size)
            self._play(self._playhead.start, self._finale, at_rest=self._playhead.finished)
        self._playhead.advance(now)
        while self._playhead.finished and self._start_next_part():
            self._playhead.advance(now)

    def press(self, key: Key, now: float) -> None:
        typed_at, self._typed_at = self._typed_at, None
        if key == "enter" and typed_at is not None and now - typed_at < _ENTER_SECONDS:
            return
        self._notice = ""
        try:
            self._obey(key, now)
        except RefusedError as refusal:
            self._notice = str(refusal)

    def picture(self) -> Frame:
        canvas, ascii = Canvas.over(self._playhead.frame), self._staging.ascii
        if self._finale and not self._playhead.finished:
            draw_aside(canvas, self._words.skip, ascii)
            return canvas.frame()
        if self._match.has_human and (free := free_cells(self._match.state)):
            draw_cursor(canvas, self._layout, self._cursor, self._cursor in free, ascii)
        draw_prompt(canvas, self._news(), self._keys(), ascii)
        return canvas.frame()

    def _play(self, start: float, finale: bool = False, *, at_rest: bool = False) -> None:
        """Start the part for the last move, or the finale."""
        self._layout = BoardLayout.for_screen(*self._staging.size)
        self._finale = finale
        *_, last_move, ending = parts(self._match.game, self._staging)
        # The show holds its last frame, where we have a prompt to offer or a move to make.
        frames = held(ending, 0) if finale else held(last_move, rest_ms(Stage(self._layout)))
        # Made ahead, while the board is at rest, so that a key skips them without delay.
        self._playhead = Playhead(list(at_speed(frames, self._speed)), start)
        if at_rest:
            self._playhead.finish()

    def _start_next_part(self) -> bool:
        start = self._playhead.deadline
        if self._match.computer_to_move:
            self._match.computer_move()
            self._play(start)
        elif self._match.state.game_over and not self._finale:
            self._notice = self._speller.half = ""
            self._play(start, finale=True)
        else:
            return False
        return True

    def _obey(self, key: Key, now: float) -> None:
        match = self._match
        if key in ("q", "r", "u", "h", "backspace", "escape"):
            self._speller.half = ""
        if key == "q":
            self.done = True
        elif key == "r":
            match.rematch()
            self._cursor = _CENTRE
            self._play(now)
        elif self._finale and not self._playhead.finished:
            self._playhead.finish()
        elif key == "u":
            self._cursor = match.undo()
            self._play(now, at_rest=True)
        elif self._finale:
            raise RefusedError(self._words.over)
        elif match.state.game_over:
            # The second half of a double click, or of a move typed ahead, must not skip the ending.
            if key in (" ", "escape", "enter"):
                self._play(now, finale=True, at_rest=True)
        elif not match.has_human:
            raise RefusedError(self._words.computers_play)
        elif key == "h":
            self._hurry_computer(now)
            self._cursor = match.hint()
            self._notice = self._words.advice.format(cell=CELL_NAMES[self._cursor])
        elif (cell := self._chosen_cell(key, now)) is not None:
            self._cursor = cell
            self._hurry_computer(now)
            if not match.state.game_over:
                match.move(cell)
                self._play(now)

    def _chosen_cell(self, key: Key, now: float) -> int | None:
        """The cell that `key` plays, if it does more than prepare a move."""
        if isinstance(key, Click):
            self._speller.half = ""
            return cell_at(self._layout, *key)
        if key in ARROWS:
            self._speller.half = ""
            (row, column), (right, down) = divmod(self._cursor, 3), ARROWS[key]
            self._cursor = 3 * min(max(row + down, 0), 2) + min(max(column + right, 0), 2)
        elif key == "enter":
            return None if self._speller.request else self._cursor
        elif key not in (" ", ",", "backspace", "escape"):
            self._typed_at = now
            return self._speller.press(key)
        return None

    def _hurry_computer(self, now: float) -> None:
        if self._match.computer_to_move:
            self._match.computer_move()
            self._play(now)

    def _news(self) -> list[Span]:
        match, lang = self._match, self._staging.lang
        news = [(self._notice or self._speller.request, NOTE_STYLE)]
        if self._finale or (len(match.games) > 1 and not news[0][0]):
            news.append((match.score, STATUS_STYLE))
        if self._layout.status_row == self._layout.size[1] - 1 and not news[0][0]:
            news.insert(0, (story.status(match.state, lang), STATUS_STYLE))  # the prompt covers it
        return news

    def _keys(self) -> list[KeyHelp]:
        words, match = self._words, self._match
        if self._finale:
            return [words.undo] * match.has_human + [words.rematch, words.quit]
        return [words.move, words.undo, words.hint] * match.has_human + [words.quit]
