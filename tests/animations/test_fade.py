from itertools import pairwise

import pytest
from samples import DRAW, REFERENCE, between, inked

from tictactoe_cli import show


@pytest.mark.parametrize("moves", [REFERENCE, DRAW])
def test_the_board_fades_to_a_blank_frame(moves):
    frames = between(list(show(moves)), "fade", "banner")
    assert len(frames) > 5
    assert all(inked(after).keys() <= inked(before).keys() for before, after in pairwise(frames))
    assert inked(frames[3], "bright_black")
    assert not inked(frames[-1])
