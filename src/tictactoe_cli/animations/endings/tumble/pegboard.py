"""The picture at each step. From back to front: trails, sparks, the board, its pegs, the marks."""

from collections import deque
from collections.abc import Sequence
from math import floor
from random import Random
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ....frames.frame import Frame
from ....frames.style import Cell, Style
from ....game.rules import marks_on, winning_cells
from ....scene.layout import BoardLayout
from ....scene.marks import MARK_STYLES, WINNING_STYLE
from ...fade import FADING_STYLES
from ..kit.board_pieces import BoardPieces, Piece
from ..kit.sketch import EPSILON, Sketch
from .flights import Flight, FlightPlanner, Throw, pegs_of, place_of
from .lights import PEG_STEPS, Strike, Trail, draw_peg, draw_twinkle
from .spinning_marks import SHRINK_STEPS, shrinking

_WAVE_STEPS, _FLASH_STEPS = 7, 3
_PEGS_GO = 13  # steps into the fade, when the lines have gone
FADE_STEPS = _PEGS_GO + _WAVE_STEPS + PEG_STEPS


class _Flying(NamedTuple):
    start: int
    flight: Flight
    style: Style
    trail: Trail


class Pegboard:
    """A flight is planned only when it is due, so that a live show never waits for all of them."""

    def __init__(
        self,
        state: GameState,
        layout: BoardLayout,
        board: Frame,
        throws: Sequence[Throw],
        rng: Random,
        ascii: bool,
    ) -> None:
        self._layout, self._rng, self._ascii = layout, rng, ascii
        self._marks, self._won = marks_on(state), winning_cells(state)
        self._o_has_won = state.winner == Mark.NAUGHT
        self._scene = scene = BoardPieces(state, layout, board)
        self._planner = FlightPlanner(layout, throws, rng)
        self._waiting = deque(throws)
        self._flying: list[_Flying] = []
        self._strikes: list[tuple[int, Strike]] = []

        self._reach = 16 * scene.scale  # about from one peg to the next
        # The pegs come and go in a wave from the winning line.
        wave = _WAVE_STEPS / scene.reach(scene.focus)
        pegs = map(place_of, pegs_of(layout))
        self._pegs = {peg: floor(wave * abs(peg - scene.focus) + EPSILON) for peg in pegs}
        self._walls = [p for p in scene.pieces if p.dots and p.place not in self._pegs]
        self._pieces = [(piece, self._fade_delay(piece)) for piece in scene.pieces]
        self._board = self._drawn_board()

    def is_empty(self, step: int) -> bool:
        ends = (start + len(flight) for start, flight, *_ in self._flying)
        return not self._waiting and step >= max(ends)

    def picture(self, step: int, faded: int = -1) -> Frame:
        """Call it for each step in turn. `faded` counts the steps since the fade began."""
        if self._waiting and step >= self._waiting[0].steps.start - SHRINK_STEPS:
            self._launch(self._waiting.popleft())
        strikes = [(step - start, strike) for start, strike in self._strikes if start <= step]
        sketch, sparks = self._new_sketch(), self._new_sketch()
        for flying in self._flying:
            flying.trail.draw(sketch, step - flying.start - SHRINK_STEPS)
        for age, strike in strikes:
            strike.draw_sparks(sparks, age)
        for place, delay in self._pegs.items():
            age = step - delay if faded < 0 else faded - _PEGS_GO - delay
            draw_twinkle(sparks, place, self._reach, age, is_ring=self._o_has_won)
        sketch.cover(sparks)

        sketch.cover(self._board if faded < 0 else self._drawn_board(faded))
        for age, strike in strikes:
            strike.draw_glow(sketch, age + max(faded, 0))  # twice as fast in the fade
        for place, delay in self._pegs.items():
            draw_peg(sketch, place, step - delay, _PEGS_GO + delay + PEG_STEPS - faded)
        for age, strike in strikes:
            strike.draw_flash(sketch, age)
        for flying in self._flying:
            _draw_mark(sketch, flying, step - flying.start)
        return sketch.frame()

    def _new_sketch(self) -> Sketch:
        return Sketch(self._layout.size, self._ascii)

    def _fade_delay(self, piece: Piece) -> int:
        """The lines fade first where they are furthest from a peg, so the pegs are left alone."""
        across, down = (abs(at % 1 - 0.5) for at in self._scene.in_cells(piece.place))
        return floor(2 * _WAVE_STEPS * min(across, down) + EPSILON) if piece.dots else 0

    def _drawn_board(self, faded: int = -1) -> Sketch:
        sketch = self._new_sketch()
        for piece, delay in self._pieces:
            if faded < delay:
                piece.draw(sketch)
            elif (shade := (faded - delay) // 3) < len(FADING_STYLES):
                sketch.letter(piece.place, Cell(piece.cell.char, FADING_STYLES[shade]))
        return sketch

    def _launch(self, throw: Throw) -> None:
        mark, start = self._marks[throw.cell], throw.steps.start
        style = WINNING_STYLE if throw.cell in self._won else MARK_STYLES[mark]
        flight = self._planner.plan(throw)
        trail = Trail([moment.middle for moment in flight], 0.3 * self._reach, style.fg, self._rng)
        for step, moment in enumerate(flight, start):
            if moment.peg:
                strike = Strike(place_of(moment.peg), self._walls, self._reach, style.fg, self._rng)
                self._strikes.append((step, strike))
        self._strikes.sort(key=lambda timed: timed[0])

        shapes = shrinking(mark, self._layout.cell_size, self._ascii)
        crouch = [flight[0]._replace(shape=shape) for shape in shapes]
        self._flying.append(_Flying(start - len(crouch), crouch + flight, style, trail))
        self._pieces = [
            (piece, delay)
            for piece, delay in self._pieces
            if piece.dots or self._scene.cell_at(piece.place) != throw.cell
        ]
        self._board = self._drawn_board()


def _draw_mark(sketch: Sketch, flying: _Flying, age: int) -> None:
    """It is brighter as it springs, and just after a strike."""
    if age >= len(flying.flight):
        return
    recent = flying.flight[: age + 1][-_FLASH_STEPS:]
    column, row, shape, *_ = recent[-1]
    style = flying.style
    if age < SHRINK_STEPS or any(moment.peg for moment in recent):
        style = style._replace(fg=f"bright_{style.fg}")
    sketch.stamp(column, row, shape.lines, style)
