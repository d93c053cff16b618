"""Logs with a move or a board in each row read alike as tables and as JSON."""

import json

import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import scan_text

GAMES = [Game(("B2", "A1", "C3")), Game(("C1", "A2"))]
MOVES = [
    {"game": 0, "turn": 1, "player": "X", "action": 4, "board": "....X...."},
    {"game": 0, "turn": 2, "player": "O", "action": 0, "board": "O...X...."},
    {"game": 0, "turn": 3, "player": "X", "action": 8, "board": "O...X...X"},
    {"game": 1, "turn": 1, "player": "X", "action": 2, "board": "..X......"},
    {"game": 1, "turn": 2, "player": "O", "action": 3, "board": "..XO....."},
]


def read(text, name="log", **reading):
    return list(scan_text(text, ReadOptions(**reading), name))


def lines(rows):
    return "\n".join(map(json.dumps, rows))


def table(rows):
    return "\n".join(",".join(map(str, row)) for row in [rows[0], *map(dict.values, rows)])


def without(key, rows):
    return [{name: value for name, value in row.items() if name != key} for row in rows]


CONTAINERS = {
    "table": table,
    "lines": lines,
    "list": json.dumps,
    "values": lambda rows: "\n".join(json.dumps(row, indent=1) for row in rows),
    "under moves": lambda rows: json.dumps({"moves": rows}),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("lacking", ["board", "action"])
@pytest.mark.parametrize("order", ["game", "turn"])
def test_rows_are_grouped_by_their_game(container, lacking, order):
    rows = without(lacking, sorted(MOVES, key=lambda row: row[order]))
    games = read(CONTAINERS[container](rows))
    assert games == GAMES
    assert [game.id for game in games] == ["0", "1"]


@pytest.mark.parametrize("container", [table, lines])
@pytest.mark.parametrize("has_ids", [True, False])
def test_a_refused_attempt_beside_boards_loses_no_move(container, has_ids):
    boards = [".........", ".........", "....X....", "O...X....", "O...X...."]
    rows = [
        {"game": 1, "board": board, "action": action, "valid": valid}
        for board, action, valid in zip(boards, [7, 4, 0, 4, 8], "nyyny", strict=True)
    ]
    again = rows if has_ids else without("game", rows * 2)
    assert read(container(again)) == [GAMES[0]] * (1 if has_ids else 2)


@pytest.mark.parametrize("container", [lines, json.dumps])
def test_objects_without_a_move_are_heeded_or_counted(container):
    rows = [{"x": "Ann"}, {"cell": "B2"}, {"ping": 1}, {"cell": "A1"}, {"winner": "Ann"}]
    (game,) = read(container(rows))
    assert game == Game(("B2", "A1"), x_name="Ann")
    assert [warning.kind for warning in game.warnings] == [
        "objects without a move",
        "labelled X wins, but unfinished",
    ]


@pytest.mark.parametrize("broken", ['{"game": 1, "act', '{"game": 1, "player": "X"}'])
def test_a_broken_line_spoils_only_its_game(broken):
    good, bad = read(f"{lines(without('board', MOVES))}\n{broken}")
    assert good == GAMES[0]
    assert bad.place.startswith("line 6")


def test_an_id_for_each_move_does_not_part_a_list():
    moves = [{"uuid": cell, "cell": cell} for cell in GAMES[0].moves]
    assert read(json.dumps(moves)) == GAMES[:1]


@pytest.mark.parametrize(
    "document",
    [
        {"a": {"moves": [4, 0, 8]}, "b": {"moves": [2, 3]}},
        {"version": 2, "played": {"a": {"moves": [4, 0, 8]}, "b": {"moves": [2, 3]}}},
        {"log": without("action", MOVES)},
        [{"turns": without("board", MOVES[:3])}, {"turns": without("board", MOVES[3:])}],
        {"log": without("board", MOVES)},
    ],
)
def test_games_under_keys_that_we_do_not_know(document):
    assert read(json.dumps(document)) == GAMES


def test_moves_on_offer_are_no_game():
    (error,) = read('{"free": [{"row": 0, "col": 0}, {"row": 0, "col": 1}]}')
    assert "a game needs" in error.cause


def test_an_error_beside_a_move_may_refuse_it():
    moves = [{"cell": "B2", "error": 1}, {"cell": "B1", "error": "Illegal move"}, {"cell": "A1"}]
    assert read(json.dumps(moves)) == [Game(("B2", "A1"))]


@pytest.mark.parametrize("container", [table, lines])
def test_a_position_with_an_answer_is_no_game_of_one_move(container):
    boards = ["XO.......", "XX.OO...."]
    rows = [{"game": n, "board": board, "move": 8, "valid": 1} for n, board in enumerate(boards)]
    assert read(container(rows)) == [Game(start=board) for board in boards]


@pytest.mark.parametrize("container", [table, lines])
def test_the_uuid_of_a_move_names_no_game(container):
    rows = [row | {"move_uuid": number} for number, row in enumerate(without("board", MOVES))]
    assert read(container(rows)) == GAMES


def test_a_line_about_the_whole_log_is_no_game():
    games = read(lines([{"version": 3}, *without("board", MOVES)]))
    assert games == GAMES
    assert str(games[0].warnings[0]) == "line 1, column 1: 1 object without a move skipped"


@pytest.mark.parametrize("container", [table, lines, json.dumps])
@pytest.mark.parametrize("has_ids", [True, False])
def test_a_move_number_that_starts_again_begins_another_game(container, has_ids):
    rows = [row | {"game": "same"} for row in without("board", MOVES)]
    assert read(container(rows if has_ids else without("game", rows))) == GAMES
    assert read(container(rows * 2)) == GAMES * 2


def test_a_turn_that_names_the_player_parts_no_games():
    assert read("turn,cell\n1,B2\n2,A1\n1,C3") == GAMES[:1]
