"""What a record states is heeded, and what we do not understand never becomes a game."""

import json

import pytest

from tictactoe_cli.game.choices import ON_ILLEGAL
from tictactoe_cli.game.game import Forfeit, Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text

WON = "A1 A2 B1 B2 C1"


def read(record, name="log", **reading):
    text = record if isinstance(record, str) else json.dumps(record)
    return list(scan_text(text, ReadOptions(**reading), name))


@pytest.mark.parametrize(
    ("key", "yes", "no"),
    [
        ("valid", "Y", "Invalid format"),
        ("is_legal", True, False),
        ("illegal", 0, 1),
        ("Outcome", "Valid", "Already taken"),
    ],
)
def test_an_attempt_that_the_log_refuses_was_not_played(key, yes, no):
    moves = [{"cell": "B2", key: yes}, {"cell": "A1", key: no}, {"cell": "C3", key: yes}]
    table = f"cell,{key}\nB2,{yes}\nA1,{no}\nC3,{yes}"
    for (game,) in (read(moves), read(table, on_illegal="skip")):
        assert (game.moves, len(game.warnings)) == (("B2", "C3"), 1)
    (game,) = read(moves, on_illegal="forfeit")
    assert game.forfeit == Forfeit("O", "A1", "unreadable")
    assert "1 move after it skipped" in str(game.warnings[0])


def test_a_refused_answer_need_not_name_a_cell():
    assert read([{"valid": False, "answer": "Hm"}, {"cell": "B2"}]) == [Game(("B2",))]


@pytest.mark.parametrize("column", ["valid,no", "result,invalid"])
def test_a_verdict_on_the_game_is_none_on_its_moves(column):
    key, verdict = column.split(",")
    assert read(f"player,cell,{key}\nX,B2,{verdict}\nO,A1,{verdict}") == [Game(("B2", "A1"))]


def test_tags_are_headers_and_begin_a_game():
    first, second = read(
        f'[Player1 "Ann"] [Player2 "Bo"]\n[Player1Choice "O"]\n[Result "1-0"]\n\n{WON}\n\n'
        '[Event "Final"]\n1. b2 2. b2'
    )
    assert (first.result, first.o_name, first.x_name, first.warnings) == ("O", "Ann", "Bo", ())
    assert second.place == "line 8, column 10"


@pytest.mark.parametrize(
    "text", ["O starts\nB2", "Starting player: o\nB2", '{"first_mover": "O", "moves": ["B2"]}']
)
def test_who_starts(text):
    assert read(text) == [Game(("B2",), "O")]


@pytest.mark.parametrize(
    "label", ["{}", "{} wins!", "Winner: {}", "{} ({}) won", "{} won the game"]
)
def test_a_result_with_a_name_in_it(label):
    record = {"X": "gpt-4", "O": "gpt-4 mini", "moves": WON}
    assert read(record | {"result": label.format("GPT-4", "X")})[0].warnings == ()
    (wrong,) = read(record | {"result": label.format("gpt-4 mini", "O")})
    assert wrong.warnings[0].kind == "labelled O wins, but X wins"


@pytest.mark.parametrize(
    "text",
    [
        '["X11", "O00", "X22"]',
        "1,2,3,4,5,6,7,8,9,Winner\n5,1,9,,,,,,,0",
        "Move 1-X (Row-Col),Move 2-O (Row-Col),Move 3-X,Move 4-O\n1-1,0-0,2-2,---",
        "player,cell\nRenée,B2\nBo,A1\nRENE\u0301E,C3",
        "player,row,col\nTotal,1,1\nBo,0,0\nTotal,2,2",
        "player,cell\nbot,B2\nBOT,A1\nbot,C3",
        "x,o,moves\nTotal,Bo,B2 A1 C3",
        '{"moves": ["B2", "A1", "C3"], "actions": [5, 1, 9], "history": ["Hello", "Bye"]}',
    ],
)
def test_the_right_game(text):
    (game,) = read(text)
    assert (game.moves, game.warnings) == (("B2", "A1", "C3"), ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("id,moves\n1,B2\nTotal,1", "line 3: 1 row of totals skipped"),
        ('{"moves": ["B2", "A1"], "actions": [4, 8]}', "the 2 moves under actions differ"),
        (f"{WON} C2 C3", "2 moves skipped"),
    ],
)
def test_what_is_dropped_is_counted(text, warning):
    (game,) = read(text, on_illegal="skip")
    assert warning in str(game.warnings[0])


@pytest.mark.parametrize("on_illegal", ON_ILLEGAL)
@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("Round 1 begins\nAnn went to (1, 1)\nBo went to (0, 2)", "prose"),
        ("Game 1\nB2 A1 C3\nGame 2\nA1 B1", "a heading"),
        ('{"moves": ["e4", "e5", "Nf3", "d6"]}', "not seem to be tic-tac-toe"),
        ('{"moves": ["centre", "top left"]}', "not seem to be tic-tac-toe"),
        ("cell\n" + f"{WON} ".replace(" ", "\n") * 2, "several games"),
        ("cell,player\n" + "".join(f"B2,p{n}\n" for n in range(2000)), "several games"),
        ("a,b,c,d,e\n5,1,,,2\n4,3,,,1", "a table"),
    ],
    ids=lambda text: text[:20],
)
def test_no_flag_makes_games_of_what_is_beyond_us(text, seems, on_illegal):
    name = "log.csv" if text.startswith(("cell", "a,")) else "log"
    (refusal,) = read(text, name, on_illegal=on_illegal)
    assert seems in refusal.cause
    assert "--" not in str(refusal)


def test_a_player_who_only_talks_forfeits_among_games_that_we_understand():
    *_, talker = read([["B2"], ["A1"], ["Hello", "No idea"]], on_illegal="forfeit")
    assert talker.forfeit == Forfeit("X", "Hello", "unreadable")


@pytest.mark.parametrize("label", ["Ann loses", "Bo beats Ann"])
def test_a_result_may_name_the_loser(label):
    (game,) = read({"X": "Ann", "O": "Bo", "moves": WON, "result": label})
    assert [warning.kind for warning in game.warnings] == ["labelled O wins, but X wins"]


@pytest.mark.parametrize("text", ["X: B2\nO: A1 (invalid)\nO: C1", "X(1,1) O(0,0) illegal O(0,2)"])
def test_a_typed_attempt_may_be_marked_as_not_valid(text):
    (game,) = read(text)
    assert game.moves == ("B2", "C1")
    assert "not valid" in str(game.warnings[0])
