import pytest

from tictactoe_cli.errors import OptionError, RecordError
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import as_game, scan_text


def read(text, **options):
    return as_game(text, ReadOptions(**options))


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("4 0 8", 0),
        ("5, 1, 9", 1),
        ("4-0-8", 0),
        ("4 0\n8", 0),
        ("[4] [0] [8]", 0),
        ("[4]\n[0]\n[8]", 0),
        ("[4, 0, 8]", 0),
        ("1. 4 0 2. 8", 0),
        ("1) 5\n2) 1\n3) 9", 1),
        ("X4 O0 X8", 0),
        ("X:4 0:0 X:8", 0),
        ("1,1 0,0 2,2", 0),
        ("2, 2; 1, 1; 3, 3", 1),
        ("1 1, 0 0, 2 2", 0),
        ("1-1 0-0 2-2", 0),
        ("(1, 1) (0, 0) (2, 2)", 0),
        ("x(1,1) o(0,0) x(2,2)", 0),
        ("1 1\n0 0\n2 2", 0),
        ("[1, 1]\n[0, 0]\n[2, 2]", 0),
        ("1. 1 1\n2. 0 0\n3. 2 2", 0),
        ("X 1 1 O 0 0 X 2 2", 0),
    ],
)
def test_ways_to_number_one_game(text, base):
    game = read(text)
    assert (game.moves, game.base, game.warnings) == (("B2", "A1", "C3"), base, ())


def test_a_pair_is_a_row_and_then_a_column():
    assert read("0,2 1,0").moves == ("C1", "A2")


def test_twos_that_do_not_fit_are_cells():
    assert read("1 2\n0 3\n4 8").moves == ("B1", "C1", "A1", "A2", "B2", "C3")


def test_one_zero_is_a_result_only_after_letters():
    assert read("4 8 1-0").moves == ("B2", "C3", "B1", "A1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,0 1,1 5,5", "column 9: 5,5 is off the board; rows and columns count from 0 to 2"),
        ("0 -1 8", "column 3: -1 is off the board; cells count from 0 to 8"),
        ("4 0 4", r"column 5: 4 \(B2\) is already taken by X"),
        ("01 02", "'01' is not a move"),
        ("1. 5. 9.", "move number 5 is out of order"),
    ],
)
def test_a_bad_number_is_never_taken_for_another(text, message):
    with pytest.raises(RecordError, match=message):
        read(text)


def test_without_a_sign_both_boards_are_shown():
    with pytest.raises(RecordError, match=r"0 \(\.XOOX\.\.X\.\).*1 \(XOOX\.\.X\.\.\).*base=0"):
        read("1 2 4 3 7")
    assert read("1 2 4 3 7", base=1).board == "XOOX..X.."


@pytest.mark.parametrize("text", ["1 4 2 5 3 6", "0 4 9", "1,1 2,2"])
def test_neither_legality_nor_a_tie_settles_the_base(text):
    with pytest.raises(RecordError, match="base=0"):
        read(text)


def test_a_later_game_settles_the_base_of_the_whole_file():
    first, _ = scan_text("1 2 4 3 7\n5 9", ReadOptions(per_line=True))
    assert first.board == "XOOX..X.."


def test_the_more_frequent_sign_wins_with_a_warning():
    first, _, stray = scan_text("4 0\n0 5\n9 5", ReadOptions(per_line=True))
    assert (first.base, first.warnings[0].kind) == (0, "signs of both bases")
    assert "9 is off the board" in stray.message


def test_the_other_games_tell_whether_two_numbers_are_a_pair():
    options = ReadOptions(per_line=True)
    assert next(scan_text("1,2\n4,0,8", options)).moves == ("B1", "C1")
    assert next(scan_text("1,2\n0,0 1,1", options)).moves == ("C2",)
    assert read("0 1").warnings[0].kind == "two numbers read as a pair"


def test_an_inferred_base_warns_where_attempts_may_be_illegal():
    assert read("4 0", on_illegal="skip").warnings[0].kind == "base inferred"
    assert read("4 0", on_illegal="skip", base=0).warnings == ()


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("openspiel", "1 3 8"),
        ("openspiel", "x(0,1) o(1,0) x(2,2)"),
        ("pettingzoo", "3 1 8"),
        ("numpad", "8 4 3"),
        ("chess", "b3 a2 c1"),
    ],
)
def test_layouts(layout, text):
    assert read(text, layout=layout).moves == ("B1", "A2", "C3")


def test_what_contradicts_a_layout_is_refused():
    with pytest.raises(OptionError, match="numpad does not count from 0"):
        ReadOptions(layout="numpad", base=0)
    with pytest.raises(RecordError, match="chess layout has no move like '4'"):
        read("4 0", layout="chess")
