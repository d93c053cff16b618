"""Positions, captions and endings in our own notation."""

import pytest

from tictactoe_cli import read_games
from tictactoe_cli.errors import RecordError
from tictactoe_cli.game.game import Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import as_game, scan_text
from tictactoe_cli.records.text.notation import to_record

START = "X.O.X...O"


def read(text, **reading):
    return as_game(text, ReadOptions(**reading))


@pytest.mark.parametrize(
    "board",
    [
        "board: X.O.X...O",
        "Board = x-o / -x- / --o",
        "X.O/.X./..O",
        "X.O|.X.|..O",
        "X_0_X___0",
        "board:\nX . O\n. X .\n. . O",
        "X-O\n-X-\n--O",
        "X O\n X \n  O",
        "X,,O\n,X,\n,,O",
        " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "X | 2 | O\n---------\n4 | X | 6\n---------\n7 | 8 | O",
        "  A B C\n1 X . O\n2 . X .\n3 . . O",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │O│\n└─┴─┴─┘",
        "  |   |\nX |   | O\n__|___|__\n  |   |\n  | X |\n__|___|__\n  |   |\n  |   | O\n  |   |",
        "❌⬜⭕\n⬜❌⬜\n⬜⬜⭕",
        "[[ 1  0 -1]\n [ 0  1  0]\n [ 0  0 -1]]",
    ],
)
def test_ways_to_write_a_position(board):
    assert read(board) == Game(start=START)
    game = read(f"{board}\nB1")
    assert (game, game.board, game.warnings) == (Game(("B1",), start=START), "XXO.X...O", ())


def test_moves_may_follow_on_the_same_line():
    assert read(f"board: {START} B1") == read("X.O/.X./..O B1") == Game(("B1",), start=START)
    first, second = scan_text("X.O/.X./..O B1\nB2", ReadOptions(per_line=True))
    assert (first.start, second.start) == (START, None)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("X../.../... B2", "X...O...."),
        ("O../.../... B2", "O...X...."),
        ("XO./.../... B2", "XO..X...."),
        ("first: O\nXO./.../... B2", "XO..O...."),
        ("XO./.../... O:B2", "XO..O...."),
        ("XO./.../...\nO to move\nB2", "XO..O...."),
    ],
)
def test_whose_turn_it_is(text, board):
    assert read(text).board == board


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("\nboard: X.O.X..O B1", "line 2, column 8", "a board has 9 cells, but this has 8"),
        ("X . O\n. X .", "line 1, column 1", "a board has 9 cells, but this has 6"),
        ("board: X.O.Z...O", "line 1, column 8", "'X.O.Z...O' is not a board"),
        ("XXX/X../...", "line 1, column 1", "X has 4 marks and O has 0"),
        ("XXX/OOO/...", "line 1, column 1", "both X and O have three in a row"),
        ("first: X\nXXX/OO./O..", "line 2, column 1", "O has moved after X won"),
        ("first: O\nX../.../...", "line 2, column 1", "X has more marks, but O is said to start"),
        (f"board: {START} C1", "line 1, column 18", "C1 is already taken by O"),
        ("B2\nX../.../...", "line 2, column 1", "a board comes before the moves"),
        ("B2 {so far\nC3", "line 1, column 4", "this brace is never closed"),
        ("B2 {so\nfar} C3 C3", "line 2, column 9", "C3 is already taken"),
        (f"B2 {{{'a' * 281}}}", "line 1, column 4", "280 characters, but this has 281"),
    ],
    ids=lambda text: text[:30],
)
def test_an_error_has_its_place_and_cause(text, place, cause):
    with pytest.raises(RecordError) as refusal:
        read(text)
    assert refusal.value.place == place
    assert cause in refusal.value.cause


@pytest.mark.parametrize(
    "text",
    [
        "{B2} {A1} {C3}",
        "1. (B2, A1) 2. (C3)",
        "[B2,\n A1,\n C3]",
        "X(B2) O(A1) X(C3)",
        "[1) B2 2) A1 3) C3]",
        "moves: {4, 0, 8}",
        "X 1 1\nO 0 0\nX 2 2",
        "1 1\n0 0\n2 2",
        "0 (1, 1)\n1 (0, 0)\n2 (2, 2)",
        "Board: 3\n---------\nB2 A1 C3",
        "ending: X won on time\nB2 A1 C3 # {",
    ],
)
def test_what_only_looks_like_a_board_or_a_caption_is_moves(text):
    assert read(text) == Game(("B2", "A1", "C3"))


def test_pairs_on_one_line_are_no_row_of_nine_cells():
    assert len(read("Friday\n1,2, 2,0, 0,2, 0,1, 1,0, 2,1").moves) == 6


def test_captions():
    game = read('{"Watch" this} 1. B2 {The #1\n  reply is A1} {really} A1 2. C3 {Хід} # {no}')
    assert game.moves == ("B2", "A1", "C3")
    assert game.captions == ((0, '"Watch" this'), (1, "The #1 reply is A1 really"), (3, "Хід"))


def test_a_caption_goes_with_its_move():
    game = read("B2 B2 {taken} A1 {free}", on_illegal="skip")
    assert (game.captions, game.warnings[-1].kind) == (((2, "free"),), "captions skipped")


def test_a_record_names_an_ending_but_never_code():
    assert (
        read("ending: burn\nB2").ending == read('{"ending": "burn", "moves": []}').ending == "burn"
    )
    game = read("ending: mine.py:boom\nB2")
    assert (game.ending, game.warnings[0].kind) == (None, "ending skipped")


@pytest.mark.parametrize("first", "XO")
def test_a_written_lesson_reads_back(first):
    game = Game(("B1",), first, start=START, captions=((0, "Look"), (1, "So")), ending="sand")
    assert read(to_record(game)) == game


@pytest.mark.parametrize("remark", ["A3!", "A3?", "a3 !?", "A3! C1?", "8!"])
def test_a_cell_with_a_sign_in_braces_is_a_caption(remark):
    assert read(f"A1 {{{remark}}} B2") == Game(("A1", "B2"), captions=((1, remark),))


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("A1 C1 (B2 {safer}) A3", "line 1, column 7", "a variation"),
        ("1. A1 C1 (1... B2 2. C3 (2. B1)) 2. A3", "line 1, column 10", "a variation"),
        ("A1 C1\n(\nB2\n)\nA3", "line 2, column 1", "a variation"),
        ("A1 C1 ({or} B2) A3", "line 1, column 7", "a variation"),
        ("A1 C1 [B2] A3", "line 1, column 7", "a variation"),
        ("0 2 (4) 6", "line 1, column 5", "a variation"),
        ('[Event "Club"]\n1. a1 c1 (b2)', "line 2, column 10", "a variation"),
        ("A1 {B2} A3", "line 1, column 4", "a move or a caption"),
        ("A1 {B2 -> C3.} A3", "line 1, column 4", "a move or a caption"),
    ],
)
@pytest.mark.parametrize("on_illegal", ["error", "skip"])
def test_moves_aside_from_the_game_are_never_played(text, place, cause, on_illegal):
    with pytest.raises(RecordError, match=f"^{place}: .*{cause}"):
        read(text, on_illegal=on_illegal)


PLAYED = ["....X....", "O...X....", "O.X.X...."]
SPELLINGS = [str, " ".join, ",".join, lambda board: "\n".join([board[:3], board[3:6], board[6:]])]


def moves_in(tmp_path, lines):
    (path := tmp_path / "log.txt").write_text("\n".join(lines))
    return [" ".join(game.moves) for game in read_games(path)]


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("between", ["*********", "* * *", "* " * 9, "?????????", "X at 1,1"])
def test_a_line_between_boards_does_not_split_their_game(tmp_path, spell, between):
    lines = [line for board in PLAYED for line in (between, spell(board))]
    assert moves_in(tmp_path, lines) == ["B2 A1 C1"]


@pytest.mark.parametrize("spell", SPELLINGS)
def test_stars_are_blanks_where_the_boards_have_them(tmp_path, spell):
    boards = [spell(board.replace(".", "*")) for board in [*PLAYED, "." * 9]]
    assert moves_in(tmp_path, boards) == ["B2 A1 C1", ""]
