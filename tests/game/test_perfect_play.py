import pytest
from tic_tac_toe_3x3.logic.minimax import minimax

from tictactoe_cli import best_moves
from tictactoe_cli.errors import OptionError
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.perfect_play import Blunder, best_cells
from tictactoe_cli.game.rules import CELL_NAMES
from tictactoe_cli.game.simulation import played_games


def best(moves):
    return {CELL_NAMES[cell] for cell in best_cells(Game(moves.split()).states[-1])}


def test_only_the_centre_answers_a_corner():
    assert best("A1") == {"B2"}


def test_a_win_now_beats_a_win_later():
    assert best("A1 B1 B2 C1") == {"C3"}


def test_a_blunder_names_what_was_lost_and_a_better_move():
    assert Game(("A1", "B1", "C3")).blunders == [
        Blunder(2, "O", "B1", "draw", "B2", "X........"),
        Blunder(3, "X", "C3", "win", "A2", "XO......."),
    ]


@pytest.mark.parametrize("game", list(played_games("random", "random", 6, 0, "X")))
def test_blunders_agree_with_the_librarys_own_minimax(game):
    """From the fifth move on, since the library's has no memory."""
    expected = set()
    for number, (state, cell) in enumerate(zip(game.states, game.moves, strict=False), 1):
        if number > 4:
            scores = {
                CELL_NAMES[move.cell_index]: minimax(move, state.current_mark)
                for move in state.possible_moves
            }
            if scores[cell] < max(scores.values()):
                expected.add((number, "win" if max(scores.values()) > 0 else "draw"))
    assert {(b.number, b.lost) for b in game.blunders if b.number > 4} == expected


@pytest.mark.parametrize(
    ("board", "mark", "cells"),
    [
        ("X........", "O", ["B2"]),
        ("X...O...X", "O", ["B1", "A2", "C2", "B3"]),
        ("XX.OO....", "X", ["C1"]),
        ("XX.OO....", "O", ["C2"]),
        ("XXXOO....", "O", []),
    ],
)
def test_best_moves(board, mark, cells):
    assert best_moves(board, mark) == cells


@pytest.mark.parametrize(
    ("board", "mark"),
    [("X........", "X"), ("XXX......", "O"), ("X", "O"), (None, "X"), ("." * 9, "Z")],
)
def test_best_moves_refuses_what_no_game_reaches(board, mark):
    with pytest.raises(OptionError):
        best_moves(board, mark)


def test_a_game_knows_its_blunders():
    assert Game(("A1", "B1", "B2")).blunders == [(2, "O", "B1", "draw", "B2", "X........")]
