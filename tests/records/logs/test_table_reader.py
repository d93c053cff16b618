import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text

GAMES = [Game(("B2", "A1", "C3")), Game(("C1", "A2"))]


def read(text, **options):
    return list(scan_text(text, ReadOptions(**options), "log.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "moves\nB2 A1 C3\nC1 A2",
        'ID,Moves\n1,"4,0,8"\n2,"[2, 3]"',
        'id,moves\n1,"[(1, 1), (0, 0), (2, 2)]"\n2,"[{""row"": 0, ""col"": 2}, {""cell"": 3}]"',
        "Friday's games\n\nid; MOVES\n-;-\n1; B2, A1, C3\n;\n2; C1, A2\nTotal;5",
        "moves,move1,move2,move3,move4\n3,4,0,8.0,?\n2,2,3,,",
        "0,1,2,3,4,5,6,7,8\n4,0,8,,,,,,\n2,3,,,,,,,",
        "Move 2\tMove 1\tMove 3\n1\t5\t9\n4\t3",
        "game,row,col\n1,1,1\n1,0,0\n1,2,2\ngame,row,col\n2,0,2\n2,1,0",
        "episode,cell\nb,B2\na,C1\nb,A1\na,A2\nb,C3",
        "match,cell\n1,B2\n,A1\n,C3\n2,C1\n,A2",
        "game_id,step,action,game_over\n1,2,8,1\n1,0,4,0\n2,0,2,0\n1,1,0,0\n2,1,3,1",
        "UUID,GameNumber,MovePlayer,MoveRow,MoveCol\n"
        "u,1,1,1,1\nu,1,2,0,0\nu,1,1,2,2\nv,1,1,0,2\nv,1,2,1,0",
    ],
)
def test_ways_to_tabulate_two_games(text):
    assert read(text) == GAMES


def test_facts_may_stand_in_any_row_of_a_game():
    (game,) = read("game,X,cell,player,winner\ng7,a,B2,O,\ng7,,A1,X,draw")
    assert (game.id, game.x_name, game.first) == ("g7", "a", "O")
    assert game.warnings[0].kind == "labelled a draw, but unfinished"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,moves\n1,B2 B2", "line 2, column 2 (moves), move 2: B2 is already taken"),
        ("id,moves\n1,B2,A1", "line 2: the row has 3 fields, but the header 2; put quotes"),
        ("moves,winner\nB2,A1", "line 2, column 1 (moves): the moves run into the next field"),
        ("id,moves\n1", "line 2: the row ends before its moves"),
        ('id,moves\n1,"B2\n2,A1', "line 2: a quote is opened and never closed"),
        ("move1,move2,move3\nB2,,A1", "line 2, column 2 (move2): '' is not a move"),
        ("row,col\n0,0\n\n0,7", "line 4, column 1 (row): 0,7 is off the board"),
        ("player,cell\na,A1\nb,A2\nc,A3", "line 4, column 1 (player): 'c' would be a third"),
        ("4,0,8\n1,2,3", "try per_line=True"),
    ],
)
def test_an_error_has_its_place_and_cause(text, message):
    assert message in read(text)[0].message


def test_a_column_called_move_may_only_count():
    (game,) = read("move,x,y\n0,1,1\n1,0,0\n2,2,2\n3,0,2")
    assert game.warnings[0].kind == "cells that count up"


def test_rows_without_a_header_are_games_with_per_line():
    assert read("4,0,8\n2,3,", per_line=True) == GAMES
