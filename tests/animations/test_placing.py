import pytest
from samples import between, inked, length_ms
from tic_tac_toe_3x3.logic.models import Mark

from tictactoe_cli import Style, show
from tictactoe_cli.scene.layout import BoardLayout
from tictactoe_cli.scene.marks import get_symbol


def test_a_mark_appears_row_by_row_from_the_top():
    *typing, rest = between(list(show("C1 A1")), "move 1: X C1", "move 2: O A1")
    left, top = BoardLayout.for_screen(80, 30).cell_origin(2)
    assert len(typing) == 7
    for rows, frame in enumerate(typing, 1):
        cell = [line[left : left + 17] for line in frame.text.split("\n")[top : top + 7]]
        assert cell == get_symbol(Mark.CROSS)[:rows] + [" " * 17] * (7 - rows)
    assert {cell.style for cell in inked(rest, "red").values()} == {Style("red", bold=True)}
    assert "O to move" in rest.text


@pytest.mark.parametrize("size", [(80, 30), (80, 24), (30, 16), (16, 9), (12, 1)])
def test_a_move_takes_three_quarters_of_a_second(size):
    frames = list(show("C1 A1", size=size, first="O"))
    assert length_ms(between(frames, "move 1: O C1", "move 2: X A1")) == 750
