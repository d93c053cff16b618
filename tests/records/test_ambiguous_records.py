"""Records that could be read in two ways give the right game, or say what is in doubt."""

import pytest

from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text


def read(text, name="log"):
    (game,) = scan_text(text, ReadOptions(), name)
    return game


@pytest.mark.parametrize(
    "text",
    [
        '{"moves": [{"move": 1, "action": 4}, {"move": 2, "action": 0}]}',
        '{"moves": [{"move": "B2", "position": 1}, {"move": "A1", "action": "place"}]}',
        "game,move,position\n1,1,0\n1,0,4",
        "game,move,square\n1,1,B2\n１,2,A1",
        "id,row,col\n1,1,1\n2,0,0",
        '// exported today\n{"moves": ["B2", "A1"]}\n',
    ],
)
def test_the_right_game(text):
    game = read(text, "log.jsonl" if text.startswith("//") else "log")
    assert (game.moves, game.warnings) == (("B2", "A1"), ())


def test_a_turn_may_be_a_mark():
    assert read("game,turn,cell\n1,O,B2\n1,X,A1").board == "X...O...."


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("0.0 1.1 2.2", "are read as move numbers"),
        ("1 4\n2 0\n3 8", "are read as cells"),
        ("game,turn,cell\n1,1,B2\n1,3,A1", "turn goes from 1 to 3"),
        ('{"moves": [{"turn": 2, "cell": "A1"}, {"turn": 1, "cell": "B2"}]}', "from 2 to 1"),
    ],
)
def test_a_warning(text, doubt):
    assert doubt in str(read(text).warnings[0])


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("id,row,col\n1,1,1\n1,0,0\n2,0,1", "call it game, and if not, remove it"),
        ("Game 1\n4 0 8", "start it with #."),
        ("2024-01-05\nB2 A1", "start it with #."),
        ("1. B2 A1\n2. B2 C3", 'on_illegal="forfeit".'),
        ("b 2 a 1", "such as X.O/.X./..O"),
        ("ttt frames 1\nsize 1x1", "`ttt render` or `ttt replay`"),
        ("{}", "but has no keys"),
    ],
)
def test_an_error_names_the_cause(text, ending):
    assert str(read(text)).endswith(ending)
