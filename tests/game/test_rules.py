import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.game.rules import (
    CELL_NAMES,
    after_move,
    after_moves,
    empty_board,
    free_cells,
    winning_cells,
)


def test_the_endings_are_those_of_the_uci_data_set(corpus):
    states, endings = {empty_board()}, set()
    while states:
        endings |= {(state.grid.cells, state.winner == "X") for state in states if state.game_over}
        states = {after_move(state, cell) for state in states for cell in free_cells(state)}
    rows = [row.split(",") for row in (corpus / "uci-endgames.csv").read_text().split()]
    signs = {"x": "X", "o": "0", "b": " "}
    assert endings == {("".join(map(signs.get, row[:9])), row[9] == "positive") for row in rows}


@pytest.mark.parametrize(
    ("moves", "cell"), [("", -1), ("", 9), ("B2", 4), ("A1 A2 B1 B2 C1", 8), ("A1 A2 B1 B2 C1", 5)]
)
def test_moves_that_the_library_would_let_through_are_refused(moves, cell):
    with pytest.raises(ValueError, match="cannot be played"):
        after_move(after_moves(moves.split(), "X"), cell)


def test_both_lines_of_a_double_win_count():
    state = after_moves(["A1", "B1", "C1", "C2", "C3", "B3", "A3", "A2", "B2"], "X")
    assert {CELL_NAMES[cell] for cell in winning_cells(state)} == {"A1", "C1", "B2", "A3", "C3"}


def test_the_same_moves_give_the_other_board_when_o_starts():
    moves = ("A1", "A2", "B1", "B2", "C1")
    assert (Game(moves).board, Game(moves).result) == ("XXXOO....", "X")
    assert (Game(moves, "O").board, Game(moves, "O").result) == ("OOOXX....", "O")
