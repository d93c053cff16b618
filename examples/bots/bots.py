"""Two bots. A bot gets the board, such as "X...O....", and its mark, and returns a cell.

ttt play -O examples/bots/bots.py:first_free
ttt simulate -O examples/bots/bots.py:first_free --all | ttt check - --annotate
"""

from tictactoe_cli import best_moves

CELLS = ["A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3"]


def first_free(board, mark):
    return CELLS[board.index(".")]


def perfect(board, mark):
    return best_moves(board, mark)[0]
