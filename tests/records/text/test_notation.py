import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli.errors import RecordError
from tictactoe_cli.game.game import Forfeit, Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import as_game, scan_text
from tictactoe_cli.records.text.notation import to_record

MOVES = ("B2", "A1", "C3")
WON = "A1 A2 B1 B2 C1"


def read(text, **options):
    return as_game(text, ReadOptions(**options))


def kinds(game):
    return [warning.kind for warning in game.warnings]


@pytest.mark.parametrize(
    "text",
    [
        "b2, a1; c3",
        "B2 -> A1 → C3.",
        "B2-A1-C3",
        "B2A1C3",
        "\nB2\n\nA1\r\nC3\r",
        "B2\tA1\xa0\u200bC3",
        "2B 1A 3C",
        "1. B2 A1 2. C3",
        "1.B2 1...A1 2.C3!?",
        "1) B2 2) A1 3) C3",
        "1 B2\n2 A1\n3 C3",
        "0: B2\n1: A1\n2: C3",
        "X B2 O A1 X C3",
        "X:B2 O:A1 X:C3",
        "X-B2 0-A1 X-C3",
        "1. X B2\n2. 0 A1\n3. X C3",
        "В2 А1 С3",
        "Х:в2 О:а1 Х:с3",
        "Ｂ２　Ａ１，Ｃ３",
        "# A1 first?\nB2 A1 # then B1\nC3",
        "Moves: B2 A1 C3",
        "```text\nB2 A1 C3\n```",
        "['B2', 'A1', 'C3']",
    ],
)
def test_ways_to_type_one_game(text):
    game = read(text)
    assert (game, game.warnings) == (Game(MOVES), ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("B2 A1 B2", "line 1, column 7: B2 is already taken by X"),
        ("B4\nA1", "line 1, column 1: B4 is off the board"),
        ("My game at D1\nA1", "line 1, column 1: 'My' is not a move"),
        ("BB2\nA1", "line 1, column 1: 'BB2' is not a move"),
        ("B2\n  A10", "line 2, column 3: A10 is off the board"),
        ("X B2 X A1", r"line 1, column 8: X plays A1 out of turn; O is to move"),
        (f"{WON} C2", "column 16: C2 comes after the end of the game: X has won"),
        ("B2\nFriday\nA1", "line 2, column 1: 'Friday' is not a move"),
        ("B2 ? C3", r"column 4: '\?' is not a move"),
        ("B2 #N/A C3", "column 5: 'N' is not a move"),
        ("А1 Б2", "column 4: Б2 has the Cyrillic letter Б"),
        ("B2 5 A1", "column 4: 5 is neither a move number nor a cell"),
        ("B2 draw A1", "column 4: moves follow the result"),
        ("B2 O", "column 4: no move follows the mark O"),
        ("seed: seven\nB2", "line 1, column 7: a seed is a whole number"),
        ("first: Z", "line 1, column 8: the first player is X or O"),
        ("seed: 1\nB2\nseed: 2", "line 3, column 1: this header contradicts"),
        ("# only a comment", "there are no moves"),
        ("Friday game", "there are no moves"),
    ],
)
def test_an_error_has_its_place_and_cause(text, message):
    with pytest.raises(RecordError, match=message):
        read(text)


@pytest.mark.parametrize(
    "title", ["Friday game", "Game 2", "X vs O", "Move\tX\tO", "date: 2024-05-17"]
)
def test_a_title_is_skipped_with_a_warning(title):
    game = read(f"{title}\nB2 A1 C3")
    assert (game.moves, kinds(game)) == (MOVES, ["title skipped"])


def test_a_number_in_a_title_could_be_a_move_among_numbers():
    with pytest.raises(RecordError, match="line 1, column 1"):
        read("Game 2\n4 0 8")


def test_a_cyrillic_ve_alone_could_be_the_third_column():
    game = read("А1 В2")
    assert (game.moves, kinds(game)) == (("A1", "B2"), ["Cyrillic В"])


def test_a_gap_in_the_move_numbers_may_be_a_lost_line():
    assert kinds(read("1. B2 A1\n4. C3")) == ["move numbers out of order"]


@pytest.mark.parametrize("result", ["1-0", "1–0", "X wins", "Winner: X", "1-0 X wins", "Переміг X"])
def test_a_true_result_passes(result):
    game = read(f"{WON} {result}")
    assert (game.result, game.warnings) == ("X", ())


@pytest.mark.parametrize("result", ["0-1", "O wins", "0 wins", "draw", "½-½", "\nresult: draw"])
def test_a_false_result_is_a_warning(result):
    game = read(f"{WON} {result}")
    assert game.result == "X"
    assert kinds(game)[0].endswith("but X wins")


def test_headers_and_the_flags_that_override_them():
    text = "X-Name: R2D2 #1\no_name = B4\nfirst: 0\nseed: 7 # lucky\nB2"
    assert read(text) == Game(("B2",), "O", "R2D2 #1", "B4", 7)
    assert read(text, first="x", seed=0, x_name="a", o_name="") == Game(("B2",), "X", "a", "", 0)


def test_a_mark_says_who_starts_unless_that_is_stated():
    assert read("O B2 A1").board == "X...O...."
    with pytest.raises(RecordError, match="out of turn"):
        read("first: X\nO B2")


def test_a_game_a_line():
    text = "Homework\nx-name: class\nB2 A1\n\nB2 B2\nwhat?\nC3\n"
    first, taken, words, last = scan_text(text, ReadOptions(per_line=True))
    assert (first.moves, kinds(first)) == (("B2", "A1"), ["title skipped"])
    assert taken.message == "line 5, column 4: B2 is already taken by X"
    assert "line 6" in words.message
    assert (last.moves, last.index, last.x_name) == (("C3",), 4, "class")


def test_per_line_is_named_only_where_it_would_help():
    with pytest.raises(RecordError, match="per_line=True"):
        read(f"{WON}\nB2 A1")
    assert "a game on each line" in kinds(read(f"{WON}\nB2 A1", on_illegal="skip"))
    with pytest.raises(RecordError) as refusal:
        read("B2\nA1\nB2")
    assert "per_line" not in str(refusal.value)


names = st.none() | st.text(st.characters(codec=None), max_size=12)


@given(st.integers(0, 3), st.sampled_from("XO"), names, names, st.none() | st.integers())
def test_a_written_record_reads_back(length, first, x_name, o_name, seed):
    game = Game(MOVES[:length], first, x_name, o_name, seed)
    assert read(to_record(game)) == game


@pytest.mark.parametrize("forfeit", [Forfeit("O", "", "error"), Forfeit("O", "B2", "taken")])
def test_a_forfeit_is_written_with_its_reason(forfeit):
    game = Game(("B2",), x_name="Ann", forfeit=forfeit, reason='KeyError: ["B2"]\nat line 3')
    again = read(to_record(game))
    assert (again.forfeit, again.result, again.x_name) == (forfeit, "X", "Ann")
    assert again.reason == "KeyError: ['B2'] at line 3"
