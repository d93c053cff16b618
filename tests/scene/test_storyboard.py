import re

import pytest
from samples import DRAW, REFERENCE, inked

from tictactoe_cli import show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.game.game import Forfeit, Game


def storyboard(moves, **options):
    (frame,) = show(moves, storyboard=True, **options)
    return frame


def test_each_move_has_a_board_with_its_number_and_caption():
    game = Game(("C1", "A3"), start="X...O...X", captions=((2, "A fork: A2 and B3"),))
    frame = storyboard(game, size=(24, 1), ascii=True)
    assert [line.rstrip() for line in frame.text.split("\n")[-10:]] == [
        "   2. X A3",
        "+=A=+=B=+=C=+",
        "1 X |   | O |",
        "+===+===+===+",
        "2>  | O |   |",
        "+===+===+===+",
        "3 X |>  | X |",
        "+===+===+===+",
        "   A fork:",
        "  A2 and B3",
    ]
    assert re.findall(r"Start|O to move|\d\. . ..", frame.text) == [
        "Start",
        "O to move",
        "1. O C1",
        "2. X A3",
    ]


@pytest.mark.parametrize(
    ("columns", "rows"), [(80, [3, 3, 3]), (120, [3, 3, 3]), (140, [5, 4]), (25, [1] * 9)]
)
def test_boards_stand_in_even_rows_within_the_width(columns, rows):
    frame = storyboard(DRAW, size=(columns, 30))
    assert [line.count("╔") for line in frame.text.split("\n") if "╔" in line] == rows
    assert frame.size[0] <= columns
    assert re.findall(r"\d\. [XO] (..)", frame.text) == DRAW.split()


def test_the_last_board_tells_the_result():
    won = storyboard(REFERENCE, lang="uk", x_name="Left", overlay="threats")
    assert "7. X B3 · Переміг X!" in won.text
    assert "X Left  проти  O" in won.text
    assert inked(won, "green")
    forfeited = storyboard(Game(("B2",), forfeit=Forfeit("O", "B2", "taken")))
    assert "O forfeits: tried B2, which is taken" in " ".join(forfeited.text.split())


def test_values_say_whose_they_are_and_advice_is_whole():
    frame = storyboard("B2 B1", size=(25, 1), overlay="values", annotate=True)
    assert "2. O B1 · X to move" in frame.text
    assert "O B1 throws away a draw; better was A1" in " ".join(frame.text.split())


def test_a_position_alone_is_one_board():
    frame = storyboard(Game(start="XXXOO...."))
    assert (frame.text.split("\n")[0].strip(), frame.size) == ("X wins!", (25, 14))


def test_a_storyboard_too_tall_for_a_frame_is_refused():
    game = Game(tuple(DRAW.split()), captions=tuple((n, "word " * 56) for n in range(10)))
    assert storyboard(game).text.count("word") == 560
    with pytest.raises(OptionError, match="wider"):
        show(game, storyboard=True, size=(30, 30))


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.txt"])
def test_the_flag_gives_a_still_in_each_format(ttt, name):
    assert ", still, " in ttt("render", "--moves", DRAW, "--storyboard", "-o", name).stderr
