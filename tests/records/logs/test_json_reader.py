import json

import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.records.logs import json_reader, json_values
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text

MOVES = ("B2", "A1", "C3")


def read(text, name="log.json"):
    return list(scan_text(text if isinstance(text, str) else json.dumps(text), ReadOptions(), name))


@pytest.mark.parametrize(
    "moves",
    [
        ["B2", "a1", "X:C3"],
        [4, 0, 8.0],
        ["5", "1", "9"],
        [[1, 1], [0, 0], [2, 2]],
        [[4], [0], [8]],
        [["X", 1, 1], ["O", 0], ["X", "C3"]],
        ["x(1,1)", "0,0", "[8]"],
        [{"row": 2, "col": "B"}, {"Row": "0", "Column": 0}, {"cell": "C3", "player": "x"}],
        [{"action": 4, "player": 0}, {"action": 0, "player": 1}, {"action": 8, "player": 0}],
        "B2 A1 C3",
    ],
)
def test_ways_to_write_moves(moves):
    for game in (moves, {"moves": moves}, {"Actions": moves}, {"moves": 3, "history": moves}):
        assert read(json.dumps(game)) == [Game(MOVES)]


@pytest.mark.parametrize(
    "text",
    [
        "[[4, 0], [8, 2]]",
        '[["B2", "A1"], ["C3", "C1"]]',
        '[{"moves": [4, 0]}, [8, 2]]',
        '{"version": 1, "games": [{"moves": [4, 0]}, {"moves": [8, 2]}]}',
        '{\n"moves": [4, 0]\n}\n{\n"moves": [8, 2]\n}',
        "[4, 0]\n\n[8, 2]\n",
    ],
)
@pytest.mark.parametrize("name", ["log.json", "log.jsonl"])
def test_ways_to_hold_two_games(text, name):
    assert read(text, name) == [Game(("B2", "A1")), Game(("C3", "C1"))]


@pytest.mark.parametrize(
    "names",
    [
        {"X": "a", "O": "b"},
        {"xModel": "a", "oModel": "b"},
        {"players": ["a", "b"]},
        {"players": {"o": "b", "x": {"name": "a"}}},
        {"players": [{"name": "b", "mark": "O"}, {"name": "a", "mark": "X"}]},
        {"moves": [{"cell": "B2", "player": "a"}, {"cell": "A1", "player": "b"}]},
    ],
)
def test_ways_to_name_the_players(names):
    assert read({"moves": ["B2", "A1"], **names}) == [Game(("B2", "A1"), "X", "a", "b")]


def test_a_name_tells_who_starts_and_who_is_said_to_win():
    (game,) = read({"X": "a", "O": "b", "winner": "b", "moves": [{"cell": "B2", "player": "b"}]})
    assert (game.first, game.warnings[0].kind) == ("O", "labelled O wins, but unfinished")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"moves": [\n  "B2",\n  "B2"\n]}', "line 3, column 3: B2 is already taken by X"),
        ('[\n{"moves": ["A1"]}, {"moves": [true]}]', "line 2, column 31: 'True' is not a move"),
        ('{"moves": [{"x": 1, "y": 1}]}', "line 1, column 12: a move needs row and col, or cell"),
        ('{"steps": []}', "line 1, column 1: a game needs a list under moves, actions or history"),
        ('{"moves": ["B2", ?]}', "line 1, column 18: this is not valid JSON: expecting value"),
        ('{"moves": ["B2"\n', "line 1, column 16: this is not valid JSON: it is cut short"),
        ('{"first": 1, "moves": ["B2"]}', "the first player is X or O, not '1'"),
        ("7", "a game is a list or an object"),
        ("[" * 100_000, "nests over 100 deep"),
        ('{"moves": [], "a": ' + "[" * 100 + "]" * 100 + "}", "nests over 100 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_an_error_has_its_place_and_cause(text, message):
    assert message in read(text)[-1].message


def test_brackets_in_a_string_are_no_nesting():
    assert read({"moves": [], "chat": '"[' * 199, "a": json.loads("[" * 99 + "]" * 99)}) == [Game()]


def test_a_bad_line_costs_one_game():
    first, huge, broken, last = read(f'[4]\n["{"x" * 2**21}"]\n{{"mov\n[0]', "log.jsonl")
    assert "line 2: one game may be 1 MB long" in huge.message
    assert "line 3" in broken.message
    assert (first.moves, last.moves, last.index) == (("B2",), ("A1",), 4)


def test_the_values_before_a_fault_are_read():
    game, fault = read('{\n"moves": ["B2"]}\n{"moves": [')
    assert (game, fault.place) == (Game(("B2",)), "line 3, column 12")


def test_a_document_longer_than_a_game_knows_its_places():
    games = [{"moves": ["B2"], "chat": "x" * 10_000}] * 150 + [{"moves": ["B2", "B2"]}]
    *good, bad = read(json.dumps({"games": games}, indent=0))
    assert (good, bad.place) == ([Game(("B2",))] * 150, "line 906, column 1")


def test_a_huge_game_or_note_costs_no_other_game(monkeypatch):
    monkeypatch.setattr(json_reader, "LARGEST_GAME", 100)
    games = [["B2"], {"moves": [[0, 0]] * 99, "note": '"]'}, ["A1"]]
    first, huge, last = read({"note": "[" * 999, "games": games})
    assert (first.moves, last.moves) == (("B2",), ("A1",))
    assert (huge.place, huge.cause) == ("line 1, column 1031", "one game may be 1 MB long at most")


def test_a_document_has_a_limit(monkeypatch):
    monkeypatch.setattr(json_values, "LARGEST_DOCUMENT", 10)
    assert "256 MB long at most" in read({"moves": ["B2"]})[0].message
