import pytest
from samples import DOUBLE_LINE, O_WINS, REFERENCE, between, inked

from tictactoe_cli import show
from tictactoe_cli.scene.layout import BoardLayout


def green_cells(frame):
    origin = BoardLayout.for_screen(*frame.size).cell_origin
    return {
        cell for cell in range(9) if (origin(cell)[0] + 1, origin(cell)[1]) in inked(frame, "green")
    }


@pytest.mark.parametrize(
    ("moves", "cells"),
    [(REFERENCE, {6, 7, 8}), (O_WINS, {2, 4, 6}), (DOUBLE_LINE, {0, 2, 4, 6, 8})],
)
def test_every_winning_cell_flashes_three_times(moves, cells):
    frames = between(list(show(moves, size=(16, 9))), "highlight", "falling")
    assert list(map(green_cells, frames)) == [cells, set(), cells, set(), cells]
    assert all(on.duration_ms + off.duration_ms > 1000 / 3 for on, off in (frames[:2], frames[2:4]))


def test_calm_lights_the_line_once():
    (frame,) = between(list(show(REFERENCE, size=(16, 9), calm=True)), "highlight", "dissolve")
    assert green_cells(frame) == {6, 7, 8}
