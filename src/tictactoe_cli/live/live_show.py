"""The part of a game's show that belongs to its last move, played by the clock."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from ..animations.banner import banner
from ..animations.finale import has_banner, highlight_and_ending
from ..animations.monochrome import with_win_reversed
from ..animations.options import ShowOptions
from ..animations.show import parts, stage_for
from ..animations.turn import rest_ms
from ..frames.changes import blank_rows
from ..frames.frame import Frame
from ..frames.moment import POSTER_MARKER
from ..game.game import Game
from ..sinks.terminal.playhead import Playhead
from ..timeline.timing import at_speed, held

_ROWS_FOR_A_GAP = 9


class LiveShow:
    """Frames are made as they fall due, and a skip makes none of those that it passes."""

    def __init__(self, options: ShowOptions, speed: float, *, colour: bool) -> None:
        self.options, self.speed, self._colour = options, speed, colour
        self.in_finale = self.at_banner = False

    @property
    def is_placing(self) -> bool:
        """Whether the last mark is still being drawn."""
        return not self.in_finale and self.playhead.frame.marker != POSTER_MARKER

    def move(self, game: Game, start: float, *, at_rest: bool = False) -> None:
        """The last move of `game`, and the pause after it."""
        *_, last_move, _ = parts(_unnamed(game), self.options)
        # The show holds its last frame, where we have a prompt to offer or a move to make.
        self._play(held(last_move, rest_ms(stage_for(game, self.options).layout)), start, at_rest)
        self.in_finale = self.at_banner = False
        self._restart_part: Callable[..., None] = partial(self.move, game)

    def finale(
        self, game: Game, headline: str, verdict: str, start: float, *, at_rest: bool = False
    ) -> None:
        """The ending, then a banner, with `headline` and `verdict` in place of the result."""
        game = _unnamed(game)
        frames: Iterable[Frame] = highlight_and_ending(stage_for(game, self.options), self.options)
        if not game.states[-1].game_over:  # a forfeit or a puzzle, where the board stays as it is
            frames = list(parts(game, self.options)[-2])[-1:]
        self.at_banner = False
        if has_banner(game, self.options):
            frames = chain(() if at_rest else frames, self._banner(game, headline, verdict))
        self._play(held(frames, 0), start, at_rest)
        self.in_finale = True
        self._restart_part = partial(self.finale, game, headline, verdict)

    def redraw(self) -> None:
        """Make the same part anew, after a change of `options`."""
        self._restart_part(self.playhead.start, at_rest=self.playhead.finished)

    def _banner(self, game: Game, headline: str, verdict: str) -> Iterator[Frame]:
        """A row lower than in the show, where its letters would touch the scoreboard."""
        self.at_banner = True
        columns, rows = self.options.size
        gap = blank_rows((columns, 1 if rows >= _ROWS_FOR_A_GAP else 0))
        stage = stage_for(game, replace(self.options, size=(columns, rows - len(gap))))
        for frame in banner(stage, calm=self.options.calm, words=headline, status=verdict):
            yield replace(frame, rows=(*gap, *frame.rows))

    def _play(self, frames: Iterable[Frame], start: float, at_rest: bool) -> None:
        frames = frames if self._colour else with_win_reversed(frames)
        self.playhead = Playhead(at_speed(frames, self.speed), start)
        if at_rest:
            self.playhead.finish()


def _unnamed(game: Game) -> Game:
    """The scoreboard has the names."""
    return replace(game, x_name=None, o_name=None)
