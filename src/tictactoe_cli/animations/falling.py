"""The marks let go one after another, and tumble down through the board."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from tic_tac_toe_3x3.logic.models import GameState, Mark

from ..frames.canvas import Canvas
from ..frames.frame import TICK_MS, Frame
from ..frames.style import Style
from ..game.rules import marks_on, winning_cells
from ..scene.board import bare_board
from ..scene.layout import BoardLayout
from ..scene.marks import FULL_CELL, MARK_STYLES, WINNING_STYLE
from .fade import fade
from .physics import TICK, FallingObject, PhysicsEngine
from .sprites import get_rotation_frames, rotation_phases

if TYPE_CHECKING:
    from rich.console import Console

CASCADE_DELAY = 0.15

_TURNS_A_SECOND = {Mark.CROSS: (1.4, 2.2), Mark.NAUGHT: (0.8, 1.25)}
_TRAIL_SHADES = "▒░"
_STRUCK_FLOOR = Style(bold=True)
# Rows from the top of the board to the bottom of the screen, at the speeds that physics is set for.
_USUAL_DROP = 30


@dataclass
class TrailPoint:
    """Where a mark was drawn `age` ticks ago. Its after-image goes once that exceeds `max_age`."""

    x: int
    y: int
    age: int = 0
    max_age: int = len(_TRAIL_SHADES)
    picture: tuple[str, ...] = field(default=(), repr=False)


@dataclass
class FallingSymbolData:
    falling: FallingObject
    mark: Mark
    frames: tuple[list[str], ...]
    start_delay: float = 0.0
    trail: list[TrailPoint] = field(default_factory=list)
    winning: bool = False

    @property
    def style(self) -> Style:
        return WINNING_STYLE if self.winning else MARK_STYLES[self.mark]


class FallingSymbolsAnimation:
    """The fall of the marks of `game_state`. Iterate over it for frames, or `run` it live."""

    def __init__(
        self,
        game_state: GameState,
        console: Console | None,
        board_layout: BoardLayout,
        *,
        rng: Random | None = None,
    ) -> None:
        self._console = console
        self._layout = board_layout
        rng = rng or Random(0)
        height = board_layout.size[1]
        scale = max(
            board_layout.cell_size[1] / FULL_CELL[1], (height - board_layout.top) / _USUAL_DROP
        )
        self.physics = PhysicsEngine(board_layout.frame_obstacles, height, scale=scale, rng=rng)
        self.physics.kick *= board_layout.cell_size[0] / FULL_CELL[0]

        marks = marks_on(game_state) if board_layout.has_board else {}
        winners = winning_cells(game_state)
        self.objects = [
            self._waiting(marks[cell], cell, index * CASCADE_DELAY, cell in winners, rng)
            for index, cell in enumerate(sorted(marks, key=lambda cell: (cell in winners, cell)))
        ]

    def run(self) -> None:
        """Play the fall on the console, then fade out what is left of the board."""
        from ..sinks.terminal.play import play

        play(self._with_fade(), console=self._console)

    def _with_fade(self) -> Iterator[Frame]:
        for frame in self:
            yield frame
        yield from fade(frame)

    def __iter__(self) -> Iterator[Frame]:
        board = Canvas.over(bare_board(self._layout))
        standing = set(self.physics.obstacles)
        bodies = [symbol.falling for symbol in self.objects]
        for tick in count():
            for x, y in standing - self.physics.obstacles:
                board.write(x, y, " ")
            standing &= self.physics.obstacles
            yield self._draw(board.frame()).frame(TICK_MS, None if tick else "falling")
            if not any(symbol.falling.active or symbol.trail for symbol in self.objects):
                return
            for symbol in self.objects:
                _leave_trail(symbol, self.physics)
                if round(symbol.start_delay / TICK) <= tick:
                    symbol.falling.held = False
            self.physics.step(bodies)

    def _waiting(
        self, mark: Mark, cell: int, delay: float, winning: bool, rng: Random
    ) -> FallingSymbolData:
        size = self._layout.cell_size
        x, y = self._layout.cell_origin(cell)
        phases = rotation_phases(mark, size)
        spin = rng.uniform(*_TURNS_A_SECOND[mark]) * len(phases) * rng.choice((-1, 1))
        body = FallingObject(
            x, y, angular_velocity=spin, held=True, phases=phases, lane=range(x, x + size[0])
        )
        frames = get_rotation_frames(mark, size)
        return FallingSymbolData(body, mark, frames, round(delay, 3), winning=winning)

    def _draw(self, board: Frame) -> Canvas:
        canvas = Canvas.over(board)
        for age in range(len(_TRAIL_SHADES), 0, -1):
            for symbol in self.objects:
                for point in symbol.trail:
                    if point.age == age:
                        shade = _after_image(point.picture, age)
                        canvas.stamp(point.x, point.y, shade, Style(symbol.style.fg, dim=True))
        for x, y in self.physics.opening:
            canvas.write(x, y, board.rows[y][x].char, _STRUCK_FLOOR)
        for symbol in self.objects:
            if symbol.falling.active:
                x, y, shape = self.physics.drawn(symbol.falling)
                canvas.stamp(x, y, shape.lines, symbol.style)
        return canvas


def _leave_trail(symbol: FallingSymbolData, physics: PhysicsEngine) -> None:
    body = symbol.falling
    if body.active and not body.held:
        x, y, shape = physics.drawn(body)
        symbol.trail.append(TrailPoint(x, y, picture=shape.lines))
    for point in symbol.trail:
        point.age += 1
    symbol.trail = [point for point in symbol.trail if point.age <= point.max_age]


@cache
def _after_image(picture: tuple[str, ...], age: int) -> list[str]:
    return [re.sub("[^ ]", _TRAIL_SHADES[age - 1], line) for line in picture]
