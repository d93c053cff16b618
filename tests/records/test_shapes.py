import pytest

from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text


@pytest.mark.parametrize(
    ("text", "name", "shape"),
    [
        ("{An opening} B2 A1", "log", "one game in text"),
        ("[1, 1]\n[0, 0]", "log", "one game in text"),
        ("B2 A1", "log.csv", "one game in text"),
        ('{"version": 1, "moves": [4, 0]}', "log", "JSON"),
        ('{\n"moves": [4, 0]\n}', "log.jsonl", "JSON"),
        ("[4, 0, 8]\n[0, 1, 2]", "log.json", "JSON Lines"),
        ('[Event "Club"]\nB2', "log", "games under tags"),
        ("id;moves\n1;B2 A1", "log", "a table with a game a row"),
        ("row,col\n0,0", "log", "a table with a move a row"),
        ("n,board\n1,X........", "log", "a table with a board a row"),
        ("a,b\n5,1", "log.csv", "a table of unknown columns"),
        ("X../.../...\nXO./.../...", "log", "a transcript of boards"),
    ],
)
def test_a_file_has_one_shape(text, name, shape):
    assert {game.shape for game in scan_text(text, ReadOptions(), name)} == {shape}


def test_a_game_a_line_is_never_guessed():
    for per_line, shape in ((True, "a game a line"), (False, "one game in text")):
        assert next(scan_text("B2 A1\nC3 B1", ReadOptions(per_line=per_line))).shape == shape
