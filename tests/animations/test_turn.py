import pytest
from samples import inked

from tictactoe_cli import show
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.perfect_play import Blunder
from tictactoe_cli.scene import game_text

CORNER = Game(("C1", "A3"), start="X...O...X")


def markers(frames):
    return [frame.marker for frame in frames if frame.marker]


def test_the_show_of_a_position_starts_from_its_board():
    frames = list(show(CORNER))
    assert markers(frames) == ["start", "move 1: O C1", "move 2: X A3", "board"]
    assert frames[0].rows == frame_at(show("A1 B2 C3")).rows


@pytest.mark.parametrize(
    ("position", "moves", "expected"),
    [
        ("XXXOO....", "A1 A2 B1 B2 C1", "board highlight falling fade banner"),
        ("OXXXXOOOX", "B2 A1 C3 A3 A2 C2 B1 B3 C1", "board dissolve fade banner"),
    ],
)
def test_a_finished_position_gets_its_ending(position, moves, expected):
    frames = list(show(Game(start=position)))
    assert markers(frames) == expected.split()
    assert frames[-1] == frame_at(show(moves), "end")


def test_blunders_count_from_the_position():
    assert CORNER.blunders == [Blunder(1, "O", "C1", "draw", "B1", CORNER.start)]
    assert "O C1 throws away" in frame_at(show(CORNER, annotate=True), "after move 1").text


def test_a_position_is_described_without_an_order_of_moves():
    game = Game(("C1",), start="X...O...X", captions=((0, "Which cell?"), (1, "Wrong")))
    assert game_text.title(game, "uk") == "Позиція в хрестиках-нуликах"
    assert game_text.description(game, "en") == (
        "Tic-tac-toe position: X on A1, C3; O on B2. Which cell? O C1 (Wrong). X to move"
    )


@pytest.mark.parametrize(
    ("size", "options", "advice"),
    [
        ((38, 15), {}, "O B1 throws away a draw; better was A1"),
        ((30, 17), {}, "O B1 throws away a draw; better was A1"),
        ((28, 15), {}, "O B1? Better was A1"),
        ((28, 15), {"lang": "uk", "ascii": True}, "O B1? Krashche bulo A1"),
        ((16, 11), {"lang": "uk"}, "O B1? Краще було A1"),
        ((16, 9), {}, "B1? A1!"),
    ],
)
def test_advice_is_wrapped_or_shortened_and_never_cut_off(size, options, advice):
    frame = frame_at(show("B2 B1 A1", size=size, annotate=True, **options), "after move 2")
    assert "".join(cell.char for cell in inked(frame, "yellow").values()) == advice.replace(" ", "")
