"""Logs of boards, in tables, JSON and drawn text."""

import json

import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text

BOARDS = ["....X....", "O...X....", "O...X...X", "..X......", "..XO....."]
GAMES = [Game(("B2", "A1", "C3")), Game(("C1", "A2"))]


def read(text, name="log", **reading):
    return list(scan_text(text, ReadOptions(**reading), name))


def cells(board, x, o, blank):
    return [{"X": x, "O": o, ".": blank}[sign] for sign in board]


def grid(row):
    return [row[:3], row[3:6], row[6:]]


def joined(row, delimiter=","):
    return delimiter.join(map(str, row))


SHAPES = {
    "nine columns": lambda rows: "\n".join(map(joined, rows)),
    "and a label": lambda rows: "\n".join(joined([*row, 1], ";") for row in rows),
    "under a header": lambda rows: "\n".join(
        ["Games", "player,1,2,3,4,5,6,7,8,9", *(joined([1, *row]) for row in rows)]
    ),
    "backwards": lambda rows: "\n".join(
        [joined(f"c{n}" for n in range(8, -1, -1)), *(joined(row[::-1]) for row in rows)]
    ),
    "a list in a column": lambda rows: "\n".join(["n,Feld", *(f'7,"{row}"' for row in rows)]),
    "lists": json.dumps,
    "lines": lambda rows: "\n".join(json.dumps({"state": grid(row)}) for row in rows),
    "nine keys": lambda rows: json.dumps([dict(enumerate(row)) for row in rows]),
    "games": lambda rows: json.dumps({"games": [{"history": rows[:3]}, {"boards": rows[3:]}]}),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "signs", [("X", "O", ""), ("x", "o", "b"), (1, -1, 0), (2.0, 1.0, 0.0), (1, 0, -1)], ids=str
)
def test_ways_to_log_two_games(shape, signs):
    assert read(SHAPES[shape]([cells(board, *signs) for board in BOARDS])) == GAMES


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n---\n", "\nNext move:\n"])
def test_drawn_boards(between):
    assert read(between.join("\n".join(grid(board)) for board in BOARDS)) == GAMES


def test_text_between_boards_is_heeded_or_counted():
    (game,) = read("Round 3\nof 5\nPlayer 1: Ann\nX../.../...\nXO./.../...\nXO./.../...\nDraw")
    assert (game.x_name, game.moves) == ("Ann", ("A1", "B1"))
    assert [str(warning) for warning in game.warnings] == [
        "line 1: 'Round 3' is skipped as text, with 1 more line",
        "line 4, column 1: 1 repeated board skipped",
        "the record says 'Draw', but the replay says unfinished",
    ]


def test_boards_that_do_not_follow_are_positions():
    won, middle, broken, unreachable = read(
        "board,turn\nXXXOO....,\nXO.......,O\nXO......,\nXX.......,", "log.csv"
    )
    assert (won, middle) == (Game(start="XXXOO...."), Game(first="O", start="XO......."))
    assert (broken.place, unreachable.place) == ("line 4", "line 5")


@pytest.mark.parametrize(
    ("header", "first", "second", "starter"),
    [
        ("player", "O", "X", "O"),
        ("Spieler", "O", "X", "O"),
        ("to_move", "O", "X", "X"),
        ("winner", "O", "O", "X"),
        ("player", "1", "2", "X"),
    ],
)
def test_a_column_may_settle_which_number_is_x(header, first, second, starter):
    (game,) = read(f"{header},board\n{first},000010000\n{second},200010000")
    assert (game.moves, game.first) == (("B2", "A1"), starter)


def test_a_number_is_the_same_mark_in_the_whole_file():
    first, second = read("board\n000020000\n000010000", "log.csv")
    assert (first.first, second.first) == ("X", "O")


def test_the_move_beside_the_last_board_is_not_lost():
    (game,) = read("state,action,player\n.........,5,Ann\n....X....,1,Bo\nO...X....,9,Ann")
    assert game == Game(("B2", "A1", "C3"), x_name="Ann", o_name="Bo")


def test_beside_boards_a_column_of_moves_may_only_count():
    rows = zip([1, 1, 1, 2, 2], [1, 2, 3, 1, 2], BOARDS, strict=True)
    mixed = sorted(map(joined, rows), key=lambda row: row[2])
    assert read("\n".join(["game,move,board", *mixed])) == GAMES


def test_a_board_beside_moves_is_the_start_only_if_none_is_on_it():
    assert read('{"board": "XO.......", "moves": ["A1", "B1"]}') == [Game(("A1", "B1"))]
    assert read('{"board": "XO.......", "moves": ["C1"]}') == [Game(("C1",), start="XO.......")]


def test_small_numbers_stay_moves_where_they_can_be():
    assert len(read("[[0, 1, 2], [1, 0, 2], [2, 1, 0]]")) == 3
    _, stubborn = read("[4, 0]\n[0, 0, 0, 0, 0, 0, 0, 0, 0]", "log.jsonl", on_illegal="forfeit")
    assert stubborn.forfeit.attempt == "A1"
