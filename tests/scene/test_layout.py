import pytest
from samples import FRAME_CHARS, inked

from tictactoe_cli import show
from tictactoe_cli.scene.layout import BoardLayout


@pytest.mark.parametrize(
    ("screen", "cell"),
    [
        ((80, 30), (17, 7)),
        ((58, 27), (17, 7)),
        ((57, 27), (13, 5)),
        ((80, 24), (13, 5)),
        ((80, 20), (7, 3)),
        ((16, 9), (3, 1)),
        ((15, 9), (0, 0)),
    ],
)
def test_the_largest_cell_that_fits(screen, cell):
    assert BoardLayout.for_screen(*screen).cell_size == cell


@pytest.mark.parametrize("size", [(80, 30), (58, 27), (30, 16)])
def test_the_obstacles_are_the_frame_that_is_drawn(size):
    (frame,) = show("", size=size)
    drawn = {point for point, cell in inked(frame).items() if cell.char in FRAME_CHARS}
    assert BoardLayout.for_screen(*size).frame_obstacles == drawn


def test_a_small_board():
    *_, last = show("B2 A1 C3", size=(30, 16), x_name="Easy")
    assert [line.rstrip() for line in last.text.split("\n")] == [
        "       A       B       C",
        "   ╔═══════╦═══════╦═══════╗",
        "   ║ ▄▀▀▀▄ ║       ║       ║",
        " 1 ║ █   █ ║       ║       ║",
        "   ║ ▀▄▄▄▀ ║       ║       ║",
        "   ╠═══════╬═══════╬═══════╣",
        "   ║       ║ ▀▄ ▄▀ ║       ║",
        " 2 ║       ║   █   ║       ║",
        "   ║       ║ ▄▀ ▀▄ ║       ║",
        "   ╠═══════╬═══════╬═══════╣",
        "   ║       ║       ║ ▀▄ ▄▀ ║",
        " 3 ║       ║       ║   █   ║",
        "   ║       ║       ║ ▄▀ ▀▄ ║",
        "   ╚═══════╩═══════╩═══════╝",
        "           O to move",
        "         X Easy  vs  O",
    ]
