"""A mark is typed in, row by row from the top."""

from collections.abc import Iterator

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.frame import TICK_MS, Frame
from ..game.rules import CELL_NAMES, letter
from ..scene.board import picture_in
from ..scene.marks import MARK_STYLES
from ..scene.stage import Stage

MOVE_MS = 750


def place(before: GameState, cell: int, stage: Stage, number: int) -> Iterator[Frame]:
    """Type the mark of the player to move into `cell`. `rest_ms` of the move's time then remain."""
    mark = before.current_mark
    marker: str | None = f"move {number}: {letter(mark)} {CELL_NAMES[cell]}"
    canvas = stage.board(before)
    x, top = stage.layout.cell_origin(cell)
    columns, rows = stage.layout.cell_size
    for y in range(top, top + rows) if stage.overlay else ():
        canvas.write(x, y, " " * columns)  # what an overlay said of the free cell
    for y, line in enumerate(picture_in(stage.layout, mark) or [""], top):
        canvas.stamp(x, y, [line], MARK_STYLES[mark])
        yield canvas.frame(TICK_MS, marker)
        marker = None


def rest_ms(stage: Stage) -> int:
    return MOVE_MS - TICK_MS * max(stage.layout.cell_size[1], 1)
