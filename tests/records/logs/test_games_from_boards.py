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


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n---\n", "\nNext move:\n", "\nO to move\n"])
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


@pytest.mark.parametrize("row", ["{}{}{}", "{} {} {}", "{} {} {} "])
def test_spaces_for_blanks_without_rules(row):
    drawn = ("\n".join(row.format(*cells) for cells in grid(board)) for board in BOARDS)
    assert read("\n\n".join(drawn).replace(".", " ")) == GAMES


def test_a_transcript_has_one_warning_for_its_text_and_its_result_is_heeded():
    steps = (f"Player X\nMove {number}: {board}\n" for number, board in enumerate(BOARDS[:3]))
    first, second = read("".join(steps) + "Game over: Player O wins!\n" + "\n".join(BOARDS[3:]))
    assert [first, second] == GAMES
    assert [str(warning) for warning in first.warnings + second.warnings] == [
        "line 1: 'Player X' is skipped as text, with 2 more lines",
        "the record says 'Game over: Player O wins!', but the replay says unfinished",
    ]


def test_a_header_may_name_the_nine_columns_once():
    games = read("Board,Winner\nX,X,X,O,O, , , , ,X\nO,O,O,X,X, ,X, , ,O", "log.csv")
    assert [game.start for game in games] == ["XXXOO....", "OOOXX.X.."]


def test_boards_that_no_game_reaches_are_still_boards():
    header = joined(f"cell{number}" for number in range(9))
    rows = ["000000111", "000001222", "000011111", "000022111"]
    *errors, game = read("\n".join([header, *map(joined, rows)]), "log.csv")
    assert game.result != "unfinished"
    assert [error.cause.startswith("no game reaches ....") for error in errors] == [True] * 3


def test_a_larger_grid_is_called_so():
    (error,) = read("X . . .\n. O . .\n. . . .\n. . . X")
    assert "larger grid" in error.cause


def test_the_current_player_of_a_position_is_to_move():
    assert read('{"board": "XO.......", "currentPlayer": "O"}')[0].first == "O"


@pytest.mark.parametrize(
    ("board", "differs"),
    [("XO..X....", False), ("XO.......", False), ("210020000", False), ("X..OX....", True)],
)
def test_a_board_beside_moves_is_checked_against_them(board, differs):
    (game,) = read(json.dumps({"moves": [0, 1, 4], "board": board}))
    assert [warning.kind for warning in game.warnings] == ["board differs from the moves"] * differs


WORDS = "top_left top_center top_right middle_left center middle_right bottom_left bottom_center"
SQUARES = [
    f"{WORDS} bottom_right",
    f"{WORDS} bottom_right".replace("_", "-").replace(" ", "-square "),
    "TL TM TR ML MM MR BL BM BR",
    "UL UM UR ML C MR LL LM LR",
    "LT MT RT LM MM RM LB MB RB",
    "NW N NE W C E SW S SE",
    "upperLeft top upperRight left centre right lowerLeft bottom lowerRight",
    "A1 B1 C1 A2 B2 C2 A3 B3 C3",
    "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3",
    "x0y0 x1y0 x2y0 x0y1 x1y1 x2y1 x0y2 x1y2 x2y2",
    "s1 s2 s3 s4 s5 s6 s7 s8 s9",
]


@pytest.mark.parametrize("names", SQUARES)
@pytest.mark.parametrize("backwards", [False, True])
def test_named_squares_may_stand_in_any_order(names, backwards):
    squares = dict(sorted(zip(names.split(), "xxxo.o...", strict=True), reverse=backwards))
    row = dict(sorted({**squares, "kind": "won"}.items(), reverse=backwards))
    for text in (
        *(f"{joined(row, sign)}\n{joined(row.values(), sign)}" for sign in ",;\t|"),
        json.dumps(row),
        json.dumps({"board": squares}),
    ):
        assert read(text) == [Game(start="XXXO.O...")]
    for sign in ",;\t| ":
        text = f"{joined(squares, sign)}\n{joined(squares.values(), sign)}"
        assert read(text, "log.csv") == [Game(start="XXXO.O...")]


@pytest.mark.parametrize("names", ["00 01 02 10 11 12 20 21 22", "00 10 20 01 11 21 02 12 22"])
def test_two_bare_digits_name_squares_in_reading_order(names):
    header = joined(f"cell_{name}" for name in names.split())
    assert read(f"{header}\n{joined('xxxo.o...')}") == [Game(start="XXXO.O...")]


def test_a_header_that_names_only_some_squares_is_refused():
    (error,) = read(f"botom_right,{joined(WORDS.split())}\n{joined('.xxxo.o..')}")
    assert "not each of the nine" in error.cause


@pytest.mark.parametrize(
    ("draw", "place"),
    [
        (lambda rows: "/".join(rows), "line 5, column 9"),
        (lambda rows: "Move 1: " + "".join(rows), "line 5, column 15"),
        (lambda rows: "\n".join(rows), "line 11, column 1"),
        (lambda rows: "\n-+-+-\n".join(map("|".join, rows)).replace(".", " "), "line 17, column 1"),
        (
            lambda rows: "\n".join(
                f"{n} {' '.join(row)}" for n, row in zip("123", rows, strict=True)
            ),
            "line 11, column 3",
        ),
    ],
)
@pytest.mark.parametrize("stray", "Y@7")
def test_a_third_mark_spoils_its_game_alone(draw, place, stray):
    boards = ["X........", "XO.......", f"XO....{stray}..", f"XOX...{stray}..", *BOARDS[:3]]
    error, game = read("\n\n".join(draw(grid(board)) for board in boards))
    assert (error.place, error.cause[:17]) == (place, f"'{stray}' is not a mark")
    assert game == GAMES[0]


@pytest.mark.parametrize(
    ("marks", "first"), [("OXOXOXOX", "O"), ("OXOXOXXO", "O"), ("OXOXOOXO", "X")]
)
def test_an_unknown_column_names_the_marks_only_if_it_mostly_follows_the_mover(marks, first):
    board, rows = ["0"] * 9, []
    for turn, (cell, mark) in enumerate(zip([0, 1, 2, 4, 3, 5, 7, 6], marks, strict=True)):
        board[cell] = "12"[turn % 2]
        rows.append(f"{mark},{''.join(board)}")
    (game,) = read("\n".join(["Farbe,board", *rows]))
    assert game.first == first


@pytest.mark.parametrize("boards", [["X........", "X...Y...."], ["Y........", "Y...O...."]])
@pytest.mark.parametrize("between", "/\n")
def test_a_third_mark_is_an_error_among_only_two_boards(boards, between):
    (error,) = read("\n\n".join(between.join(grid(board)) for board in boards))
    assert error.cause.startswith("'Y' is not a mark")


def positions_after(board="." * 9, mark="X", depth=4):
    """Depth first, as a solver lists them. Each is followed by one that has one more mark."""
    yield board
    for at in range(9 if depth else 0):
        if board[at] == ".":
            after = board[:at] + mark + board[at + 1 :]
            yield from positions_after(after, "XO".strip(mark), depth - 1)


@pytest.mark.parametrize("count", [11, 700])
@pytest.mark.parametrize(
    "write",
    [
        lambda boards: "board,Optimal Move\n" + "".join(f"{board},8\n" for board in boards),
        lambda boards: json.dumps([{"state": board, "bestMove": 8} for board in boards]),
    ],
)
def test_positions_with_their_answers_are_no_log(write, count):
    (error,) = read(write([*positions_after()][:count]))
    assert error.cause.startswith("this is a table of positions, each with its")


@pytest.mark.parametrize("order", [list, sorted, lambda boards: sorted(boards, reverse=True)])
def test_a_list_of_positions_has_no_moves(order):
    boards = order([*dict.fromkeys(positions_after())][:600])
    games = read("\n".join(["board,value", *(f"{board},0.5" for board in boards)]), "log.csv")
    assert [game.board for game in games] == boards
    assert max(len(game.moves) for game in games) == 1  # a single mark has only one order


def test_a_log_may_name_the_best_move_beside_each_board():
    assert read("\n".join(["board,best_move", *(f"{board},7" for board in BOARDS)])) == GAMES
