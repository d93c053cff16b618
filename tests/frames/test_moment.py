import pytest
from samples import REFERENCE, inked

from tictactoe_cli import Frame, show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.moment import frame_at

MARKERS = [None, "build: all", None, None, "test", "lunch", None, "after lunch", "test", None]
FRAMES = [Frame.from_ansi(str(n), (1, 1), 50, marker) for n, marker in enumerate(MARKERS)]


@pytest.mark.parametrize(
    ("at", "number"),
    [
        ("after build", 3),
        ("after build: all", 3),
        ("after test", 4),
        ("after lunch", 7),
        ("after after lunch", 7),
    ],
)
def test_after_a_marker_is_the_last_frame_before_the_next(at, number):
    assert frame_at(iter(FRAMES), at) is FRAMES[number]


def test_after_a_move_is_the_board_at_rest():
    moves = REFERENCE.split()
    frames = list(show(moves))
    for count in range(1, len(moves) + 1):
        assert frame_at(frames, f"after move {count}").rows == frame_at(show(moves[:count])).rows
    assert inked(frame_at(frames, "after highlight"), "green")
    assert frame_at(frames, "after banner") is frames[-1]


def test_after_an_unknown_marker_lists_the_known():
    with pytest.raises(OptionError, match="unknown marker 'move 2'; choose from 'start', 'move 1"):
        frame_at(show("B2"), "after move 2")
